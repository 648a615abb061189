package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.memory.Longs;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.value.Value;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.ChunkFiles;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table as its one writer sees it. An edit only appends rows and stamps removed ones, so a {@link
 * Version} is a handful of numbers and costs nothing to make. A reshape leaves the chunks as they
 * are, since each knows which columns it holds.
 */
public final class Table {
  public static final long FIRST_ID = 1;

  /** For the removal of a row that no version will seek in the index. */
  static final long NO_HASH = 0;

  /** A slot of two words, in an index that is about half full. */
  public static final int INDEX_BYTES_PER_ROW = 4 * Long.BYTES;

  private final RowStore rows;
  private final boolean isFrozen;
  private final ChunkLimits limits;
  private final Removals removals;
  private final SortedIndexes sorted = new SortedIndexes();
  private Shape shape;
  private KeyHasher hasher;
  private Sampler sampler;
  private RowIndex index;
  private RisingKeys risingKeys;

  /** Whether the last rows are in no part of the index, until it is sealed. */
  private boolean endsUnindexed;

  /** Whether the writer has searched the index since it was sealed. */
  private boolean isSought;

  private @Nullable InheritedRows inherited;
  private @Nullable RowEditor editor;

  /** The stamp of the next version, and so of the removals before it. */
  private long stamp = 1;

  /** No version holds a row with this id or a higher one. */
  private long firstUnseenId = FIRST_ID;

  private long storedRows;
  private long inheritedRows;
  private long copies;
  private @Nullable Reload reload;
  private @Nullable Version current;

  private Table(RowStore rows, boolean isFrozen, long firstIndexedId) {
    this.rows = rows;
    this.isFrozen = isFrozen;
    this.shape = rows.shape();
    this.hasher = new KeyHasher(shape);
    this.sampler = new Sampler(shape);
    this.limits = rows.limits();
    this.removals = new Removals(limits.memory());
    this.index = RowIndex.from(firstIndexedId, shape, limits, new KeyIndex(Longs::onHeap));
    this.risingKeys = new RisingKeys(shape, rows.chunks().all().isEmpty());
  }

  public static Table create(Layout layout, ChunkLimits limits, ChunkKeeper keeper) {
    return new Table(
        new RowStore(Shape.of(layout), limits, keeper, List.of(), FIRST_ID), false, FIRST_ID);
  }

  /** Maps a checkpoint's chunks. Their keys are indexed when they are first sought. */
  public static Table load(
      TableImage image, ChunkFiles.Loader files, ChunkLimits limits, ChunkKeeper keeper)
      throws IOException {
    boolean isFrozen = image.frozenRows() != TableImage.EDITABLE;
    List<Chunk> chunks = new ArrayList<>();
    long firstId = FIRST_ID;
    for (TableImage.Part part : image.chunks()) {
      chunks.add(
          isFrozen
              ? files.loadFrozen(part.serial(), part.rows(), part.removed(), firstId)
              : files.load(part.serial(), part.rows(), part.removed(), limits.memory()));
      firstId += part.rows();
    }
    RowStore rows = new RowStore(image.shape(), limits, keeper, chunks, image.nextId());
    if (isFrozen) {
      return frozen(rows, image.frozenRows());
    }
    Table table = new Table(rows, false, image.firstIndexedId());
    table.countLoaded();
    return table;
  }

  /** Whether it has never had a row, and stores its columns as a newly built table does. */
  public boolean canAdopt(Table built) {
    Field[] fields = shape.fields();
    return !isFrozen
        && reload == null
        && rows.nextId() == FIRST_ID
        && layout().equals(built.layout())
        && shape.nextSlot() == fields.length
        && IntStream.range(0, fields.length).allMatch(i -> fields[i].slot() == i);
  }

