package io.serai.modeling.vault.load;

import io.serai.catalog.VaultTable;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The latest rows that a satellite has for some keys.
 *
 * @param values in the order of the keys; NULL for one that is not found
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Latest(Column[] values, BitSet found) {
  /** Up to this many keys are read backwards one by one, so that a long history costs nothing. */
  private static final int FEW_KEYS = 16;

  /**
   * Looks keys up in an index of the satellite.
   *
   * @param key the hash key and then the sub-key
   * @param ids the columns that are wanted
   */
  static Latest of(Destination vault, VaultTable table, Column[] key, List<Integer> ids) {
    List<Integer> read = keyIds(table, key.length);
    read.add(VaultTable.LOAD_TS);
    List<IndexKey> index = read.stream().map(IndexKey::ascending).toList();
    read.addAll(ids);
    int count = key[0].size();
    Newest newest = new Newest(key, ids.stream().map(id -> table.column(id).type()).toList());
    if (count > FEW_KEYS) {
      Seek seek = new Seek(index, Columns.batch(key, count), null, () -> {});
      vault.scan(table.id(), new Selection(read, List.of(), seek), newest);
      return newest.result();
    }
    Seek.Walk backward = new Seek.Walk(key.length, key.length + 1, true, false);
    for (int row = 0; row < count; row++) {
      newest.awaited = row;
      Batch one = Columns.batch(Columns.pick(key, new int[] {row}), 1);
      Seek seek = new Seek(index, one, backward, () -> {});
      vault.scan(table.id(), new Selection(read, List.of(), seek), newest);
    }
    return newest.result();
  }

  /** The ids of a satellite's hash key and sub-key. */
  static List<Integer> keyIds(VaultTable table, int width) {
    List<Integer> ids = new ArrayList<>(List.of(VaultTable.HASH_KEY));
    table.payload().subList(0, width - 1).forEach(column -> ids.add(column.id()));
    return ids;
  }

  /** Takes rows of key, load time and values. */
  private static final class Newest implements BatchSink {
    private final Column[] key;
    private final EqualRows keys;
    private final long[] times;

    /** Its first row is all NULL. */
    private final Batch kept;

    private final int[] places;
    private int awaited = EqualRows.NONE;

    Newest(Column[] key, List<Type> types) {
      int count = key[0].size();
      this.key = key;
      this.keys = new EqualRows(key, count);
      this.times = new long[count];
      this.places = new int[count];
      this.kept = Batch.of(types);
      Arrays.stream(kept.columns()).forEach(Column::appendNull);
      kept.endRow(1);
    }

    @Override
    public void accept(Batch rows) {
      Column[] probe = Arrays.copyOf(rows.columns(), key.length);
      Batch values = rows.select(IntStream.range(key.length + 1, rows.width()).toArray());
      for (int row = rows.size() - 1; row >= 0; row--) {
        int first = keys.first(probe, row);
        long time = rows.column(key.length).word(row);
        if (first != EqualRows.NONE && (places[first] == 0 || time > times[first])) {
          times[first] = time;
          places[first] = kept.size();
          kept.append(values, row, 1);
        }
      }
    }

    @Override
    public boolean isSatisfied() {
      return awaited != EqualRows.NONE && places[keys.first(key, awaited)] != 0;
    }

    Latest result() {
      BitSet found = new BitSet();
      for (int row = 0; row < places.length; row++) {
        places[row] = places[keys.first(key, row)];
        found.set(row, places[row] != 0);
      }
      return new Latest(Columns.pick(kept.columns(), places), found);
    }
  }
}
