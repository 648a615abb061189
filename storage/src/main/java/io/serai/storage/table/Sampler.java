package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.core.table.Statistics;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes a table's statistics from a random sample, and keeps them until a tenth of it changes. */
final class Sampler {
  private static final int SAMPLE_ROWS = 8192;
  private static final long SAMPLE_BYTES = 32 << 20;

  /** Fixed, so that the same data gives the same plans. */
  private static final long SEED = 1;

  private final Shape shape;
  private volatile @Nullable Estimate latest;

  private record Estimate(long edits, long rows, Map<Integer, Statistics.OfColumn> columns) {}

  Sampler(Shape shape) {
    this.shape = shape;
  }

  Statistics statistics(Version version) {
    // Every id ever given out is one addition, and every such row that is gone is one removal.
    long edits = 2 * version.idLimit() - version.storedRows();
    Estimate estimate = latest;
    if (estimate == null || Math.abs(edits - estimate.edits) > estimate.rows / 10) {
      estimate = new Estimate(edits, version.storedRows(), estimate(version));
      latest = estimate;
    }
    return new Statistics(version.rowCount(), estimate.columns);
  }

  private Map<Integer, Statistics.OfColumn> estimate(Version version) {
    if (version.storedRows() == 0) {
      return Map.of();
    }
    List<ColumnSample> samples = shape.layout().types().stream().map(ColumnSample::new).toList();
    draw(version, new Collector(samples));
    Map<Integer, Statistics.OfColumn> columns = new HashMap<>();
    for (int i = 0; i < samples.size(); i++) {
      boolean unique = shape.key().length == 1 && shape.key()[0] == i;
      columns.put(
          shape.layout().columnIds().get(i), samples.get(i).estimate(version.storedRows(), unique));
    }
    return Map.copyOf(columns);
  }

  /** Takes each row with the same chance. A fixed stride would never meet a run's duplicates. */
  private void draw(Version version, BatchSink sink) {
    double logOfMiss = Math.log1p(-Math.min(1, (double) SAMPLE_ROWS / version.storedRows()));
    SplittableRandom random = new SplittableRandom(SEED);
    RowSender sender =
        version.sender(Selection.of(shape.layout().columnIds()), version.storedRows(), sink);
    long next = 0;
    for (Chunk chunk : version.chunks().all()) {
      int rows = version.rowsOf(chunk);
      for (; next < rows; next += 1 + (long) (Math.log1p(-random.nextDouble()) / logOfMiss)) {
        if (version.holds(chunk, (int) next)) {
          sender.add(chunk, (int) next, chunk.copies((int) next));
        }
      }
      next -= rows;
    }
    sender.flush();
  }

  private static final class Collector implements BatchSink {
    private final List<ColumnSample> samples;
    private long bytes;

    Collector(List<ColumnSample> samples) {
      this.samples = samples;
    }

    @Override
    public void accept(Batch batch) {
      for (int i = 0; i < samples.size(); i++) {
        samples.get(i).add(batch.column(i), batch.weights());
        bytes += Chunk.longValueBytes(batch.column(i));
      }
    }

    @Override
    public boolean isSatisfied() {
      return bytes > SAMPLE_BYTES;
    }
  }
}