  /** Takes the saved chunks of that table. To its own versions, they are added rows. */
  public void adopt(Table built, TableImage image, ChunkFiles.Loader files) throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    for (TableImage.Part part : image.chunks()) {
      chunks.add(files.load(part.serial(), part.rows(), part.removed(), limits.memory()));
    }
    rows.adopt(chunks, image.nextId());
    storedRows = built.storedRows;
    copies = built.copies;
    risingKeys = built.risingKeys;
    sealIndex();
  }

  public Layout layout() {
    return shape.layout();
  }

  public boolean isFrozen() {
    return isFrozen;
  }

  /** Throws if the edit cannot be applied, while nothing has been written yet. */
  public void check(Edit edit) {
    if (edit instanceof Edit.Freeze freeze) {
      shape.projected(freeze.columnIds());
    } else if (isFrozen) {
      throw new IllegalStateException("table " + edit.table() + " is frozen");
    }
    if (edit instanceof Edit.Reshape reshape) {
      shape.reshaped(reshape.layout(), reshape.fill(), 0);
    }
    if (edit instanceof Edit.Rows given) {
      RowsCheck.require(given, shape, copies);
    }
    if (edit instanceof Edit.EndReload && reload == null) {
      throw new IllegalStateException("table " + edit.table() + " is not being reloaded");
    }
  }

  /** Applies any edit but one that is for {@link #freeze}. */
  public void apply(Edit edit) {
    Reload ending = reload;
    if (edit instanceof Edit.Rows given) {
      applyRows(given.rows(), given.unchanged(), given.areNew());
      return;
    }
    indexAppended();
    if (edit instanceof Edit.Move given) {
      editor().move(given.rows());
    } else if (edit instanceof Edit.Reshape given) {
      reshape(given.layout(), given.fill());
    } else if (edit instanceof Edit.Truncate) {
      truncate();
    } else if (edit instanceof Edit.BeginReload) {
      reload = new Reload(rows.nextId());
    } else if (ending != null) {
      removeStale(ending);
      reload = null;
    }
  }

  /** How many rows are indexed on the heap, outside the runs. */
  public long recentKeys() {
    return index.recent().size();
  }

  /** Hands those over to a run, which takes less memory, and none until it is searched. */
  public void sealIndex() {
    seal(null);
  }

  /** The same, but a writer that seeks keys does not wait for the run, which another can build. */
  public IndexHandover handOverIndex() {
    seal(isSought && !endsUnindexed ? new KeyRun.Sight(shape, hasher, rows.chunks(), stamp) : null);
    return index.handover();
  }

  /** The heap that the chunk for new rows takes, with its room for more. */
  public long openChunkBytes() {
    return rows.tailBytes();
  }

  /** Moves that chunk off the heap. Later rows go to another. */
  public void endOpenChunk() {
    rows.evictTail();
  }

  /** A table that reads some columns of the rows as they are now, from the same chunks. */
  public Table freeze(List<Integer> columnIds) {
    return frozen(rows.frozen(shape.projected(columnIds), version().stamp()), copies);
  }

  /**
   * Lets go of the files that a scrub has replaced, which then stay mapped for older versions only.
   *
   * @return whether there were any
   */
  public boolean adoptScrubbedFiles() {
    boolean adopted = rows.adoptScrubbedFiles();
    if (adopted) {
      if (inherited != null && inherited.chainsIfBuilt() == null) {
        inherit();
      }
      current = null;
    }
    return adopted;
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
    if (isFrozen) {
      return;
    }
    ChunkList before = rows.chunks();
    rows.compact();
    if (rows.chunks() != before) {
      current = null;
    }
    if (inherited != null && inheritedRows == 0) {
      inherited = null;
      editor = null;
    }
  }

  /** The rows as they are now: the same object until they change. */
  public Version version() {
    indexAppended();
    if (current == null) {
      firstUnseenId = rows.nextId();
      Version.Parts parts =
          new Version.Parts(shape, isFrozen, hasher, index, inherited, removals, sampler, sorted);
      current =
          new Version(
              parts, rows.chunks(), firstUnseenId, stamp++, removals.end(), storedRows, copies);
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
    inheritedRows -= id < index.firstId() ? 1 : 0;
    copies -= shape.copies(chunk, offset);
    rows.remove(chunk, offset, stamp);
    current = null;
  }

  void remove(long hash, long id) {
    Chunk chunk = rows.chunks().holding(id);
    remove(hash, id, chunk, chunk.rowsBefore(id));
  }

  private static Table frozen(RowStore rows, long copies) {
    Table table = new Table(rows, true, rows.nextId());
    table.storedRows = rows.chunks().all().stream().mapToLong(Chunk::liveRows).sum();
    table.inheritedRows = table.storedRows;
    table.copies = copies;
    table.inherit();
    return table;
  }

  private RowEditor editor() {
    if (editor == null) {
      editor = new RowEditor(hasher, rows, index, inherited, this);
    }
    return editor;
  }

  private void applyRows(Batch batch, BitSet unchanged, boolean areNew) {
    boolean rises = false;
    if (unchanged.isEmpty()) {
      rises = risingKeys.areAllNew(batch, batch.columns(shape.key()));
    } else {
      risingKeys.forget();
    }
    if (rises || (areNew && (reload == null || reload.firstNewId() == FIRST_ID))) {
      endsUnindexed |= recentKeys() == 0 && batch.size() >= limits.fewRows() / 2;
      editor().append(batch, !endsUnindexed);
    } else {
      indexAppended();
      isSought = true;
      editor().apply(batch, unchanged, reload);
    }
  }

  private void seal(KeyRun.@Nullable Sight forHandover) {
    index = index.sealed(rows, forHandover);
    endsUnindexed = false;
    isSought = false;
    editor = null;
    current = null;
  }

  private void indexAppended() {
    if (endsUnindexed) {
      sealIndex();
    }
  }

  private void truncate() {
    index.end(removals);
    visitLive(rows.nextId(), (id, chunk, offset) -> remove(NO_HASH, id, chunk, offset));
    rows.emptied();
    startIndex(FIRST_ID, Longs::onHeap);
  }

  private void reshape(Layout layout, Map<Integer, Value> fill) {
    if (layout.equals(layout())) {
      return;
    }
    Shape next = rows.nextShape(layout, fill);
    if (layout.key().equals(layout().key())
        && (!next.isBag() || layout.columnIds().containsAll(layout().columnIds()))) {
      take(next);
    } else if (next.isBag()) {
      index.end(removals);
      take(next);
      startIndex(rows.nextId(), Longs::onHeap);
      inherit();
    } else {
      rekey(next);
    }
  }

  private void take(Shape next) {
    rows.reshape(next);
    shape = next;
    hasher = new KeyHasher(next);
    sampler = sampler.reshaped(next);
    if (next.isBag()) {
      risingKeys = new RisingKeys(next, storedRows == 0);
    }
    editor = null;
    current = null;
  }

  /** Starts an empty index, for all rows or for new ones only. */
  private void startIndex(long firstId, IntFunction<Longs> memory) {
    index = RowIndex.from(firstId, shape, limits, new KeyIndex(memory));
    risingKeys = new RisingKeys(shape, storedRows == 0);
    editor = null;
    current = null;
    inherited = null;
    inheritedRows = firstId == FIRST_ID ? 0 : storedRows;
  }

  /** Notes the rows that the index lacks. Later removals get a later stamp. */
  private void inherit() {
    inherited =
        inheritedRows == 0
            ? null
            : new InheritedRows(shape, rows.chunks(), index.firstId(), stamp++, limits.memory());
    editor = null;
  }

  /** Indexes all rows by a new key. A row with several copies is removed, and put back once. */
  private void rekey(Shape next) {
    index.end(removals);
    LongArrayList repeated = new LongArrayList();
    if (copies > storedRows) {
      visitLive(
          rows.nextId(),
          (id, chunk, offset) -> {
            if (shape.copies(chunk, offset) > 1) {
              repeated.add(id);
            }
          });
    }
    repeated.forEach((long id) -> remove(NO_HASH, id));
    take(next);
    startIndex(FIRST_ID, limits.memory()::longs);
    new Rekeying(hasher, rows, index.recent(), this, reload).run();
    RowSender once =
        new RowSender(
            shape,
            shape.fields(),
            repeated.size(),
            batch -> applyRows(batch, new BitSet(0), false));
    for (long id : repeated) {
      if (reload == null || !reload.isStale(id)) {
        Chunk chunk = rows.chunks().holding(id);
        once.add(chunk, chunk.rowsBefore(id), 1);
      }
    }
    once.flush();
  }

  private void removeStale(Reload ending) {
    index
        .recent()
        .sweep(
            (hash, id) -> {
              boolean gone = ending.isStale(id);
              if (gone) {
                remove(hash, id);
              }
              return gone;
            });
    long endOfRuns = Math.min(index.firstRecentId(), ending.firstNewId());
    for (Chunk chunk : rows.chunks().between(FIRST_ID, endOfRuns)) {
      hasher.hashAll(
          chunk,
          0,
          chunk.rowsBefore(endOfRuns),
          Chunk.LATEST,
          (keys, hashes) -> {
            for (int row = 0; row < keys.size(); row++) {
              if (ending.isStale(keys.weight(row))) {
                remove(hashes[row], keys.weight(row));
              }
            }
          });
    }
  }

  private interface RowVisitor {
    void visit(long id, Chunk chunk, int offset);
  }

  private void visitLive(long idLimit, RowVisitor visitor) {
    for (Chunk chunk : rows.chunks().all()) {
      for (int offset = 0, end = chunk.rowsBefore(idLimit); offset < end; offset++) {
        if (chunk.isLive(offset, Chunk.LATEST)) {
          visitor.visit(chunk.id(offset), chunk, offset);
        }
      }
    }
  }

  private void countLoaded() {
    storedRows = rows.chunks().all().stream().mapToLong(Chunk::liveRows).sum();
    visitLive(index.firstId(), (id, chunk, offset) -> inheritedRows++);
    if (shape.isBag()) {
      visitLive(rows.nextId(), (id, chunk, offset) -> copies += shape.copies(chunk, offset));
    } else {
      copies = storedRows;
    }
    sealIndex();
    inherit();
  }
}
