package io.serai.storage.table;

import static io.serai.storage.table.KeyIndex.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Shape;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies a batch of rows to a table. Each row's fate is decided in order, through the index, but
 * new rows are only queued, and then copied a column at a time.
 */
final class RowEditor {
  private static final Column[] NO_COLUMNS = {};

  private final Shape shape;
  private final KeyHasher hasher;
  private final RowStore rows;
  private final RowIndex index;
  private final KeyIndex recent;
  private final @Nullable InheritedFinder inherited;
  private final Table table;
  private final KeyMatcher matcher;
  private final Prefetcher prefetcher;
  private final LongPredicate hasSoughtKey = this::hasSoughtKey;
  private final LongPredicate isLiveWithSoughtKey = this::isLiveWithSoughtKey;
  private final Column copies = new Column(Type.BIGINT);
  private final Column ages = new Column(Type.BIGINT);

  private @Nullable RunFinder runs;
  private @Nullable Reload reload;
  private Column[] source = NO_COLUMNS;
  private Column[] key = NO_COLUMNS;
  private long[] hashes = {};
  private int[] queue = {};
  private int queued;
  private int soughtRow;

  /** Where the row that {@link #find} last looked at lies. */
  private @Nullable Chunk foundChunk;

  private int foundOffset;

  RowEditor(
      KeyHasher hasher,
      RowStore rows,
      RowIndex index,
      @Nullable InheritedRows inherited,
      Table table) {
    this.shape = rows.shape();
    this.hasher = hasher;
    this.rows = rows;
    this.index = index;
    this.recent = index.recent();
    this.inherited = inherited == null ? null : new InheritedFinder(inherited, rows, shape);
    this.table = table;
    this.matcher = new KeyMatcher(shape);
    this.prefetcher = new Prefetcher(recent, shape);
  }

  void apply(Batch batch, BitSet unchanged, @Nullable Reload reload) {
    this.reload = reload;
    if (unchanged.isEmpty()) {
      applyComplete(batch);
    } else {
      applyIncomplete(batch, unchanged);
    }
    release();
  }

  /**
   * Adds rows whose keys are known to be new.
   *
   * @param indexes false if the caller will seal the index before it is next searched
   */
  void append(Batch batch, boolean indexes) {
    bind(batch);
    if (indexes) {
      hasher.ofRows(key, batch.size(), hashes);
    }
    for (int row = 0; row < batch.size(); row++) {
      long id = enqueue(row, batch.weight(row), NONE);
      if (indexes) {
        recent.add(hashes[row], id);
      }
    }
    flush();
    release();
  }

  /** See {@link io.serai.core.table.Edit.Move}. */
  void move(Batch batch) {
    bind(batch);
    hasher.ofRows(key, batch.size(), hashes);
    for (int row = 0; row < batch.size(); row++) {
      long id = find(row);
      if (id != NONE && foundChunk != null) {
        recount(row, 0, id, foundChunk, foundOffset);
      }
    }
    flush();
    release();
  }

  /** The batch was only lent, and the chunk may be compacted away. */
  private void release() {
    source = NO_COLUMNS;
    key = NO_COLUMNS;
    foundChunk = null;
    this.reload = null;
  }

  private void applyComplete(Batch batch) {
    bind(batch);
    hasher.ofRows(key, batch.size(), hashes);
    for (int from = 0; from < batch.size(); from += Prefetcher.GROUP_ROWS) {
      int to = Math.min(batch.size(), from + Prefetcher.GROUP_ROWS);
      if (to - from > 1) {
        prefetcher.fetchRows(rows, hashes, from, to);
        if (!index.runs().isEmpty()) {
          prefetcher.fetchRows(rows, runs(), key, hashes, from, to);
        }
        if (inherited != null) {
          inherited.prefetch(hashes, from, to);
        }
      }
      for (int row = from; row < to; row++) {
        applyRow(row, batch.weight(row));
      }
    }
    flush();
  }

  /** Goes a row at a time, since a cell that is not given may come from the row just before. */
  private void applyIncomplete(Batch batch, BitSet unchanged) {
    Batch single = Batch.of(shape.layout().types());
    single.append(batch, 0, 0);
    bind(single);
    long removed = NONE;
    for (int row = 0; row < batch.size(); row++) {
      long weight = batch.weight(row);
      // Even a part of the key may be missing, so the key is completed first.
      complete(single, batch, row, unchanged, removed);
      long found = find(0);
      if (weight < 0 && found == NONE && inherited != null) {
        found = inherited.find(hashes[0], key, 0, null);
      }
      if (weight > 0 && found != NONE && !shape.isBag()) {
        complete(single, batch, row, unchanged, found);
      }
      applyRow(0, weight);
      flush();
      if (weight != 0) {
        removed = weight < 0 ? found : NONE;
      }
    }
  }

  /** Copies a row, with the cells that it lacks taken from a stored one, or NULL without one. */
  private void complete(Batch single, Batch batch, int row, BitSet unchanged, long donor) {
    single.clear();
    for (int i = 0; i < shape.width(); i++) {
      if (!unchanged.get(row * shape.width() + i)) {
        single.column(i).append(batch.column(i), row);
      } else if (donor == NONE) {
        single.column(i).appendNull();
      } else {
        Chunk chunk = rows.chunks().holding(donor);
        chunk.cells(shape.fields()[i]).appendTo(single.column(i), chunk.rowsBefore(donor));
      }
    }
    hashes[0] = hasher.ofRow(key, 0);
  }

