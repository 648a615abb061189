package io.serai.sql.syntax;

import io.serai.core.error.SeraiException;
import io.serai.sql.syntax.Statement.Assignment;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE and DELETE. */
final class ChangeParser {
  private ChangeParser() {}

  /** Any statement that may start with WITH. */
  static Statement queryOrChange(Tokens in) {
    Query.With with = QueryParser.with(in);
    return switch (in.acceptAny("insert", "update", "delete")) {
      case "insert" -> insert(in, with);
      case "update" -> update(in, with);
      case "delete" -> delete(in, with);
      default -> QueryParser.query(in, with);
    };
  }

  /** A table that is written to is local, and has no children for ONLY to leave out. */
  static QualifiedName tableName(Tokens in) {
    in.accept("only");
    return in.qualifiedName();
  }

  private static Statement insert(Tokens in, Query.With with) {
    in.expect("into");
    QualifiedName table = in.qualifiedName();
    if (in.accept("as")) {
      in.name();
    }
    List<Name> columns =
        in.at("(") && !QueryParser.isAtSubquery(in)
            ? in.listInParentheses(ChangeParser::column)
            : List.of();
    in.refuse("INSERT …", "overriding");
    Query rows = columns.isEmpty() && in.accept("default values") ? null : QueryParser.query(in);
    in.refuse("INSERT …", "on conflict", "returning");
    return new Statement.Insert(with, table, columns, rows);
  }

  private static Statement update(Tokens in, Query.With with) {
    FromItem.Table table = target(in);
    in.expect("set");
    List<Assignment> assignments =
        in.list(ChangeParser::assignments).stream().flatMap(List::stream).toList();
    in.refuse("UPDATE …", "from");
    return new Statement.Update(with, table, assignments, where(in, "UPDATE …"));
  }

  private static Statement delete(Tokens in, Query.With with) {
    in.expect("from");
    FromItem.Table table = target(in);
    in.refuse("DELETE …", "using");
    return new Statement.Delete(with, table, where(in, "DELETE …"));
  }

  private static FromItem.Table target(Tokens in) {
    QualifiedName name = tableName(in);
    boolean aliased = in.accept("as") || (in.peek().namesColumn() && !in.at("set"));
    return new FromItem.Table(name, aliased ? new FromItem.Alias(in.name(), List.of()) : null);
  }

  /** {@code column = value}, or {@code (column, …) =} several values or a query. */
  private static List<Assignment> assignments(Tokens in) {
    boolean several = in.at("(");
    List<Name> columns = several ? in.listInParentheses(ChangeParser::column) : List.of(column(in));
    in.expect("=");
    Expression value = ExpressionParser.expression(in);
    if (!several) {
      return List.of(new Assignment(columns.get(0), value));
    }
    if (value instanceof Expression.Subquery subquery) {
      List<String> names = columns.stream().map(Name::text).toList();
      Expression row = new Expression.RowOfQuery(subquery.query(), names, subquery.position());
      return columns.stream()
          .map(it -> new Assignment(it, new Expression.FieldOf(row, it.text(), row.position())))
          .toList();
    }
    if (!(value instanceof Expression.Row row)) {
      throw SeraiException.unsupported(
              "assigning several columns from anything but a row of values or a query")
          .at(value.start());
    }
    if (row.fields().size() != columns.size()) {
      throw Lexer.error("number of columns does not match number of values", row.position());
    }
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new Assignment(columns.get(i), row.fields().get(i)))
        .toList();
  }

  private static Name column(Tokens in) {
    Name name = in.name();
    if (in.at(".") || in.at("[")) {
      throw in.unsupported("assigning to a field or an element")
          .hint("Name the column alone, without its table.");
    }
    return name;
  }

  private static @Nullable Expression where(Tokens in, String statement) {
    in.refuse(statement, "where current of");
    Expression where = ExpressionParser.after(in, "where");
    in.refuse(statement, "returning");
    return where;
  }
}
