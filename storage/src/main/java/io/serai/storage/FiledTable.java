package io.serai.storage;

import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.ChunkFiles;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.NumberedFiles;
import io.serai.storage.table.ChunkKeeper;
import io.serai.storage.table.ChunkLimits;
import io.serai.storage.table.Table;
import io.serai.storage.table.TableImage;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A staged table whose files lie among the store's, where no checkpoint deletes them. */
final class FiledTable implements StagedTable, ChunkKeeper {
  /** Several are built at once, beside the store's own tables. */
  private static final int SHARE_OF_RECENT_KEYS = 4;

  private final NumberedFiles directory;
  private final ChunkFiles files;
  private final OpenChunks<FiledTable> openChunks;
  private final LongSupplier newSerials;
  private final Consumer<FiledTable> onRelease;
  private final Set<Long> serials = ConcurrentHashMap.newKeySet();
  private final long recentKeys;

  /** Guards what follows, since the writer of another staged table may end this one's chunk. */
  private final Object lock = new Object();

  private final Table table;
  private @Nullable TableImage image;
  private boolean isReleased;

  /** The last argument hears when the files are the store's, or gone. */
  FiledTable(
      Layout layout,
      ChunkLimits limits,
      OpenChunks<FiledTable> openChunks,
      NumberedFiles directory,
      LongSupplier newSerials,
      Consumer<FiledTable> onRelease) {
    this.directory = directory;
    this.files = new ChunkFiles(directory);
    this.openChunks = openChunks;
    this.newSerials = newSerials;
    this.onRelease = onRelease;
    this.recentKeys = limits.recentKeys() / SHARE_OF_RECENT_KEYS;
    this.table = Table.create(layout, limits, this);
  }

  @Override
  public void apply(Edit.Rows rows) {
    List<FiledTable> idlest;
    synchronized (lock) {
      if (image != null) {
        throw new IllegalStateException("the staged table is finished");
      }
      requireFiles();
      table.check(rows);
      table.apply(rows);
      if (table.recentKeys() > recentKeys) {
        table.sealIndex();
      }
      idlest =
          openChunks.written(
              this, table.openChunkBytes() + table.recentKeys() * Table.INDEX_BYTES_PER_ROW);
    }
    // Outside the lock, so that no thread holds two.
    idlest.forEach(FiledTable::leaveHeap);
  }

  @Override
  public TableVersion version() {
    synchronized (lock) {
      return table.version();
    }
  }

  @Override
  public void finish() {
    synchronized (lock) {
      requireFiles();
      table.settle();
      onDisk(
          () -> {
            TableImage saved = table.version().save(files);
            Disk.syncDirectory(directory.directory());
            image = saved;
          });
    }
  }

  @Override
  public void close() {
    synchronized (lock) {
      if (!isReleased) {
        release();
        onDisk(() -> directory.deleteIf(this::owns));
      }
    }
  }

  @Override
  public long nextSerial() {
    long serial = newSerials.getAsLong();
    serials.add(serial);
    return serial;
  }

  @Override
  public void sealed(Chunk chunk) {
    onDisk(() -> files.save(chunk, chunk.size()));
  }

  /** Ends its use of the folder, and leaves its files for the next start to delete. */
  void abandon() {
    synchronized (lock) {
      isReleased = true;
    }
  }

  boolean owns(long serial) {
    return serials.contains(serial);
  }

  /** Only to be read, and only once it is finished. */
  Table table() {
    return table;
  }

  /** Hands its files over to the open commit. */
  TableImage take() {
    synchronized (lock) {
      if (image == null || isReleased) {
        throw new IllegalStateException("the staged table is not finished, or is used up");
      }
      release();
      return image;
    }
  }

  private void leaveHeap() {
    synchronized (lock) {
      if (!isReleased) {
        table.endOpenChunk();
        table.sealIndex();
      }
    }
  }

  private void release() {
    isReleased = true;
    openChunks.forget(this);
    onRelease.accept(this);
  }

  private void requireFiles() {
    if (isReleased) {
      throw SqlState.ADMIN_SHUTDOWN
          .error("the new table was given up, or its warehouse is closed")
          .hint("Run the statement again.");
    }
  }

  private static void onDisk(Health.Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw Disk.failure("write a new table", e);
    }
  }
}