  private void bind(Batch batch) {
    int size = batch.size();
    if (hashes.length < size || hashes.length > Math.max(size, 8 * Batch.TARGET_ROWS)) {
      hashes = new long[size];
      queue = new int[size];
    }
    source = batch.columns();
    key = batch.columns(shape.key());
    if (shape.isBag()) {
      copies.reset(size);
      ages.reset(size);
      source = Arrays.copyOf(source, shape.fields().length);
      source[shape.width()] = copies;
      source[shape.width() + 1] = ages;
    }
  }

  private void applyRow(int row, long weight) {
    if (inherited != null && weight < 0) {
      removeAnywhere(inherited, row, weight);
    } else if (inherited != null && reload != null) {
      applyIndexed(row, confirmInherited(inherited, reload, row, weight));
    } else {
      applyIndexed(row, weight);
    }
  }

  /** Takes copies from the indexed row first, and the rest from equal inherited rows. */
  private void removeAnywhere(InheritedFinder finder, int row, long weight) {
    long id;
    while (reload != null && (id = finder.find(hashes[row], key, row, reload)) != NONE) {
      table.remove(Table.NO_HASH, id);
    }
    id = find(row);
    Chunk chunk = foundChunk;
    long balance = weight;
    if (id != NONE && chunk != null) {
      balance += isStale(id) ? 0 : shape.copies(chunk, foundOffset);
      recount(row, weight, id, chunk, foundOffset);
    }
    while (balance < 0 && (id = finder.find(hashes[row], key, row, null)) != NONE) {
      balance += copiesOf(id);
      replaceInherited(row, id, balance);
    }
  }

  /** Lets stale inherited rows stand for the given copies, and returns how many are left. */
  private long confirmInherited(InheritedFinder finder, Reload within, int row, long weight) {
    long left = weight;
    long id;
    while (left > 0 && (id = finder.find(hashes[row], key, row, within)) != NONE) {
      if (copiesOf(id) <= left) {
        within.confirm(id);
        left -= copiesOf(id);
      } else if (find(row) == NONE) {
        replaceInherited(row, id, left);
        left = 0;
      } else {
        break;
      }
    }
    return left;
  }

  /** Removes an inherited row. Any copies that remain go to the index, which has no equal row. */
  private void replaceInherited(int row, long id, long count) {
    Chunk chunk = rows.chunks().holding(id);
    int offset = chunk.rowsBefore(id);
    table.remove(Table.NO_HASH, id, chunk, offset);
    if (count > 0) {
      recent.add(hashes[row], enqueue(row, count, shape.origin(chunk, offset)));
    }
  }

  private long copiesOf(long id) {
    Chunk chunk = rows.chunks().holding(id);
    return shape.copies(chunk, chunk.rowsBefore(id));
  }

  private boolean isStale(long id) {
    return reload != null && reload.isStale(id);
  }

  private void applyIndexed(int row, long weight) {
    if (weight == 0) {
      return;
    }
    long id = find(row);
    Chunk chunk = foundChunk;
    if (id == NONE || chunk == null) {
      if (weight > 0) {
        recent.add(hashes[row], enqueue(row, weight, NONE));
      }
    } else if (shape.isBag()) {
      recount(row, weight, id, chunk, foundOffset);
    } else if (weight < 0) {
      remove(row, id, chunk, foundOffset);
    } else if (reload != null && matcher.hasValues(chunk, foundOffset, source, row)) {
      reload.confirm(id);
    } else {
      table.remove(hashes[row], id, chunk, foundOffset);
      replace(hashes[row], id, enqueue(row, 1, NONE));
    }
  }

  /** Changes the number of copies of a row in a bag. */
  private void recount(int row, long weight, long id, Chunk chunk, int offset) {
    long stored = shape.copies(chunk, offset);
    long count = weight + (isStale(id) ? 0 : stored);
    if (reload != null && count == stored) {
      reload.confirm(id);
    } else if (count <= 0) {
      remove(row, id, chunk, offset);
    } else {
      table.remove(hashes[row], id, chunk, offset);
      replace(hashes[row], id, enqueue(row, count, shape.origin(chunk, offset)));
    }
  }

  private void remove(int row, long id, Chunk chunk, int offset) {
    table.remove(hashes[row], id, chunk, offset);
    if (index.isRecent(id)) {
      recent.remove(hashes[row], id);
    }
  }

  private void replace(long hash, long id, long newId) {
    if (index.isRecent(id)) {
      recent.replace(hash, id, newId);
    } else {
      recent.add(hash, newId);
    }
  }

  /** Returns the new row's id. The count and origin matter only in a bag. */
  private long enqueue(int row, long count, long origin) {
    long id = rows.nextId() + queued;
    queue[queued++] = row;
    if (shape.isBag()) {
      copies.words()[row] = count;
      ages.words()[row] = origin == NONE ? 0 : id - origin;
    }
    table.added(shape.isBag() ? count : 1);
    return id;
  }

  private void flush() {
    rows.append(source, queue, queued);
    queued = 0;
  }

  private long find(int row) {
    soughtRow = row;
    long id = recent.find(hashes[row], hasSoughtKey);
    return id != NONE || index.runs().isEmpty()
        ? id
        : runs().find(hashes[row], key, row, isLiveWithSoughtKey);
  }

  private RunFinder runs() {
    if (runs == null) {
      runs =
          new RunFinder(index, () -> new KeyRun.Sight(shape, hasher, rows.chunks(), Chunk.LATEST));
    }
    return runs;
  }

  private boolean isLiveWithSoughtKey(long id) {
    return rows.chunks().live(id, Chunk.LATEST) != null && hasSoughtKey(id);
  }

  private boolean hasSoughtKey(long id) {
    if (id >= rows.nextId()) {
      flush();
    }
    Chunk chunk = rows.chunks().holding(id);
    foundChunk = chunk;
    foundOffset = chunk.rowsBefore(id);
    return matcher.hasKey(chunk, foundOffset, key, soughtRow);
  }
}
