package io.serai.modeling.vault.load;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Hashing;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Value;
import io.serai.modeling.vault.hash.Hasher;
import java.util.List;
import java.util.function.IntPredicate;

/** Makes the vault's rows for one source table at one time. An instance serves one thread. */
final class Writer {
  private static final Column[] NO_COLUMNS = {};

  private final Destination destination;
  private final Hasher hasher;
  private final Value recordSource;
  private final Value loadTime;

  Writer(Destination destination, Hashing hashing, Value recordSource) {
    this.destination = destination;
    this.hasher = new Hasher(hashing);
    this.recordSource = recordSource;
    this.loadTime = Value.of(Type.TIMESTAMPTZ, loadTimeOf(destination.timestamp()));
  }

  static long loadTimeOf(long timestamp) {
    return timestamp - Dates.UNIX_EPOCH_DAYS * Dates.MICROS_PER_DAY;
  }

  Destination destination() {
    return destination;
  }

  Hasher hasher() {
    return hasher;
  }

  long loadTime() {
    return loadTime.word();
  }

  /** Appends to a tracking satellite, whose key is a hash key and then any sub-key. */
  void track(VaultTable table, Column[] key, int[] rows, IntPredicate isDeleted) {
    Column deleted = Columns.of(Type.BOOLEAN, rows.length, i -> isDeleted.test(rows[i]) ? 1 : 0);
    append(table, Columns.keep(key, rows), List.of(VaultTable.IS_DELETED), deleted);
  }

  /** Appends rows that consist of a hash key and the payload. */
  void append(VaultTable table, Column[] rows) {
    append(table, rows, List.of(), NO_COLUMNS);
  }

  /**
   * Appends rows. Any column that is not given, and is not the load's own, is NULL.
   *
   * @param key the hash key, and then the first columns of the payload
   * @param ids those of the other columns
   */
  void append(VaultTable table, Column[] key, List<Integer> ids, Column... others) {
    int count = key[0].size();
    if (count == 0) {
      return;
    }
    Column[] columns = new Column[table.columns().size()];
    int nextOfKey = 1;
    for (int i = 0; i < columns.length; i++) {
      Attribute column = table.columns().get(i);
      int given = ids.indexOf(column.id());
      if (given >= 0) {
        columns[i] = others[given];
      } else if (column.id() >= VaultTable.FIRST_PAYLOAD && nextOfKey < key.length) {
        columns[i] = key[nextOfKey++];
      } else {
        columns[i] =
            switch (column.id()) {
              case VaultTable.HASH_KEY -> key[0];
              case VaultTable.LOAD_TS -> Columns.constant(loadTime, count);
              case VaultTable.RECORD_SOURCE -> Columns.constant(recordSource, count);
              default -> Columns.constant(Value.nullOf(column.type()), count);
            };
      }
    }
    destination.append(table.id(), Columns.batch(columns, count));
  }
}
