package io.serai.warehouse.transaction;

import io.serai.catalog.LocalTable;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.maintenance.timeline.Changeset;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import io.serai.storage.table.KeyOrder;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's changes to one table. It sees the stored rows, less {@code removed}, and {@code
 * added}. Every batch that it takes is in the table's layout.
 */
public final class TableWrites {
  private final LocalTable table;
  private final Layout layout;
  private final int[] allColumns;

  /** The columns that tell rows apart: the key or, in a bag, all of them. */
  private final int[] identity;

  private final Selection identitySelection;
  private final Constraints constraints;

  /** The table in the transaction's snapshot; null if the transaction created it. */
  private final @Nullable TableVersion stored;

  private RowSet added;
  private RowSet removed;
  private @Nullable EqualKeys equalKeys;
  private boolean truncated;

  TableWrites(LocalTable table, @Nullable TableVersion stored) {
    this.table = table;
    this.stored = stored;
    this.layout = stored == null ? table.layout() : stored.layout();
    this.allColumns = layout.positions(layout.columnIds());
    this.identitySelection = Selection.of(isKeyed() ? layout.key() : layout.columnIds());
    this.identity = layout.positions(identitySelection.columnIds());
    this.constraints = new Constraints(table);
    this.added = new RowSet(layout.types(), identity);
    this.removed = new RowSet(layout.types(), identity);
    this.equalKeys = EqualKeys.ifNeeded(table);
  }

  /** Adds rows, or fails if one breaks NOT NULL or the primary key. */
  public void insert(Batch rows) {
    add(rows, isKeyed() ? countStored(rows) : null);
  }

  /**
   * Adds one copy of each row whose key is still free, and skips the others.
   *
   * @return the positions of the rows that were added
   */
  public int[] insertAbsent(Batch rows) {
    constraints.requireNotNull(rows);
    long[] storedCopies = countStored(rows);
    Column[] keys = rows.columns(identity);
    BitSet taken =
        equalKeys == null || stored == null || truncated
            ? new BitSet()
            : equalKeys.stored(keys, rows.size(), stored, removed);
    IntStream.Builder positions = IntStream.builder();
    for (int row = 0; row < rows.size(); row++) {
      if (!taken.get(row)
          && copies(keys, row, storedCopies) == 0
          && (equalKeys == null || equalKeys.addIfAbsent(keys, row))) {
        added.add(rows, keys, row, 1);
        positions.add(row);
      }
    }
    return positions.build().toArray();
  }

  /**
   * Takes null for the stored copies of rows whose keys, if they have any, are known to be free.
   */
  private void add(Batch rows, long @Nullable [] storedCopies) {
    constraints.requireNotNull(rows);
    Column[] identities = rows.columns(identity);
    for (int row = 0; row < rows.size(); row++) {
      if (storedCopies != null
          && (rows.weight(row) > 1 || copies(identities, row, storedCopies) > 0)) {
        throw constraints.duplicate(identities, row);
      }
      requireCountable(rows.weight(row));
      added.add(rows, identities, row, rows.weight(row));
    }
    if (equalKeys != null) {
      equalKeys.add(identities, rows.size());
      if (stored != null && !truncated) {
        equalKeys.requireAbsent(identities, rows.size(), stored, removed);
      }
    }
  }

  /**
   * Removes rows, as far as they are there. Where there is a key, only its columns count.
   *
   * @return how many rows went
   */
  public long delete(Batch rows) {
    return remove(rows, countStored(rows));
  }

  /** Puts each row in place of any with its key. */
  public void upsert(Batch rows) {
    if (!isKeyed()) {
      throw SqlState.INVALID_COLUMN_REFERENCE
          .error("table \"" + table.name() + "\" has no primary key to upsert by")
          .hint("Insert the rows, or give the table a primary key.");
    }
    RowSet latest = new RowSet(layout.types(), identity);
    Column[] keys = rows.columns(identity);
    for (int row = 0; row < rows.size(); row++) {
      latest.take(keys, row, 1);
      latest.add(rows, keys, row, 1);
    }
    delete(rows);
    latest.send(allColumns, 1, distinct -> add(distinct, null));
  }

  /**
   * Replaces rows that a scan of this transaction has found, if each keeps its key. No other row
   * can have that key, so none is looked up.
   *
   * @return false, having done nothing, if there is no key or a row changes it
   */
  public boolean replaceInPlace(Batch old, Batch rows) {
    if (!isKeyed() || !same(old.columns(identity), rows.columns(identity), rows.size())) {
      return false;
    }
    deleteFound(old);
    add(rows, null);
    return true;
  }

