package io.serai.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.table.IndexKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The names that PostgreSQL gives to indexes, such as {@code orders_region_day_idx1}. */
public final class IndexNames {
  private static final int MAX_BYTES = 63;

  private IndexNames() {}

  /** The first default name that nothing in the relation's schema has. */
  public static String choose(Catalog catalog, Relation relation, List<IndexKey> keys) {
    List<String> columns = new ArrayList<>();
    for (IndexKey key : keys) {
      String name = relation.column(key.columnId()).name();
      columns.add(name + suffix(number -> columns.contains(name + number)));
    }
    String middle = String.join("_", columns);
    String number =
        suffix(
            it -> catalog.hasName(relation.schema(), spell(relation.name(), middle, "idx" + it)));
    return spell(relation.name(), middle, "idx" + number);
  }

  /** Joins the parts, of which the longer of the first two loses bytes until the name fits. */
  static String spell(String table, String columns, String label) {
    int room = MAX_BYTES - label.length() - (columns.isEmpty() ? 1 : 2);
    int columnBytes = Math.min(bytes(columns), Math.max(room / 2, room - bytes(table)));
    String middle = columns.isEmpty() ? "" : cut(columns, columnBytes) + "_";
    return cut(table, room - columnBytes) + "_" + middle + label;
  }

  /** Nothing, or else the least number, that is not taken. */
  private static String suffix(Predicate<String> isTaken) {
    String suffix = "";
    for (int number = 1; isTaken.test(suffix); number++) {
      suffix = Integer.toString(number);
    }
    return suffix;
  }

  private static String cut(String text, int maxBytes) {
    String kept = text;
    while (bytes(kept) > maxBytes) {
      kept = kept.substring(0, kept.offsetByCodePoints(kept.length(), -1));
    }
    return kept;
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
