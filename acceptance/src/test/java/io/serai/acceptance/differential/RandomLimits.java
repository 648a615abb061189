package io.serai.acceptance.differential;

import java.util.ArrayList;
import java.util.List;

/** LIMIT, OFFSET, WITH TIES and DISTINCT ON. Only equal rows may tie where a cut can fall. */
final class RandomLimits {
  private RandomLimits() {}

  static Relation make(RandomQueries queries, Request request) {
    Dice dice = queries.dice();
    Relation from = queries.query(request.nested().of(request.families())).as(queries.alias());
    List<String> order = totalOrder(dice, from.columns());
    String all = " ORDER BY " + String.join(", ", order);
    int count = 1 + dice.below(4);
    int choice = dice.below(6);
    String clauses =
        switch (choice) {
          case 0, 1 -> all + " LIMIT " + count;
          case 2 -> all + dice.pick("", " LIMIT " + count) + " OFFSET " + (1 + dice.below(2));
          case 3 -> " ORDER BY %s FETCH FIRST %d ROWS WITH TIES".formatted(order.get(0), count);
          default -> all;
        };
    String key = order.get(0).split(" ", 2)[0];
    return from.withSql(from.sql() + clauses)
        .select(choice > 3 ? "SELECT DISTINCT ON (" + key + ")" : "SELECT", from.columns());
  }

  /** Sort keys for all the columns, starting with any. */
  static List<String> totalOrder(Dice dice, List<Column> columns) {
    List<Column> keys = new ArrayList<>(columns);
    keys.add(0, keys.remove(dice.below(keys.size())));
    return keys.stream().map(key -> key.sql() + direction(dice)).toList();
  }

  static String direction(Dice dice) {
    return dice.pick("", "", " DESC", " NULLS FIRST", " DESC NULLS LAST");
  }
}