  private static boolean same(Column[] a, Column[] b, int rows) {
    for (int i = 0; i < a.length; i++) {
      for (int row = 0; row < rows; row++) {
        if (!a[i].same(row, b[i], row)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Removes rows that a scan of this transaction has found. */
  public void deleteFound(Batch rows) {
    remove(rows, null);
  }

  public void truncate() {
    truncated = true;
    added = new RowSet(layout.types(), identity);
    removed = new RowSet(layout.types(), identity);
    equalKeys = EqualKeys.ifNeeded(table);
  }

  private long remove(Batch rows, long @Nullable [] storedCopies) {
    Column[] identities = rows.columns(identity);
    long count = 0;
    for (int row = 0; row < rows.size(); row++) {
      long own = added.take(identities, row, rows.weight(row));
      if (own > 0 && equalKeys != null) {
        equalKeys.remove(identities, row);
      }
      long rest = rows.weight(row) - own;
      if (storedCopies != null) {
        rest = Math.min(rest, storedCopies[row] - removed.copies(identities, row));
      }
      if (rest > 0) {
        removed.add(rows, identities, row, rest);
      }
      count += own + rest;
    }
    return count;
  }

  private long copies(Column[] identities, int row, long[] storedCopies) {
    long left = storedCopies[row] == 0 ? 0 : storedCopies[row] - removed.copies(identities, row);
    return left + added.copies(identities, row);
  }

  private long[] countStored(Batch rows) {
    return stored == null || truncated ? new long[rows.size()] : stored.count(rows);
  }

  void scan(Selection selection, BatchSink sink) {
    if (stored != null && !truncated) {
      if (removed.isEmpty()) {
        stored.scan(selection, sink);
      } else {
        RemainingRows remaining =
            new RemainingRows(layout, selection, identitySelection.columnIds(), removed, sink);
        stored.scan(remaining.selection(), remaining);
      }
    }
    int[] columns = layout.positions(selection.columnIds());
    Seek seek = selection.seek();
    Column[] keys = seek == null ? null : seek.storedKeys(layout);
    if (seek == null || added.isEmpty()) {
      added.send(columns, 1, sink);
    } else if (keys != null) {
      added.sendEach(keys, seek.prefixes().size(), columns, sink);
    } else {
      added.sendWhere(
          new KeyOrder(layout, seek.index()).startsWithAny(seek.prefixes()), columns, sink);
    }
  }

  /** Fails if a row that this transaction removes has changed since its snapshot. */
  void checkRemovals(Contents now) {
    TableVersion latest = now.table(table.id());
    if (stored == null || stored.equals(latest)) {
      return;
    }
    if (latest == null) {
      throw LostRace.error().detail("Table \"" + table.name() + "\" has been dropped.");
    }
    if (truncated || !removed.isEmpty()) {
      latest.changesSince(stored, identitySelection, this::requireUntouched);
    }
  }

  private void requireUntouched(Batch changes) {
    for (int row = 0; row < changes.size(); row++) {
      if (truncated || (changes.weight(row) < 0 && removed.contains(changes.columns(), row))) {
        throw LostRace.error();
      }
    }
  }

  /** Fails if another transaction has committed a key that this one adds. */
  void checkNewKeys(Contents now) {
    TableVersion latest = isKeyed() && !truncated ? now.table(table.id()) : null;
    if (latest == null || latest.equals(stored)) {
      return;
    }
    added.send(
        allColumns,
        1,
        rows -> {
          Column[] keys = rows.columns(identity);
          long[] copies = latest.count(rows);
          for (int row = 0; row < rows.size(); row++) {
            if (copies[row] > 0 && !removed.contains(keys, row)) {
              throw LostRace.causing(constraints.duplicate(keys, row));
            }
          }
          if (equalKeys != null) {
            equalKeys.requireAbsent(keys, rows.size(), latest, removed);
          }
        });
  }

  /** Fails if the table would hold more rows than the store can count. */
  void checkRowCount(Contents now) {
    TableVersion latest = now.table(table.id());
    if (latest != null && !truncated) {
      requireCountable(latest.rowCount() - removed.allCopies());
    }
  }

  private void requireCountable(long otherRows) {
    if (otherRows > Long.MAX_VALUE - added.allCopies()) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("table \"" + table.name() + "\" would hold more than " + Long.MAX_VALUE + " rows")
          .hint("Check that each join of the query has a condition.");
    }
  }

  void apply(Changeset changes) {
    if (truncated) {
      changes.apply(new Edit.Truncate(table.id()));
    }
    BatchSink edit = rows -> changes.apply(new Edit.Rows(table.id(), rows));
    removed.send(allColumns, -1, edit);
    added.send(allColumns, 1, edit);
  }

  boolean isEmpty() {
    return !truncated && added.isEmpty() && removed.isEmpty();
  }

  long bytes() {
    return added.bytes() + removed.bytes();
  }

  private boolean isKeyed() {
    return !layout.key().isEmpty();
  }
}
