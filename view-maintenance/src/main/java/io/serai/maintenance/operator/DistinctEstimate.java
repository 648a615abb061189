package io.serai.maintenance.operator;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;

/** About how many distinct rows it has been given. It keeps the hashes of one in 256. */
final class DistinctEstimate {
  private static final int SAMPLE_BITS = 8;

  private final KeyTable sample;
  private final Column[] sampled = {new Column(Type.BIGINT)};
  private long[] hashes = LongArrays.EMPTY_ARRAY;
  private int[] ids = IntArrays.EMPTY_ARRAY;

  DistinctEstimate(StateStore state) {
    this.sample = state.keyTable(List.of(Type.BIGINT), 0);
  }

  void add(Batch rows) {
    hashes = LongArrays.grow(hashes, rows.size(), 0);
    Hashes.ofRows(rows.columns(), rows.size(), hashes);
    sampled[0].clear();
    for (int row = 0; row < rows.size(); row++) {
      if (Long.numberOfLeadingZeros(hashes[row]) >= SAMPLE_BITS) {
        sampled[0].append(hashes[row]);
      }
    }
    ids = IntArrays.grow(ids, sampled[0].size(), 0);
    sample.findOrAdd(sampled, sampled[0].size(), ids);
  }

  long rows() {
    return (long) sample.size() << SAMPLE_BITS;
  }

  void clear() {
    if (sample.size() > 0) {
      sample.clear();
    }
  }
}
