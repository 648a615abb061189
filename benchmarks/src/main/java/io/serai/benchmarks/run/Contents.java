package io.serai.benchmarks.run;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a view or a query, in a form in which engines can be compared. */
public final class Contents implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Every sum is exact at this scale, and Flink's averages have no more. */
  private static final int DECIMALS = 6;

  private final Map<String, Long> copies = new HashMap<>();

  public static Contents of(List<List<@Nullable Object>> rows) {
    Contents contents = new Contents();
    rows.forEach(row -> contents.add(row, 1));
    return contents;
  }

  public synchronized void add(List<? extends @Nullable Object> row, long weight) {
    String text = row.stream().map(Contents::text).collect(Collectors.joining("|"));
    copies.merge(text, weight, (a, b) -> a + b == 0 ? null : a + b);
  }

  /** How these rows differ from the expected ones; empty if they do not. */
  public String difference(Contents expected) {
    MapDifference<String, Long> difference = Maps.difference(copies, expected.copies);
    return difference.areEqual()
        ? ""
        : "Extra: %s. Missing: %s. Miscounted: %s."
            .formatted(
                some(difference.entriesOnlyOnLeft()),
                some(difference.entriesOnlyOnRight()),
                some(difference.entriesDiffering()));
  }

  private static String some(Map<String, ?> rows) {
    return rows.size() + " " + rows.entrySet().stream().limit(3).toList();
  }

  private static String text(@Nullable Object value) {
    return value instanceof Number
        ? new BigDecimal(value.toString()).setScale(DECIMALS, RoundingMode.HALF_UP).toPlainString()
        : String.valueOf(value);
  }
}
