package io.serai.sql.syntax;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.RepositoryStatement.CodePair;
import io.serai.sql.syntax.RepositoryStatement.ColumnName;
import io.serai.sql.syntax.RepositoryStatement.Comment;
import io.serai.sql.syntax.RepositoryStatement.Commented;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** COMMENT ON, subject areas and domain maps. */
final class RepositoryParser {
  private RepositoryParser() {}

  /** Null, with nothing taken, unless one of its statements comes next. */
  static @Nullable Statement statement(Tokens in) {
    if (in.accept("comment")) {
      return comment(in);
    }
    if (in.accept("create subject area")) {
      return createArea(in);
    }
    if (in.accept("alter subject area")) {
      return alterArea(in);
    }
    if (in.accept("drop subject area")) {
      boolean ifExists = in.accept("if exists");
      return new RepositoryStatement.DropAreas(in.list(Tokens::name), ifExists);
    }
    if (in.accept("show subject areas")) {
      return new RepositoryStatement.ShowAreas();
    }
    return in.accept("show openlineage") ? new RepositoryStatement.ShowOpenLineage() : ofMaps(in);
  }

  private static @Nullable Statement ofMaps(Tokens in) {
    String create = in.acceptAny("create domain map", "create or replace domain map");
    if (!create.isEmpty()) {
      return createMap(in, create.contains("replace"));
    }
    if (in.accept("alter domain map")) {
      Name name = in.name();
      in.expect("rename to");
      return new RepositoryStatement.RenameMap(name, in.name());
    }
    if (in.accept("drop domain map")) {
      boolean ifExists = in.accept("if exists");
      return new RepositoryStatement.DropMaps(in.list(Tokens::name), ifExists);
    }
    return in.accept("show domain maps") ? new RepositoryStatement.ShowMaps() : null;
  }

  private static Statement comment(Tokens in) {
    in.expect("on");
    if (in.accept("column")) {
      ColumnName name = column(in);
      return new Comment(Commented.COLUMN, name.table(), name.column(), text(in));
    }
    if (!in.at("constraint trigger") && in.accept("constraint")) {
      Name constraint = in.name();
      in.expect("on");
      return new Comment(Commented.CONSTRAINT, in.qualifiedName(), constraint, text(in));
    }
    if (in.accept("type")) {
      return new Comment(Commented.TYPE, in.qualifiedName(), null, text(in));
    }
    String own = in.acceptAny("subject area", "domain map");
    if (!own.isEmpty()) {
      Name name = in.name();
      return new Comment(
          own.equals("domain map") ? Commented.DOMAIN_MAP : Commented.SUBJECT_AREA,
          new QualifiedName(List.of(name.text()), in.since(name.position())),
          null,
          text(in));
    }
    Statement.ObjectKind kind = ObjectKinds.read(in, "COMMENT ON");
    return new Comment(Commented.valueOf(kind.name()), ObjectKinds.name(in, kind), null, text(in));
  }

  /** As in PostgreSQL, an empty comment is none. */
  private static @Nullable String text(Tokens in) {
    in.expect("is");
    String text = in.accept("null") ? "" : in.expect(Token.Kind.STRING).text();
    return text.isEmpty() ? null : text;
  }

  private static Statement createArea(Tokens in) {
    boolean ifNotExists = in.accept("if not exists");
    Name name = in.name();
    List<QualifiedName> tables = in.accept("for") || in.at("(") ? tables(in) : List.of();
    return new RepositoryStatement.CreateArea(name, ifNotExists, tables, description(in));
  }

  private static Statement alterArea(Tokens in) {
    Name name = in.name();
    String action = in.expectAny("add", "drop", "rename to");
    return action.equals("rename to")
        ? new RepositoryStatement.RenameArea(name, in.name())
        : new RepositoryStatement.AlterArea(name, action.equals("add"), tables(in));
  }

  private static List<QualifiedName> tables(Tokens in) {
    in.accept("table");
    return in.at("(")
        ? in.listInParentheses(Tokens::qualifiedName)
        : in.list(Tokens::qualifiedName);
  }

  private static Statement createMap(Tokens in, boolean orReplace) {
    boolean ifNotExists = !orReplace && in.accept("if not exists");
    Name name = in.name();
    in.expect("from");
    ColumnName from = column(in);
    in.expect("to");
    ColumnName to = column(in);
    in.expect("values");
    List<CodePair> pairs = in.list(RepositoryParser::pair);
    return new RepositoryStatement.CreateMap(
        name, orReplace, ifNotExists, from, to, pairs, description(in));
  }

  private static CodePair pair(Tokens in) {
    int position = in.position();
    in.expect("(");
    String from = code(in);
    in.expect(",");
    String to = in.accept("null") ? null : code(in);
    String resolution = in.accept(",") ? in.expect(Token.Kind.STRING).text() : null;
    in.expect(")");
    return new CodePair(from, to, resolution, position);
  }

  private static String code(Tokens in) {
    if (in.at("null") || in.at(Token.Kind.END)) {
      throw in.unexpected();
    }
    return SettingParser.value(in);
  }

  private static @Nullable String description(Tokens in) {
    return in.accept("comment") ? in.expect(Token.Kind.STRING).text() : null;
  }

  private static ColumnName column(Tokens in) {
    QualifiedName whole = in.qualifiedName();
    List<String> parts = whole.parts();
    if (parts.size() < 2) {
      throw SqlState.SYNTAX_ERROR.error("column name must be qualified").at(whole.position());
    }
    return new ColumnName(
        new QualifiedName(parts.subList(0, parts.size() - 1), whole.span()),
        new Name(whole.name(), whole.position()));
  }
}
