package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.memory.HeapShares;
import io.serai.core.table.Selection;
import io.serai.core.table.Statistics;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes a table's statistics from a random sample, and keeps them until a tenth of it changes. */
final class Sampler {
  private static final int SAMPLE_ROWS = 8192;
  private static final long SAMPLE_BYTES = HeapShares.part(16, 32 << 20);

  /** To read one value of a file is to verify its whole column, so few files are drawn from. */
  private static final long DRAWN_FROM_BYTES = 256 << 20;

  private static final int LEAST_CHUNKS = 32;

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

  /** A sampler for the next shape. It keeps what is known, and knows what a new column holds. */
  Sampler reshaped(Shape next) {
    Sampler sampler = new Sampler(next);
    Estimate estimate = latest;
    if (estimate == null
        || estimate.rows == 0
        || !next.layout().key().equals(shape.layout().key())) {
      return sampler;
    }
    Map<Integer, Statistics.OfColumn> columns = new HashMap<>();
    for (int i = 0; i < next.width(); i++) {
      int id = next.layout().columnIds().get(i);
      Field field = next.fields()[i];
      Statistics.OfColumn known = estimate.columns.get(id);
      if (known == null) {
        known = ofFill(field);
      } else if (!shape.fields(List.of(id))[0].sortsLike(field)) {
        return sampler;
      }
      columns.put(
          id,
          new Statistics.OfColumn(
              known.distinct(),
              known.nullFraction(),
              as(field.type(), known.min()),
              as(field.type(), known.max())));
    }
    sampler.latest = new Estimate(estimate.edits, estimate.rows, Map.copyOf(columns));
    return sampler;
  }

  private static Statistics.OfColumn ofFill(Field field) {
    Column fill = new Column(field.type(), 1);
    field.fill().appendTo(fill, 0);
    ColumnSample sample = new ColumnSample(field.type());
    sample.add(fill, new long[] {1});
    return sample.estimate(1, 1, false);
  }

  private static @Nullable Value as(Type type, @Nullable Value value) {
    return value == null ? null : Value.of(type, value.word(), value.heap());
  }

  private Map<Integer, Statistics.OfColumn> estimate(Version version) {
    if (version.storedRows() == 0) {
      return Map.of();
    }
    List<ColumnSample> samples = shape.layout().types().stream().map(ColumnSample::new).toList();
    List<Chunk> chunks = spread(version);
    double share = (double) rowsOf(chunks, version) / rowsOf(version.chunks().all(), version);
    draw(version, chunks, share, samples);
    Map<Integer, Statistics.OfColumn> columns = new HashMap<>();
    for (int i = 0; i < samples.size(); i++) {
      boolean unique =
          shape.key().length == 1 && shape.key()[0] == i && version.inherited() == null;
      columns.put(
          shape.layout().columnIds().get(i),
          samples.get(i).estimate(version.storedRows(), share, unique));
    }
    return Map.copyOf(columns);
  }

  /** All the chunks of most tables. Of others the first, the last, and any one of each stretch. */
  private static List<Chunk> spread(Version version) {
    List<Chunk> all = version.chunks().all();
    long count =
        Math.max(LEAST_CHUNKS, all.size() * DRAWN_FROM_BYTES / Math.max(1, version.bytes()));
    if (count >= all.size() - 2) {
      return all;
    }
    SplittableRandom random = new SplittableRandom(SEED);
    List<Chunk> chosen = new ArrayList<>(List.of(all.get(0)));
    long between = all.size() - 2L;
    for (long i = 0; i < count; i++) {
      chosen.add(
          all.get(1 + (int) random.nextLong(i * between / count, (i + 1) * between / count)));
    }
    chosen.add(all.get(all.size() - 1));
    return chosen;
  }

  private static long rowsOf(List<Chunk> chunks, Version version) {
    return chunks.stream().mapToLong(version::rowsOf).sum();
  }

  /** Takes each row with the same chance. A fixed stride would never meet a run's duplicates. */
  private void draw(Version version, List<Chunk> chunks, double share, List<ColumnSample> samples) {
    double logOfMiss = Math.log1p(-Math.min(1, SAMPLE_ROWS / (share * version.storedRows())));
    SplittableRandom random = new SplittableRandom(SEED);
    RowSender sender =
        version.sender(
            Selection.of(shape.layout().columnIds()), version.storedRows(), new Collector(samples));
    long next = 0;
    for (Chunk chunk : chunks) {
      int rows = version.rowsOf(chunk);
      for (; next < rows; next += 1 + (long) (Math.log1p(-random.nextDouble()) / logOfMiss)) {
        if (version.holds(chunk, (int) next)) {
          sender.add(chunk, (int) next, shape.copies(chunk, (int) next));
        }
      }
      next -= rows;
      sender.flush();
      samples.forEach(ColumnSample::endChunk);
    }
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
