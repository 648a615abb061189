package io.serai.warehouse.transaction;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Constraint;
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
import io.serai.storage.TableVersion;
import io.serai.storage.table.KeyOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's changes to one table. It sees the rows below it, less {@code removed}, and
 * {@code added}. Every batch that it takes is in the table's layout.
 */
public final class TableWrites implements TableRows {
  private final Layout layout;
  private final int[] allColumns;

  /** The columns that tell rows apart: the key or, in a bag, all of them. */
  private final int[] identity;

  private final Selection identitySelection;

  /** For each list of columns that has been looked up, what has been added to each key's count. */
  private final Map<List<Integer>, KeyCounts> ownKeys = new HashMap<>();

  private LocalTable table;
  private Violations violations;
  private TableRows below;
  private RowSet added;
  private RowSet removed;
  private @Nullable EqualKeys equalKeys;
  private boolean truncated;

  TableWrites(LocalTable table, TableRows below) {
    this.table = table;
    this.below = below;
    this.layout = table.layout();
    this.allColumns = layout.positions(layout.columnIds());
    this.identitySelection = Selection.of(isKeyed() ? layout.key() : layout.columnIds());
    this.identity = layout.positions(identitySelection.columnIds());
    this.violations = new Violations(table);
    this.added = new RowSet(layout.types(), identity);
    this.removed = new RowSet(layout.types(), identity);
    this.equalKeys = EqualKeys.ifNeeded(table);
  }

  /** Takes another definition with the same layout. */
  void redefine(LocalTable later) {
    table = later;
    violations = new Violations(later);
  }

  /** Adds rows, or fails if one breaks the primary key. */
  public void insert(Batch rows) {
    add(rows, isKeyed() ? below.copies(rows) : null);
  }

  /**
   * Takes null for the stored copies of rows whose keys, if they have any, are known to be free.
   */
  private void add(Batch rows, long @Nullable [] storedCopies) {
    Column[] identities = rows.columns(identity);
    long rowsBelow = below.rowCount();
    long more = 0;
    for (int row = 0; row < rows.size(); row++) {
      requireCountable(rowsBelow + more, rows.weight(row));
      more += rows.weight(row);
    }
    int repeated = added.addAll(rows);
    for (int row = 0; storedCopies != null && row < rows.size(); row++) {
      if (row == repeated
          || rows.weight(row) > 1
          || copiesLeft(identities, row, storedCopies) > 0) {
        throw violations.duplicate(identities, row);
      }
    }
    if (equalKeys != null) {
      equalKeys.add(identities, rows.size());
      equalKeys.requireAbsent(identities, rows.size(), below, removed);
    }
    countKeys(rows, 1);
  }

  /**
   * Removes rows, as far as they are there. Where there is a key, only its columns count, but the
   * others must be right if rows are ever looked up by them.
   *
   * @return how many rows went
   */
  public long delete(Batch rows) {
    return remove(rows, below.copies(rows));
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
    if (!isKeyed() || !sameKeys(old.select(identity), rows.select(identity))) {
      return false;
    }
    deleteFound(old);
    add(rows, null);
    return true;
  }

  private static boolean sameKeys(Batch a, Batch b) {
    return IntStream.range(0, a.size()).allMatch(row -> Picks.same(a, b, row));
  }

  /** Removes rows that a scan of this transaction has found. */
  public void deleteFound(Batch rows) {
    remove(rows, null);
  }

  public void truncate() {
    truncated = true;
    below = ScannedRows.none(layout);
    ownKeys.clear();
    added = new RowSet(layout.types(), identity);
    removed = new RowSet(layout.types(), identity);
    equalKeys = EqualKeys.ifNeeded(table);
  }

