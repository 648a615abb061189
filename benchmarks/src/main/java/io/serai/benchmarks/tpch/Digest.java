package io.serai.benchmarks.tpch;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.Problem;
import io.serai.core.value.Dates;
import io.serai.core.value.Numerics;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import it.unimi.dsi.fastutil.HashCommon;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;
import java.util.zip.CRC32C;

/** The number of a result's rows and a hash of them, for results that are too large to keep. */
final class Digest implements ResultSink {
  private final boolean isOrdered;
  private final CRC32C checksum = new CRC32C();
  private long rows;
  private long hash;

  Digest(boolean isOrdered) {
    this.isOrdered = isOrdered;
  }

  @Override
  public void columns(List<ResultColumn> columns) {}

  @Override
  public void rows(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      long own = 0;
      for (Column column : batch.columns()) {
        long word = column.word(row);
        own = fold(own, column.isVariableWidth() ? hashOf(word, column.heap()) : word);
      }
      add(own, batch.weight(row));
    }
  }

  /** Takes another engine's rows, none of whose values is NULL. */
  void rows(ResultSet result) throws SQLException {
    int[] types = new int[result.getMetaData().getColumnCount()];
    for (int i = 0; i < types.length; i++) {
      types[i] = result.getMetaData().getColumnType(i + 1);
    }
    Heap heap = new Heap();
    while (result.next()) {
      long own = 0;
      heap.truncate(0);
      for (int i = 1; i <= types.length; i++) {
        long value =
            switch (types[i - 1]) {
              case Types.VARCHAR -> hashOf(Words.of(result.getString(i), heap), heap);
              case Types.DECIMAL -> hashOf(Numerics.of(result.getBigDecimal(i), heap), heap);
              case Types.DATE ->
                  result.getObject(i, LocalDate.class).toEpochDay() - Dates.UNIX_EPOCH_DAYS;
              default -> result.getLong(i);
            };
        own = fold(own, value);
      }
      add(own, 1);
    }
  }

  @Override
  public void notice(Problem notice) {}

  @Override
  public String toString() {
    return rows + " rows, " + Long.toHexString(hash);
  }

  private void add(long rowHash, long copies) {
    for (long copy = 0; copy < copies; copy++) {
      hash = isOrdered ? fold(hash, rowHash) : hash + rowHash;
    }
    rows += copies;
  }

  private long hashOf(long word, Heap heap) {
    if (!Words.inHeap(word)) {
      return word;
    }
    checksum.reset();
    checksum.update(heap.bytes(), Words.offset(word), Words.length(word));
    return checksum.getValue();
  }

  private static long fold(long hash, long value) {
    return HashCommon.murmurHash3(hash + value + 1);
  }
}
