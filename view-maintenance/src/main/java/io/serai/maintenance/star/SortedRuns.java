package io.serai.maintenance.star;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far a Startable's stored rows are in order: some sorted runs, and then a tail. A run is
 * joined to those after it once they are a quarter of its size, so a row is moved a logarithmic
 * number of times.
 *
 * @param order the positions of the columns that the runs are sorted by
 * @param tail the id from which on rows are in no order
 */
public record SortedRuns(List<Integer> order, List<Run> runs, long tail) {
  /** A tail is left alone while it has fewer rows than this, and a sixteenth of the whole. */
  private static final long TAIL_ROWS = 8192;

  private static final int TAIL_SHARE = 16;
  private static final int RATIO = 4;

  /** The id of a run's first row, and how many it had when it was written. */
  public record Run(long firstId, long rows) {}

  /** The fact that holds them, which is there only while the rows agree with the tables. */
  public static String factOf(long startable) {
    return "startable." + startable;
  }

  /** Null without that fact. */
  public static @Nullable SortedRuns of(long startable, Contents contents) {
    String text = contents.fact(factOf(startable));
    if (text == null) {
      return null;
    }
    List<List<Long>> parts =
        Splitter.on(',')
            .splitToStream(text)
            .map(it -> Splitter.on(' ').omitEmptyStrings().splitToStream(it))
            .map(numbers -> numbers.map(Long::valueOf).toList())
            .toList();
    return new SortedRuns(
        parts.get(0).stream().map(Long::intValue).toList(),
        parts.stream().skip(2).map(run -> new Run(run.get(0), run.get(1))).toList(),
        parts.get(1).get(0));
  }

  /** Nothing is known to be in order. */
  public static SortedRuns none(List<Integer> order) {
    return new SortedRuns(order, List.of(), 0);
  }

  public String text() {
    return Joiner.on(' ').join(order)
        + ","
        + tail
        + runs.stream().map(run -> "," + run.firstId() + " " + run.rows()).collect(joining());
  }

  /** Whether the tail is worth sorting. */
  public boolean isDue(TableVersion rows) {
    long tailRows = tailRows(rows);
    return tailRows > 0 && tailRows >= Math.min(TAIL_ROWS, rows.rowCount() / TAIL_SHARE);
  }

  /** The id from which on rows are to be sorted together. */
  public long startOfNext(TableVersion rows) {
    long start = tail;
    long later = tailRows(rows);
    for (Run run : Lists.reverse(runs)) {
      if (run.rows() > RATIO * later) {
        break;
      }
      start = run.firstId();
      later += run.rows();
    }
    return start;
  }

  /** After all rows from an id on have become one run, which ends before {@code end}. */
  public SortedRuns with(long start, Run run, long end) {
    Stream<Run> earlier = runs.stream().filter(it -> it.firstId() < start);
    return new SortedRuns(order, Stream.concat(earlier, Stream.of(run)).toList(), end);
  }

  /** At most how many rows are in no run. */
  public long tailRows(TableVersion rows) {
    return order.isEmpty() ? 0 : Math.min(rows.rowCount(), rows.idLimit() - tail);
  }
}
