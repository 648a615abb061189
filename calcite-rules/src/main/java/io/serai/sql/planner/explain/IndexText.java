package io.serai.sql.planner.explain;

import io.serai.sql.plan.SearchKey;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Words the index of a join's input. */
public final class IndexText {
  private IndexText() {}

  /** As in "public.price by (sku) in ranges of (starts, ends)". */
  public static String of(RelNode rows, SearchKey key, Labels labels) {
    return Labels.source(rows)
        + " "
        + (key.parts().isEmpty() ? "without a key" : key(rows, key, labels));
  }

  static String key(RelNode rows, SearchKey key, Labels labels) {
    List<String> columns = labels.columns(rows);
    String hashed = key.equalities().isEmpty() ? "" : "by " + list(key.equalities(), columns);
    String ordered = key.bounds().isEmpty() ? "" : " in ranges of " + list(key.bounds(), columns);
    return (hashed + ordered).strip();
  }

  private static String list(List<SearchKey.Part> parts, List<String> columns) {
    return Labels.list(
        parts.stream().map(SearchKey.Part::position).distinct().map(columns::get).toList());
  }
}
