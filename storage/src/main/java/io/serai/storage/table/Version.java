package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.memory.Allowance;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.table.Statistics;
import io.serai.storage.SharedScan;
import io.serai.storage.TableVersion;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.ChunkFiles;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The rows of a table's chunks that have an id below a limit, and no removal up to a stamp. */
public final class Version implements TableVersion {
  private final Parts parts;
  private final ChunkList chunks;
  private final long idLimit;
  private final long stamp;
  private final Removals.Place removalsBefore;
  private final long storedRows;
  private final long rowCount;

  /** This version's rows that the table's index has lost since, as far as a lookup has needed. */
  private @Nullable KeyIndex departed;

  private Removals.Place departedUpTo;
  private volatile @Nullable RunFinder runs;

  /** The runs through which each index has been read. Most versions never are. */
  private volatile Map<SortedIndex, List<SortedRun>> covers = Map.of();

  /** What a version shares with others of its table. */
  record Parts(
      Shape shape,
      boolean isFrozen,
      KeyHasher hasher,
      RowIndex index,
      @Nullable InheritedRows inherited,
      Removals removals,
      Sampler sampler,
      SortedIndexes sorted) {}

  Version(
      Parts parts,
      ChunkList chunks,
      long idLimit,
      long stamp,
      Removals.Place removalsBefore,
      long storedRows,
      long rowCount) {
    this.parts = parts;
    this.chunks = chunks;
    this.idLimit = idLimit;
    this.stamp = stamp;
    this.removalsBefore = removalsBefore;
    this.storedRows = storedRows;
    this.rowCount = rowCount;
    this.departedUpTo = removalsBefore;
  }

  @Override
  public Layout layout() {
    return shape().layout();
  }

  @Override
  public long rowCount() {
    return rowCount;
  }

  @Override
  public long bytes() {
    long bytes = 0;
    for (Chunk chunk : chunks.all()) {
      bytes += chunk.storedBytes();
    }
    return bytes;
  }

  @Override
  public void scan(Selection selection, BatchSink sink) {
    Seek seek = selection.seek();
    if (seek == null) {
      scanChunks(selection, sink);
    } else {
      new IndexRead(this, selection, seek, sink).run(parts.sorted);
    }
  }

  @Override
  public SharedScan share(Selection selection) {
    return new ChunkScan(this, selection);
  }

  @Override
  public void buildIndex(List<IndexKey> keys, Runnable checkIn) {
    parts.sorted.get(shape(), keys).catchUp(this, checkIn);
  }

  @Override
  public void tendIndexes(Collection<List<IndexKey>> declared, Runnable checkIn) {
    if (parts.inherited != null && !parts.isFrozen) {
      parts.inherited.chains(checkIn);
    }
    parts.sorted.tend(this, declared, checkIn);
  }

  @Override
  public long idLimit() {
    return idLimit;
  }

  @Override
  public void scanFrom(long firstId, List<Integer> columnIds, BatchSink sink) {
    RowSender sender = sender(Selection.of(columnIds), storedRows, sink);
    chunks.from(firstId).forEach(chunk -> send(chunk, chunk.rowsBefore(firstId), sender));
    sender.flush();
  }

  @Override
  public long unindexedRows() {
    return parts.index.runs().stream()
        .filter(run -> run.slotsIfBuilt() == null)
        .mapToLong(run -> run.toId() - run.fromId())
        .sum();
  }

  @Override
  public void buildKeyIndex(Runnable checkIn) {
    for (KeyRun run : parts.index.runs()) {
      checkIn.run();
      run.build(new KeyRun.Sight(shape(), parts.hasher, chunks, stamp), parts.index.memory());
    }
  }

  @Override
  public boolean continues(TableVersion older) {
    return older instanceof Version other && other.parts.removals == parts.removals;
  }

  @Override
  public boolean continuesColumn(TableVersion older, int columnId) {
    return continues(older)
        && slotOf(columnId) >= 0
        && slotOf(columnId) == ((Version) older).slotOf(columnId);
  }

  private int slotOf(int columnId) {
    return layout().columnIds().contains(columnId)
        ? shape().fields(List.of(columnId))[0].slot()
        : -1;
  }

  @Override
  public List<ChunkSpace> chunkSpace() {
    List<ChunkSpace> space = new ArrayList<>();
    for (Chunk chunk : chunks.all()) {
      space.add(new ChunkSpace(chunk.serial(), chunk.memoryBytes()));
    }
    return space;
  }

  @Override
  public long keyIndexBytes() {
    return parts.index.bytes();
  }

  @Override
  public long indexBytes(List<IndexKey> keys) {
    return parts.sorted.bytes(keys);
  }

  @Override
  public void changesSince(TableVersion older, Selection selection, BatchSink sink) {
    if (!(older instanceof Version before) || !continues(before) || before.stamp > stamp) {
      throw new IllegalArgumentException("not an older version of the same table");
    }
    if (before != this) {
      new Difference(before, this).send(selection, sink);
    }
  }

