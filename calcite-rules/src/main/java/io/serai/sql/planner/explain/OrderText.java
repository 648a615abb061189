package io.serai.sql.planner.explain;

import io.serai.sql.plan.Frame;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.plan.WindowCall;
import java.util.List;
import java.util.Locale;

/** Words sort keys, window functions and frames for EXPLAIN. */
public final class OrderText {
  private OrderText() {}

  /** As in "(a, b DESC NULLS LAST)". */
  public static String keys(List<SortKey> keys, List<String> columns) {
    return Labels.list(keys.stream().map(key -> key(key, columns)).toList());
  }

  public static String call(WindowCall call, List<String> columns) {
    Enum<?> function = call.aggregate() == null ? call.function() : call.aggregate();
    List<String> arguments = call.arguments().stream().map(columns::get).toList();
    return words(function)
        + (arguments.isEmpty() && call.aggregate() != null ? "(*)" : Labels.list(arguments));
  }

  /** As in " from 2 rows before to this row"; nothing for the whole partition. */
  public static String frame(Frame frame, List<String> columns) {
    if (frame.equals(Frame.PARTITION)) {
      return "";
    }
    String exclusion = " excluding " + words(frame.exclusion()).replace('_', ' ');
    return (" from " + edge(frame.start(), "the start", columns))
        + (" to " + edge(frame.end(), "the end", columns))
        + (frame.exclusion() == Frame.Exclusion.NO_OTHERS ? "" : exclusion);
  }

  /** As in "b DESC NULLS LAST". */
  public static String key(SortKey key, List<String> columns) {
    String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
    return columns.get(key.position())
        + (key.descending() ? " DESC" : "")
        + (key.nullsFirst() == key.descending() ? "" : nulls);
  }

  private static String edge(Frame.Edge edge, String unbounded, List<String> columns) {
    if (edge instanceof Frame.Rows rows) {
      return rows.offset() == 0 ? "this row" : distance(rows.offset(), "row");
    }
    if (edge instanceof Frame.Groups groups) {
      return groups.offset() == 0 ? "the peers" : distance(groups.offset(), "group");
    }
    return edge instanceof Frame.Range range ? columns.get(range.limit()) : unbounded;
  }

  private static String distance(long offset, String unit) {
    long count = Math.abs(offset);
    return count + " " + unit + (count == 1 ? "" : "s") + (offset < 0 ? " before" : " after");
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
