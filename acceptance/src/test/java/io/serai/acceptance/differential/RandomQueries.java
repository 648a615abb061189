package io.serai.acceptance.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Queries over the tables and over earlier queries, whose columns are c0, c1 and so on. */
final class RandomQueries {
  /** Keeps results small: a join's rows can be the product of its tables'. */
  private static final int MAX_TABLES = 4;

  private final Dice dice;
  private final List<Relation> relations = new ArrayList<>();
  private int aliases;

  /**
   * A name or a query.
   *
   * @param tables how many tables multiply into its rows
   */
  record Relation(String sql, List<Column> columns, int tables) {}

  RandomQueries(Dice dice) {
    this.dice = dice;
    Table.ALL.forEach(table -> relations.add(new Relation(table.name(), comparable(table), 1)));
  }

  /** A query that later ones may read under a name. */
  String view(String name) {
    Relation query = query(2, MAX_TABLES);
    relations.add(new Relation(name, query.columns(), query.tables()));
    return query.sql();
  }

  /** Equal intervals print differently, so only the fixed views use them. */
  private static List<Column> comparable(Table table) {
    return table.columns().stream().filter(it -> it.family() != Family.INTERVAL).toList();
  }

  private Relation query(int depth, int tables) {
    Relation first = select(depth, tables, List.of());
    if (!dice.oneIn(6)) {
      return first;
    }
    Relation second = select(depth, tables, first.columns().stream().map(Column::family).toList());
    return new Relation(
        first.sql() + dice.pick(" UNION ALL ", " UNION ALL ", " UNION ") + second.sql(),
        first.columns(),
        Math.max(first.tables(), second.tables()));
  }

  /** A SELECT whose columns have the given families, or any if none are given. */
  private Relation select(int depth, int tables, List<Family> families) {
    Relation from = from(depth, tables);
    int nesting = Math.min(depth, 1);
    RandomExpressions rows = over(from.columns(), depth);
    List<String> where = dice.several(0, dice.oneIn(3) ? 2 : 1, () -> rows.condition(nesting));
    String sql =
        " FROM " + from.sql() + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where));
    List<Column> visible = from.columns();
    if (dice.below(5) < 2) {
      List<Column> keys = dice.several(0, 2, () -> dice.pick(from.columns()));
      RandomExpressions flat = over(from.columns(), 0);
      visible = new ArrayList<>(dice.several(1, 3, flat::aggregate));
      visible.addAll(keys);
      if (!keys.isEmpty()) {
        sql += " GROUP BY " + keys.stream().map(Column::sql).collect(Collectors.joining(", "));
      }
      // Without an aggregate in the outputs, only HAVING makes a query without keys one group.
      sql += " HAVING " + (dice.oneIn(3) ? over(visible, depth).condition(nesting) : "true");
    }
    RandomExpressions results = over(visible, depth);
    List<Column> outputs =
        families.isEmpty()
            ? dice.several(2, 4, () -> results.any(dice.oneIn(3) ? nesting + 1 : 0))
            : families.stream().map(it -> new Column(results.of(it, nesting), it)).toList();
    String list =
        IntStream.range(0, outputs.size())
            .mapToObj(i -> outputs.get(i).sql() + " AS c" + i)
            .collect(Collectors.joining(", "));
    return new Relation(
        (dice.oneIn(6) ? "SELECT DISTINCT " : "SELECT ") + list + sql,
        IntStream.range(0, outputs.size())
            .mapToObj(i -> new Column("c" + i, outputs.get(i).family()))
            .toList(),
        from.tables());
  }

  private RandomExpressions over(List<Column> columns, int depth) {
    return new RandomExpressions(
        dice,
        columns,
        family -> {
          if (depth > 0) {
            return select(depth - 1, 2, List.of(family)).sql();
          }
          Relation table = relations.get(dice.below(Table.ALL.size()));
          return "SELECT %s AS c0 FROM %s"
              .formatted(over(table.columns(), 0).of(family, 0), table.sql());
        });
  }

  private Relation from(int depth, int tables) {
    Relation from = item(depth, tables);
    while (from.tables() < tables && dice.below(5) < 3) {
      Relation next = item(depth, tables - from.tables());
      List<Column> earlier = from.columns();
      List<Column> columns = new ArrayList<>(earlier);
      columns.addAll(next.columns());
      List<String> on =
          dice.oneIn(10)
              ? List.of(over(columns, depth).condition(Math.min(depth, 1)))
              : dice.several(1, dice.oneIn(4) ? 2 : 1, () -> equality(earlier, next.columns()));
      from =
          new Relation(
              from.sql() + " JOIN " + next.sql() + " ON " + String.join(" AND ", on),
              columns,
              from.tables() + next.tables());
    }
    return from;
  }

  /** Often on a first column, which in a table is a key. */
  private String equality(List<Column> earlier, List<Column> next) {
    Column right = dice.oneIn(2) ? next.get(0) : dice.pick(next);
    RandomExpressions left = over(earlier, 0);
    return left.of(left.comparable(right.family()), dice.oneIn(2) ? 1 : 0) + " = " + right.sql();
  }

  private Relation item(int depth, int tables) {
    Relation relation;
    if (depth > 0 && dice.oneIn(4)) {
      Relation query = query(depth - 1, Math.min(tables, 2));
      relation = new Relation("(" + query.sql() + ")", query.columns(), query.tables());
    } else {
      List<Relation> small = relations.stream().filter(it -> it.tables() <= tables).toList();
      relation = dice.pick(dice.oneIn(4) ? small : small.subList(0, Table.ALL.size()));
    }
    String alias = "t" + aliases++;
    return new Relation(
        relation.sql() + " " + alias,
        relation.columns().stream()
            .map(column -> new Column(alias + "." + column.sql(), column.family()))
            .toList(),
        relation.tables());
  }
}