  @Override
  public long[] count(Batch rows) {
    if (storedRows == 0) {
      return new long[rows.size()];
    }
    Column[] keys = rows.columns(shape().key());
    Lookup lookup = new Lookup(this, keys);
    Prefetcher prefetcher = new Prefetcher(parts.index.recent(), shape());
    long[] hashes = new long[rows.size()];
    parts.hasher.ofRows(keys, rows.size(), hashes);
    long[] counts = new long[rows.size()];
    for (int row = 0; row < counts.length; row++) {
      if (row % Prefetcher.GROUP_ROWS == 0 && row + 1 < counts.length) {
        int end = Math.min(counts.length, row + Prefetcher.GROUP_ROWS);
        prefetcher.fetchSlots(hashes, row, end);
        if (!parts.index.runs().isEmpty()) {
          prefetcher.fetchSlots(runs(), keys, hashes, row, end);
        }
      }
      counts[row] = lookup.count(row, hashes[row]);
    }
    return counts;
  }

  @Override
  public Statistics statistics() {
    return parts.sampler.statistics(this);
  }

  /** Writes whichever chunks have no file yet, and describes the version in terms of files. */
  public TableImage save(ChunkFiles files) throws IOException {
    List<TableImage.Part> saved = new ArrayList<>();
    for (Chunk chunk : chunks.all()) {
      int rows = rowsOf(chunk);
      files.save(chunk, rows);
      saved.add(new TableImage.Part(chunk.serial(), rows, chunk.removed(rows, stamp)));
    }
    return new TableImage(
        shape(),
        idLimit,
        saved,
        parts.index.firstId(),
        parts.isFrozen ? rowCount : TableImage.EDITABLE);
  }

  /** Tells of each column that the version may read in each of its chunks. */
  public void visitColumns(BiConsumer<Chunk, Field> visitor) {
    for (Chunk chunk : chunks.all()) {
      for (Field field : shape().fields()) {
        visitor.accept(chunk, field);
      }
    }
  }

  Allowance memory() {
    return parts.index.memory();
  }

  KeyHasher hasher() {
    return parts.hasher;
  }

  @Nullable InheritedRows inherited() {
    return parts.inherited;
  }

  long stamp() {
    return stamp;
  }

  Shape shape() {
    return parts.shape;
  }

  ChunkList chunks() {
    return chunks;
  }

  Removals.Place removalsBefore() {
    return removalsBefore;
  }

  /** How many removals the table had listed by this version. */
  long removalCount() {
    return removalsBefore.count();
  }

  /** The number of rows, not counting copies. */
  long storedRows() {
    return storedRows;
  }

  /** How many of a chunk's rows had been appended by this version, removed ones included. */
  int rowsOf(Chunk chunk) {
    return chunk.rowsBefore(idLimit);
  }

  boolean holds(Chunk chunk, int offset) {
    return chunk.isLive(offset, stamp);
  }

  /** Takes the id of any row that the table has ever had. */
  boolean holds(long id) {
    return id < idLimit && chunks.live(id, stamp) != null;
  }

  /** See {@link SortedIndex#cover}. Of two threads' answers, either will do. */
  List<SortedRun> cover(SortedIndex index, Runnable checkIn) {
    List<SortedRun> cover = covers.get(index);
    if (cover == null) {
      cover = index.cover(this, checkIn);
      Map<SortedIndex, List<SortedRun>> more = new HashMap<>(covers);
      more.put(index, cover);
      covers = more;
    }
    return cover;
  }

  /** Lets go of runs that have been merged or dropped. */
  void forgetCovers() {
    covers = Map.of();
  }

  void scanChunks(Selection selection, BatchSink sink) {
    share(selection).send(sink, () -> true);
  }

  RowSender sender(Selection selection, long expectedRows, BatchSink sink) {
    return new RowSender(shape(), shape().fields(selection.columnIds()), expectedRows, sink);
  }

  /** Sends a chunk's rows from an offset on. */
  void send(Chunk chunk, int from, RowSender sender) {
    send(chunk, from, rowsOf(chunk), sender);
  }

  void send(Chunk chunk, int from, int to, RowSender sender) {
    sender.addLive(chunk, from, to, stamp);
  }

  /**
   * The id of this version's row with a key, or {@link KeyIndex#NONE}. The table's index is ahead
   * of this version, but the writer lists each removal before it changes the index. So a row that
   * is not found there, and not among the removals afterwards, does not exist.
   *
   * @param hasKey must refuse the rows that this version lacks
   */
  long find(long hash, Column[] keys, int row, LongPredicate hasKey) {
    long id = parts.index.recent().find(hash, hasKey);
    if (id == KeyIndex.NONE && !parts.index.runs().isEmpty()) {
      id = runs().find(hash, keys, row, hasKey);
    }
    return id != KeyIndex.NONE || parts.index.removalsSeen(parts.removals) == removalsBefore.count()
        ? id
        : departed().find(hash, hasKey);
  }

  /** Of two threads' finders, either will do. */
  private RunFinder runs() {
    RunFinder finder = runs;
    if (finder == null) {
      finder = new RunFinder(parts.index, () -> new KeyRun.Sight(shape(), hasher(), chunks, stamp));
      runs = finder;
    }
    return finder;
  }

  private synchronized KeyIndex departed() {
    KeyIndex index = departed == null ? new KeyIndex(memory()::longs) : departed;
    departed = index;
    long removals = parts.index.removalsSeen(parts.removals);
    if (removals > departedUpTo.count()) {
      departedUpTo =
          departedUpTo.readTo(
              removals,
              (hash, id) -> {
                if (id >= parts.index.firstId() && id < idLimit) {
                  index.add(hash, id);
                }
              });
    }
    return index;
  }
}
