package io.serai.sql.syntax;

import io.serai.sql.syntax.Statement.ObjectKind;
import java.util.List;

/** ALTER, DROP and TRUNCATE. */
final class AlterParser {
  private AlterParser() {}

  static Statement alter(Tokens in) {
    if (!in.acceptAny("user", "role").isEmpty()) {
      return password(in);
    }
    if (in.accept("system")) {
      return EvolutionParser.alterSystem(in);
    }
    if (in.accept("type")) {
      return EnumParser.alter(in);
    }
    ObjectKind kind = ObjectKinds.read(in, "ALTER");
    boolean ifExists = in.accept("if exists");
    in.accept("only");
    QualifiedName name = ObjectKinds.name(in, kind);
    if (kind == ObjectKind.TABLE
        || kind == ObjectKind.VIEW
        || kind == ObjectKind.STARTABLE
        || kind == ObjectKind.MATERIALIZED_VIEW) {
      return AlterTableParser.alter(in, kind, name, ifExists);
    }
    if (in.accept("rename to")) {
      return new Statement.Rename(kind, name, ifExists, in.name());
    }
    if (kind == ObjectKind.PATHWAY && !ifExists) {
      return PathwayParser.evolve(in, new Name(name.name(), name.position()));
    }
    if (kind == ObjectKind.VAULT && !ifExists && in.accept("resume")) {
      return new VaultStatement.Resume(new Name(name.name(), name.position()));
    }
    if (kind == ObjectKind.SINK && !ifExists) {
      return SinkParser.alter(in, new Name(name.name(), name.position()));
    }
    if (kind == ObjectKind.SOURCE && !ifExists) {
      return source(in, new Name(name.name(), name.position()));
    }
    in.refuse(
        "ALTER " + kind.sql() + " …", "alter", "attach", "depends", "no", "owner", "reset", "set");
    throw in.unexpected();
  }

  static Statement drop(Tokens in) {
    if (in.accept("type")) {
      return EnumParser.drop(in);
    }
    ObjectKind kind = ObjectKinds.read(in, "DROP");
    if (kind == ObjectKind.INDEX) {
      in.accept("concurrently");
    }
    boolean ifExists = in.accept("if exists");
    List<QualifiedName> names = in.list(tokens -> ObjectKinds.name(tokens, kind));
    boolean cascade = in.acceptAny("cascade", "restrict").equals("cascade");
    return new Statement.Drop(kind, names, ifExists, cascade);
  }

  static Statement truncate(Tokens in) {
    in.accept("table");
    List<QualifiedName> tables = in.list(FromParser::tableName);
    boolean restart = in.acceptAny("restart identity", "continue identity").startsWith("restart");
    return new Statement.Truncate(
        tables, restart, in.acceptAny("cascade", "restrict").equals("cascade"));
  }

  private static Statement source(Tokens in, Name source) {
    return switch (in.expectAny("pause", "resume", "set", "reload table")) {
      case "pause" -> new Statement.PauseSource(source);
      case "resume" -> new Statement.ResumeSource(source);
      case "set" -> new Statement.SetSourceOptions(source, CreateParser.options(in));
      default -> new Statement.ReloadTable(source, in.qualifiedName());
    };
  }

  private static Statement password(Tokens in) {
    Name user = in.name();
    in.accept("with");
    in.accept("encrypted");
    if (!in.accept("password")) {
      throw in.unsupported("ALTER USER of anything but the password");
    }
    in.refuse("PASSWORD", "null");
    return new Statement.AlterPassword(user, in.expect(Token.Kind.STRING).text());
  }
}