  private long remove(Batch rows, long @Nullable [] storedCopies) {
    Column[] identities = rows.columns(identity);
    long[] gone = new long[rows.size()];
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
      gone[row] = own + rest;
    }
    Batch taken = new Batch(rows.columns(), gone, rows.size());
    countKeys(taken, -1);
    return Picks.copies(taken);
  }

  private long copiesLeft(Column[] identities, int row, long[] storedCopies) {
    return storedCopies[row] == 0 ? 0 : storedCopies[row] - removed.copies(identities, row);
  }

  @Override
  public long rowCount() {
    return below.rowCount() - removed.allCopies() + added.allCopies();
  }

  @Override
  public long[] copies(Batch rows) {
    long[] copies = below.copies(rows);
    Column[] identities = rows.columns(identity);
    Arrays.setAll(
        copies, row -> copiesLeft(identities, row, copies) + added.copies(identities, row));
    return copies;
  }

  @Override
  public long[] count(List<Integer> columnIds, Batch keys, Runnable checkIn) {
    long[] counts = below.count(columnIds, keys, checkIn);
    if (!isEmpty()) {
      long[] own = ownKeys(columnIds).of(keys);
      Arrays.setAll(counts, row -> counts[row] + own[row]);
    }
    return counts;
  }

  private KeyCounts ownKeys(List<Integer> columnIds) {
    return ownKeys.computeIfAbsent(
        columnIds,
        ids -> {
          KeyCounts counts = KeyCounts.of(layout, ids);
          added.send(layout.positions(ids), 1, keys -> counts.add(keys, 1));
          removed.send(layout.positions(ids), 1, keys -> counts.add(keys, -1));
          return counts;
        });
  }

  private void countKeys(Batch rows, int sign) {
    ownKeys.forEach((ids, counts) -> counts.add(rows.select(layout.positions(ids)), sign));
  }

  @Override
  public void scan(Selection selection, BatchSink sink) {
    if (removed.isEmpty()) {
      below.scan(selection, sink);
    } else {
      RemainingRows remaining =
          new RemainingRows(layout, selection, identitySelection.columnIds(), removed, sink);
      below.scan(remaining.selection(), remaining);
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

  /** Fails if a row that this transaction removes has changed between two versions. */
  void checkRemovals(TableVersion stored, TableVersion latest) {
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
  void checkNewKeys(StoredRows stored, TableVersion latest) {
    for (Constraint.Key key : table.constraints(Constraint.Key.class)) {
      if (key.primary() && equalKeys == null) {
        added.sendAll(rows -> requireFree(rows, latest));
      } else {
        List<Integer> ids = table.columns(key.columns()).stream().map(Attribute::id).toList();
        stored
            .changesTo(ownKeys(ids), ids, latest)
            .sendPositive(
                keys -> {
                  throw LostRace.causing(violations.duplicate(key, keys.columns(), 0));
                });
      }
    }
  }

  private void requireFree(Batch rows, TableVersion latest) {
    Column[] keys = rows.columns(identity);
    long[] copies = latest.count(rows);
    for (int row = 0; row < rows.size(); row++) {
      if (copies[row] > 0 && !removed.contains(keys, row)) {
        throw LostRace.causing(violations.duplicate(keys, row));
      }
    }
  }

  /** Fails if the table would hold more rows than the store can count. */
  void requireCountable(long rowsBelow, long moreRows) {
    if (rowsBelow - removed.allCopies() > Long.MAX_VALUE - added.allCopies() - moreRows) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("table \"" + table.name() + "\" would hold more than " + Long.MAX_VALUE + " rows")
          .hint("Check that each join of the query has a condition.");
    }
  }

  void apply(Changeset changes) {
    if (truncated) {
      changes.apply(new Edit.Truncate(table.id()));
    }
    removed.send(allColumns, -1, rows -> changes.apply(new Edit.Rows(table.id(), rows)));
    boolean appends = appendsTo(changes);
    added.sendAll(
        rows ->
            changes.apply(
                appends ? Edit.append(table.id(), rows) : new Edit.Rows(table.id(), rows)));
  }

  /**
   * Whether the added rows are known to be new, and are enough to be worth a run of the key index
   * to themselves.
   */
  private boolean appendsTo(Changeset changes) {
    if (added.size() < Batch.TARGET_ROWS) {
      return false;
    }
    long storedRows = requireNonNull(changes.table(table.id())).rowCount();
    return isKeyed() ? added.size() >= storedRows / 4 : storedRows == 0;
  }

  boolean isEmpty() {
    return !truncated && added.isEmpty() && removed.isEmpty();
  }

  long bytes() {
    long bytes = added.bytes() + removed.bytes();
    for (KeyCounts counts : ownKeys.values()) {
      bytes += counts.bytes();
    }
    return bytes;
  }

  private boolean isKeyed() {
    return !layout.key().isEmpty();
  }
}
