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
  private final LongSupplier newSerials;
  private final Consumer<FiledTable> onRelease;
  private final Set<Long> serials = ConcurrentHashMap.newKeySet();
  private final long recentKeys;
  private final Table table;
  private @Nullable TableImage image;
  private volatile boolean isReleased;

  /** The last argument hears when the files are the store's, or gone. */
  FiledTable(
      Layout layout,
      ChunkLimits limits,
      NumberedFiles directory,
      LongSupplier newSerials,
      Consumer<FiledTable> onRelease) {
    this.directory = directory;
    this.files = new ChunkFiles(directory);
    this.newSerials = newSerials;
    this.onRelease = onRelease;
    this.recentKeys = limits.recentKeys() / SHARE_OF_RECENT_KEYS;
    this.table = Table.create(layout, limits, this);
  }

  @Override
  public void apply(Edit.Rows rows) {
    if (image != null) {
      throw new IllegalStateException("the staged table is finished");
    }
    requireFiles();
    table.check(rows);
    table.apply(rows);
    if (table.recentKeys() > recentKeys) {
      table.sealIndex();
    }
  }

  @Override
  public TableVersion version() {
    return table.version();
  }

  @Override
  public synchronized void finish() {
    requireFiles();
    table.settle();
    onDisk(
        () -> {
          TableImage saved = table.version().save(files);
          Disk.syncDirectory(directory.directory());
          image = saved;
        });
  }

  @Override
  public synchronized void close() {
    if (!isReleased) {
      isReleased = true;
      onRelease.accept(this);
      onDisk(() -> directory.deleteIf(this::owns));
    }
  }

  @Override
  public long nextSerial() {
    long serial = newSerials.getAsLong();
    serials.add(serial);
    return serial;
  }

  @Override
  public synchronized void sealed(Chunk chunk) {
    requireFiles();
    onDisk(() -> files.save(chunk, chunk.size()));
  }

  /** Ends its use of the folder, and leaves its files for the next start to delete. */
  synchronized void abandon() {
    isReleased = true;
  }

  boolean owns(long serial) {
    return serials.contains(serial);
  }

  /** Hands its files over to the open commit. */
  synchronized TableImage take() {
    if (image == null || isReleased) {
      throw new IllegalStateException("the staged table is not finished, or is used up");
    }
    isReleased = true;
    onRelease.accept(this);
    return image;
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
