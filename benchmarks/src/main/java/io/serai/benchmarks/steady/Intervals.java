package io.serai.benchmarks.steady;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import io.serai.benchmarks.run.MarkdownTable;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** The table of results: a row for each interval, which is printed at once, and one for all. */
final class Intervals {
  private static final double MEGABYTE = 1 << 20;
  private static final String RETAINED_WAL =
      "SELECT max(pg_current_wal_lsn() - restart_lsn) FROM pg_replication_slots";

  private final MarkdownTable table;
  private final Orders orders;
  private final Gauges gauges;
  private final Freshness freshness;
  private final Counts first;
  private Counts last;

  /** What has happened up to a moment. */
  private record Counts(
      Duration elapsed,
      int arrived,
      Duration processorTime,
      double checkpoints,
      double compactions) {}

  Intervals(String title, Orders orders, Gauges gauges, Freshness freshness)
      throws IOException, InterruptedException {
    this.table = new MarkdownTable(title, "minute");
    this.orders = orders;
    this.gauges = gauges;
    this.freshness = freshness;
    gauges.pauses();
    first = counts(Duration.ZERO);
    last = first;
  }

  void end(Duration elapsed) throws IOException, InterruptedException, SQLException {
    String row = "%d:%02d".formatted(elapsed.toMinutes(), elapsed.toSecondsPart());
    table.put(row, "lag, ms", freshness.lagMillis(), 0);
    Counts now = counts(elapsed);
    putSpan(row, last, now);
    List<Gauges.Pause> pauses = gauges.pauses();
    table.put(
        row,
        "longest GC, ms",
        pauses.stream().mapToDouble(Gauges.Pause::millis).max().orElse(0),
        0);
    table.put(
        row,
        "heap after GC, MB",
        pauses.stream()
            .map(Gauges.Pause::heapMegabytes)
            .min(Long::compare)
            .map(String::valueOf)
            .orElse(""));
    table.put(row, "resident, MB", gauges.residentBytes() / MEGABYTE, 0);
    table.put(row, "folder, MB", gauges.folderBytes() / MEGABYTE, 0);
    table.put(row, "deleted chunks, MB", gauges.namelessBytes("chunks") / MEGABYTE, 0);
    table.put(row, "scratch, MB", gauges.namelessBytes("staging") / MEGABYTE, 0);
    table.put(row, "retained WAL, MB", orders.number(RETAINED_WAL) / MEGABYTE, 0);
    System.err.println(last.equals(first) ? table : table.lastLine());
    last = now;
  }

  MarkdownTable finish() throws IOException, InterruptedException {
    putSpan("all", first, counts(last.elapsed));
    table.put("all", "heap after GC, MB", gauges.liveHeapBytes() / MEGABYTE, 0);
    return table;
  }

  private void putSpan(String row, Counts from, Counts to) {
    double[] millis = freshness.millis(from.arrived, to.arrived);
    if (millis.length == 0) {
      // Nothing has arrived, so the wait so far stands for it.
      millis = new double[] {freshness.lagMillis()};
    }
    double nanos = to.elapsed.minus(from.elapsed).toNanos();
    table.put(row, "p50, ms", Quantiles.median().compute(millis), 1);
    table.put(row, "p99, ms", Quantiles.percentiles().index(99).compute(millis), 1);
    table.put(row, "worst, ms", Doubles.max(millis), 0);
    table.put(
        row, "rows/s", 1e9 * Writer.ROWS_PER_TRANSACTION * (to.arrived - from.arrived) / nanos, 0);
    table.put(row, "cores", to.processorTime.minus(from.processorTime).toNanos() / nanos, 2);
    table.put(row, "checkpoints", to.checkpoints - from.checkpoints, 0);
    table.put(row, "compactions", to.compactions - from.compactions, 0);
  }

  private Counts counts(Duration elapsed) throws IOException, InterruptedException {
    return new Counts(
        elapsed,
        freshness.arrivals(),
        gauges.processorTime(),
        gauges.metric("serai_timeline_checkpoints_total"),
        gauges.metric("serai_timeline_compactions_total"));
  }
}
