package io.serai.acceptance.differential;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A name, a query or a FROM clause.
 *
 * @param tables how many tables multiply into its rows
 */
record Relation(String sql, List<Column> columns, int tables) {
  /** Equal intervals print differently, so only the fixed views use them. */
  static Relation of(Table table) {
    List<Column> columns =
        table.columns().stream().filter(it -> it.family() != Family.INTERVAL).toList();
    return new Relation(table.name(), columns, 1);
  }

  /** The columns c0, c1 and so on, as every query has them. */
  static List<Column> numbered(List<Family> families) {
    return IntStream.range(0, families.size())
        .mapToObj(i -> new Column("c" + i, families.get(i)))
        .toList();
  }

  List<Family> families() {
    return columns.stream().map(Column::family).toList();
  }

  Relation withSql(String other) {
    return new Relation(other, columns, tables);
  }

  /** This as an item of FROM. */
  Relation as(String alias) {
    return new Relation(
        (sql.matches("\\w+") ? sql : "(" + sql + ")") + " " + alias,
        columns.stream().map(it -> new Column(alias + "." + it.sql(), it.family())).toList(),
        tables);
  }

  /** A query of this FROM clause, and of whatever clauses follow it in its text. */
  Relation select(String keywords, List<Column> outputs) {
    String list =
        IntStream.range(0, outputs.size())
            .mapToObj(i -> outputs.get(i).sql() + " AS c" + i)
            .collect(Collectors.joining(", "));
    return new Relation(
        keywords + " " + list + " FROM " + sql,
        numbered(outputs.stream().map(Column::family).toList()),
        tables);
  }
}
