package io.serai.sql.syntax;

import io.serai.sql.syntax.Statement.ObjectKind;
import java.util.Locale;

/** SHOW. */
final class InspectionParser {
  private InspectionParser() {}

  static Statement show(Tokens in) {
    for (ObjectKind kind : ObjectKind.values()) {
      if (in.accept(
          kind.sql().toLowerCase(Locale.ROOT) + (kind == ObjectKind.INDEX ? "es" : "s"))) {
        return new Statement.ShowObjects(kind);
      }
    }
    in.refuse("SHOW", "create schema", "create index");
    if (in.peek(1).is(".")) {
      return new Statement.ShowSetting(SettingParser.name(in));
    }
    if (in.accept("vault")) {
      Name name = in.name();
      return in.accept("versions")
          ? new VaultStatement.ShowVersions(name)
          : new VaultStatement.Show(name);
    }
    return switch (in.acceptAny(
        "changes", "archive", "all", "pathway", "create", "storage", "members")) {
      case "changes" -> new EvolutionStatement.ShowChanges();
      case "archive" -> new EvolutionStatement.ShowArchive();
      case "storage" -> new Statement.ShowStorage(StatementParser.isAtEnd(in) ? null : in.name());
      case "members" -> new Statement.ShowMembers();
      case "all" -> new Statement.ShowSettings();
      case "pathway" -> PathwayParser.show(in);
      case "create" -> showCreate(in);
      default -> new Statement.ShowSetting(SettingParser.name(in));
    };
  }

  private static Statement showCreate(Tokens in) {
    ObjectKind kind = ObjectKinds.read(in, "SHOW CREATE");
    return new Statement.ShowCreate(kind, ObjectKinds.name(in, kind));
  }
}
