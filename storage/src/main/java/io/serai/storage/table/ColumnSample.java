package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.table.Statistics;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.storage.chunk.Extremes;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** What a sample shows of one column. */
final class ColumnSample {
  private static final int SEVERAL = -1;

  private final Long2IntOpenHashMap occurrences = new Long2IntOpenHashMap();

  /** By a value's hash, the one chunk that it has been found in, or {@link #SEVERAL}. */
  private final Long2IntOpenHashMap homes = new Long2IntOpenHashMap();

  /** The extremes of each batch. */
  private final Column candidates;

  private int chunk;
  private long rows;
  private long values;
  private double copies;
  private double nullCopies;

  ColumnSample(Type type) {
    this.candidates = new Column(type);
  }

  void add(Column column, long[] weights) {
    Column[] columns = {column};
    for (int row = 0; row < column.size(); row++) {
      rows++;
      copies += (double) weights[row];
      if (column.isNull(row)) {
        nullCopies += (double) weights[row];
      } else {
        values++;
        long hash = Hashes.ofRow(columns, row);
        occurrences.addTo(hash, 1);
        homes.put(hash, homes.getOrDefault(hash, chunk) == chunk ? chunk : SEVERAL);
      }
    }
    Extremes extremes = Extremes.of(column);
    if (extremes != null) {
      extremes.appendTo(candidates);
    }
  }

  void endChunk() {
    chunk++;
  }

  /**
   * Scales the sample up to the table.
   *
   * @param share of the table's rows, those in the chunks that were drawn from
   * @param unique whether no two of the table's stored rows have the same value
   */
  Statistics.OfColumn estimate(long storedRows, double share, boolean unique) {
    if (values == 0) {
      return new Statistics.OfColumn(0, 1, null, null);
    }
    double population = (double) storedRows * (double) values / (double) rows;
    double distinct =
        unique
            ? population
            : isClustered() ? distinct(population * share) / share : distinct(population);
    Extremes extremes = Extremes.of(candidates);
    if (extremes == null) {
      return new Statistics.OfColumn(distinct, nullCopies / copies, null, null);
    }
    Kind kind = candidates.type().kind();
    if (!unique && (kind.isInteger() || kind == Kind.DATE)) {
      double range = (double) extremes.max().word() - (double) extremes.min().word() + 1;
      distinct = Math.max(occurrences.size(), Math.min(distinct, range));
    }
    return new Statistics.OfColumn(distinct, nullCopies / copies, extremes.min(), extremes.max());
  }

  /** Whether equal values lie together, so that the other chunks must hold others. */
  private boolean isClustered() {
    long repeated = occurrences.values().intStream().filter(count -> count > 1).count();
    return 2 * homes.values().intStream().filter(home -> home == SEVERAL).count() < repeated;
  }

  /**
   * Haas and Stokes's first-order jackknife. It gives the whole population if every sampled value
   * was seen once, and the number seen if none was.
   */
  private double distinct(double population) {
    double sampled = (double) values;
    double once = (double) occurrences.values().intStream().filter(count -> count == 1).count();
    return sampled * occurrences.size() / (sampled - once + once * sampled / population);
  }
}
