package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.Hashes;
import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.ChunkFiles;
import io.serai.storage.chunk.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as its one writer sees it. An edit only appends rows and stamps removed ones, so a {@link
 * Version} is a handful of numbers and costs nothing to make.
 */
public final class Table {
  private static final long FIRST_ID = 1;

  /** A slot of two words, in an index that is about half full. */
  private static final int INDEX_BYTES_PER_ROW = 4 * Long.BYTES;

  private final Shape shape;
  private final RowStore rows;
  private final KeyIndex index = new KeyIndex();
  private final Removals removals = new Removals();
  private final Version.Shared shared;
  private final RowEditor editor;

  /** The stamp of the next version, and so of the removals before it. */
  private long stamp = 1;

  /** No version holds a row with this id or a higher one. */
  private long firstUnseenId = FIRST_ID;

  private long storedRows;
  private long copies;
  private @Nullable Reload reload;
  private @Nullable Version current;

  public Table(Layout layout, ChunkLimits limits, ChunkKeeper keeper) {
    this(new Shape(layout), limits, keeper, List.of(), FIRST_ID);
  }

  private Table(
      Shape shape, ChunkLimits limits, ChunkKeeper keeper, List<Chunk> chunks, long nextId) {
    this.shape = shape;
    this.rows = new RowStore(shape, limits, keeper, chunks, nextId);
    this.shared =
        new Version.Shared(
            shape, index, removals, new Sampler(shape), new SortedIndexes(shape.layout()));
    this.editor = new RowEditor(shape, rows, index, this);
  }

  /** Maps a checkpoint's chunks, and indexes their keys. */
  public static Table load(
      TableImage image, ChunkFiles files, ChunkLimits limits, ChunkKeeper keeper)
      throws IOException {
    Shape shape = new Shape(image.layout());
    List<Chunk> chunks = new ArrayList<>();
    for (TableImage.Part part : image.chunks()) {
      Chunk chunk = files.load(shape, part.serial(), part.rows());
      part.removed().stream().forEach(offset -> chunk.remove(offset, 1));
      chunks.add(chunk);
    }
    Table table = new Table(shape, limits, keeper, chunks, image.nextId());
    table.index.reserve(chunks.stream().mapToLong(Chunk::liveRows).sum());
    chunks.forEach(table::indexLoaded);
    return table;
  }

  public Layout layout() {
    return shape.layout();
  }

  /** Throws if the edit cannot be applied, while nothing has been written yet. */
  public void check(Edit edit) {
    if (edit instanceof Edit.Rows given && !suits(given.rows())) {
      throw new IllegalArgumentException(
          "table %s holds %s, not %s"
              .formatted(edit.table(), layout().types(), given.rows().types()));
    }
    if (edit instanceof Edit.Rows given && shape.isBag() && mayOverflow(given.rows())) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("a table or view cannot hold more than " + Long.MAX_VALUE + " rows")
          .hint("Look for a join that lacks its condition.");
    }
    if (edit instanceof Edit.EndReload && reload == null) {
      throw new IllegalStateException("table " + edit.table() + " is not being reloaded");
    }
  }

  public void apply(Edit edit) {
    Reload ending = reload;
    if (edit instanceof Edit.Rows given) {
      editor.apply(given.rows(), given.unchanged(), reload);
    } else if (edit instanceof Edit.Truncate) {
      index.sweep(this::removeSwept);
    } else if (edit instanceof Edit.BeginReload) {
      reload = new Reload(rows.nextId());
    } else if (ending != null) {
      index.sweep((hash, id) -> ending.isStale(id) && removeSwept(hash, id));
      reload = null;
    }
  }

  /** Roughly the memory that the rows take if no chunk is saved. Removed ones do not count. */
  public long unsavedBytes() {
    long bytes = storedRows * INDEX_BYTES_PER_ROW;
    for (Chunk chunk : rows.chunks().all()) {
      bytes += chunk.bytes() * chunk.liveRows() / chunk.size();
    }
    return bytes;
  }

  public boolean isReloading() {
    return reload != null;
  }

  /** Ends a commit's work on the table. */
  public void settle() {
    ChunkList before = rows.chunks();
    rows.compact();
    if (rows.chunks() != before) {
      current = null;
    }
  }

  /** The rows as they are now: the same object until they change. */
  public Version version() {
    if (current == null) {
      firstUnseenId = rows.nextId();
      current =
          new Version(
              shared, rows.chunks(), firstUnseenId, stamp++, removals.end(), storedRows, copies);
    }
    return current;
  }

  /** Counts a row that is about to be appended. */
  void added(long rowCopies) {
    storedRows++;
    copies += rowCopies;
    current = null;
  }

  /** Removes a row. This must come before its index entry goes, for the sake of older versions. */
  void remove(long hash, long id, Chunk chunk, int offset) {
    if (id < firstUnseenId) {
      removals.add(hash, id);
    }
    storedRows--;
    copies -= chunk.copies(offset);
    rows.remove(chunk, offset, stamp);
    current = null;
  }

  private boolean removeSwept(long hash, long id) {
    Chunk chunk = rows.chunks().holding(id);
    remove(hash, id, chunk, chunk.rowsBefore(id));
    return true;
  }

  private boolean suits(Batch batch) {
    boolean suits = batch.width() == shape.width();
    for (int i = 0; suits && i < batch.width(); i++) {
      suits = batch.column(i).isVariableWidth() == shape.types().get(i).kind().isVariableWidth();
    }
    return suits;
  }

  private boolean mayOverflow(Batch batch) {
    long room = Long.MAX_VALUE - copies;
    for (int row = 0; row < batch.size() && room >= 0; row++) {
      room -= Math.max(0, batch.weight(row));
    }
    return room < 0;
  }

  private void indexLoaded(Chunk chunk) {
    long[] hashes = new long[Math.min(chunk.liveRows(), Batch.TARGET_ROWS)];
    Prefetcher prefetcher = new Prefetcher(index, shape.key());
    RowSender keys =
        new RowSender(
            shape,
            shape.key(),
            chunk.liveRows(),
            batch -> {
              Hashes.ofRows(batch.columns(), batch.size(), hashes);
              prefetcher.fetchSlots(hashes, 0, batch.size());
              for (int row = 0; row < batch.size(); row++) {
                index.add(hashes[row], batch.weight(row));
              }
            });
    for (int offset = 0; offset < chunk.size(); offset++) {
      if (chunk.isLive(offset, stamp)) {
        added(chunk.copies(offset));
        // Each id travels with its key in the place of a weight.
        keys.add(chunk, offset, chunk.id(offset));
      }
    }
    keys.flush();
  }
}
