package io.serai.acceptance.differential;

import java.util.ArrayList;
import java.util.List;

/** GROUP BY, with or without grouping sets, and HAVING. */
final class RandomGrouping {
  private RandomGrouping() {}

  /** The clauses so far with these after them, and the columns that a select list may then use. */
  static Relation of(RandomQueries queries, Relation rows, Request request) {
    Dice dice = queries.dice();
    List<Column> visible =
        new ArrayList<>(dice.several(1, 3, RandomAggregates.over(queries, rows.columns())::any));
    List<Column> keys = dice.several(0, 3, () -> dice.pick(rows.columns()));
    visible.addAll(keys);
    List<String> names = keys.stream().map(Column::sql).toList();
    String sql = rows.sql();
    if (!keys.isEmpty() && dice.oneIn(4)) {
      sql += " GROUP BY " + dice.pick("", "DISTINCT ") + sets(dice, names);
      visible.add(
          new Column("grouping(" + dice.list(1, 2, () -> dice.pick(names)) + ")", Family.INTEGER));
    } else {
      // Without an aggregate in the outputs, only this makes a query without keys one group.
      sql += " GROUP BY " + (keys.isEmpty() ? "()" : String.join(", ", names));
    }
    if (dice.oneIn(4)) {
      sql += " HAVING " + queries.over(visible, request).condition(1);
    }
    return new Relation(sql, visible, rows.tables());
  }

  /** Every key is in some set. */
  private static String sets(Dice dice, List<String> keys) {
    String all = String.join(", ", keys);
    return switch (dice.below(5)) {
      case 0 -> "ROLLUP (" + all + ")";
      case 1 -> "CUBE (" + all + ")";
      case 2 -> dice.pick(keys) + ", ROLLUP (" + all + ")";
      case 3 -> "GROUPING SETS (" + all + dice.pick(")", ", ())", ", (), ())");
      default -> "GROUPING SETS ((%s), ROLLUP (%s))".formatted(all, dice.pick(keys));
    };
  }
}
