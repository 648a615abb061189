package io.serai.modeling.vault.load;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.VaultTable;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Brings tracking satellites in line with the keys that are present. A key's rows say "came" and
 * "went" in turn, so their sum tells whether it is live, and no index is needed.
 */
final class RollCall implements Tracker, AutoCloseable {
  private final Writer writer;
  private final Map<VaultTable, Slices> rolls = new LinkedHashMap<>();

  RollCall(Writer writer, Collection<VaultTable> tables) {
    this.writer = writer;
    for (VaultTable table : tables) {
      List<Type> types = keyOf(table).stream().map(id -> table.column(id).type()).toList();
      int[] key = IntStream.range(0, types.size()).toArray();
      rolls.put(table, new Slices(types, key, false, slice -> settle(table, slice)));
    }
  }

  @Override
  public void track(Writer unused, VaultTable table, Column[] key, int[] rows, IntPredicate goes) {
    requireNonNull(rolls.get(table)).accept(Columns.batch(Columns.pick(key, rows), rows.length));
  }

  /** Writes the difference, once all present keys have been given. */
  void finish() {
    rolls.forEach(
        (table, roll) -> {
          List<Integer> ids = keyOf(table);
          ids.add(VaultTable.IS_DELETED);
          writer.destination().scan(table.id(), Selection.of(ids), it -> roll.accept(undone(it)));
          roll.finish();
        });
  }

  @Override
  public void close() {
    rolls.values().forEach(Slices::close);
  }

  private static List<Integer> keyOf(VaultTable table) {
    return Latest.keyIds(table, 1 + table.payload().size());
  }

  private static Batch undone(Batch history) {
    Column deleted = history.column(history.width() - 1);
    long[] weights = new long[history.size()];
    Arrays.setAll(weights, row -> deleted.word(row) != 0 ? 1 : -1);
    return new Batch(
        Arrays.copyOf(history.columns(), history.width() - 1), weights, weights.length);
  }

  private void settle(VaultTable table, Batch slice) {
    EqualRows keys = new EqualRows(slice.columns(), slice.size());
    long[] sums = new long[slice.size()];
    for (int row = 0; row < sums.length; row++) {
      sums[keys.first(slice.columns(), row)] += slice.weight(row);
    }
    int[] changed = Columns.where(sums.length, row -> sums[row] != 0);
    writer.track(table, slice.columns(), changed, row -> sums[row] < 0);
  }
}
