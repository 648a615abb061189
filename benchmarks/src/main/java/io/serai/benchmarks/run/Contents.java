package io.serai.benchmarks.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Timestamp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a view or a query, in a form in which engines can be compared. Of many, only a sum of
 * their hashes is kept.
 */
public final class Contents implements Serializable {
  private static final long serialVersionUID = 2L;

  /** Every sum is exact at this scale, and Flink's averages have no more. */
  private static final int DECIMALS = 6;

  private static final int MAX_LISTED = 50_000;

  private final Map<String, Long> copies = new HashMap<>();
  private boolean listed = true;
  private long rows;
  private long checksum;

  public static Contents of(List<List<@Nullable Object>> rows) {
    Contents contents = new Contents();
    rows.forEach(row -> contents.add(row, 1));
    return contents;
  }

  public synchronized void add(List<? extends @Nullable Object> row, long weight) {
    String text = row.stream().map(Contents::text).collect(Collectors.joining("|"));
    rows += weight;
    checksum += weight * Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong();
    if (listed) {
      copies.merge(text, weight, (a, b) -> a + b == 0 ? null : a + b);
      if (copies.size() > MAX_LISTED) {
        listed = false;
        copies.clear();
      }
    }
  }

  /** How these rows differ from the expected ones; empty if they do not. */
  public String difference(Contents expected) {
    if (!listed || !expected.listed) {
      return rows == expected.rows && checksum == expected.checksum
          ? ""
          : "%d rows with the checksum %x, for %d with %x."
              .formatted(rows, checksum, expected.rows, expected.checksum);
    }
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
    if (value instanceof Timestamp legacy) {
      return legacy.toLocalDateTime().toString();
    }
    return value instanceof Number && !(value instanceof Long)
        ? new BigDecimal(value.toString())
            .setScale(DECIMALS, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : String.valueOf(value);
  }
}
