package io.serai.storage;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.Outcomes;
import io.serai.core.thread.Threads;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.ChunkFiles;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.Folder;
import io.serai.storage.folder.WorkDirectory;
import io.serai.storage.table.ChunkKeeper;
import io.serai.storage.table.IndexHandover;
import io.serai.storage.table.TableImage;
import io.serai.storage.table.Version;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The background thread that moves data out of memory and out of the log.
 *
 * <p>Full chunks are saved as soon as they are sealed, even within a commit, which is how a commit
 * can be larger than memory. A checkpoint then has only small chunks and the manifest left to
 * write. It reads a snapshot, so it never waits for the writer.
 */
final class Checkpointer implements ChunkKeeper {
  private final Folder folder;
  private final WorkDirectory work;
  private final Limits limits;
  private final Health health;
  private final ChunkFiles files;
  private final Semaphore unsavedBytes;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Threads.named("checkpoint"));

  /** The checkpoint that has been asked for and has not yet taken its snapshot. */
  private @Nullable CountDownLatch waiting;

  private final AtomicLong nextSerial;
  private final AtomicLong checkpoints = new AtomicLong();
  private final AtomicLong compactions = new AtomicLong();

  /** How many of the {@link State#purges} a scrub has seen to. Only the thread uses it. */
  private long scrubbedPurges;

  Checkpointer(Folder folder, WorkDirectory work, Limits limits, Health health, long nextSerial) {
    this.folder = folder;
    this.work = work;
    this.limits = limits;
    this.health = health;
    this.files = new ChunkFiles(folder.chunks(work));
    this.unsavedBytes = new Semaphore(limits.unsavedBytes());
    this.nextSerial = new AtomicLong(nextSerial);
  }

  ChunkFiles files() {
    return files;
  }

  long checkpoints() {
    return checkpoints.get();
  }

  long compactions() {
    return compactions.get();
  }

  /** The serial number that the next chunk will get. */
  long peekSerial() {
    return nextSerial.get();
  }

  @Override
  public long nextSerial() {
    return nextSerial.getAndIncrement();
  }

  @Override
  public void sealed(Chunk chunk) {
    // A small chunk is what is left of heavy updates, and is seldom there for long.
    if (chunk.size() >= limits.chunk().rows() / 4
        || chunk.reservedBytes() >= limits.chunk().bytes() / 4) {
      evict(chunk);
    }
  }

  @Override
  public void compacted(Chunk chunk) {
    compactions.incrementAndGet();
    sealed(chunk);
  }

  @Override
  public void evict(Chunk chunk) {
    int bytes = (int) Math.min(chunk.reservedBytes(), limits.unsavedBytes());
    unsavedBytes.acquireUninterruptibly(bytes);
    thread.execute(
        () -> {
          try {
            health.attempt(() -> files.save(chunk, chunk.size()));
          } finally {
            unsavedBytes.release(bytes);
          }
        });
  }

  /** Completes it in the background, unless the writer does so sooner. */
  void complete(IndexHandover handover) {
    thread.execute(() -> health.attempt(handover::complete));
  }

  /**
   * Asks for a checkpoint of whatever state is the latest when its turn comes.
   *
   * @return opens when it has ended, well or not
   */
  synchronized CountDownLatch request(Supplier<State> latest) {
    if (waiting != null) {
      return waiting;
    }
    CountDownLatch ended = new CountDownLatch(1);
    thread.execute(
        () -> {
          started();
          try {
            health.attempt(() -> write(latest.get()));
          } finally {
            ended.countDown();
          }
        });
    waiting = ended;
    return ended;
  }

  /** Makes a checkpoint, and waits for it. */
  void run(Supplier<State> latest) {
    try {
      Uninterruptibles.awaitUninterruptibly(request(latest));
    } catch (RejectedExecutionException closing) {
      throw health.closed();
    }
    health.check();
  }

  /**
   * Makes a checkpoint, after which no start needs the columns that an earlier state had lost, and
   * takes those out of its files. Each file is a task of its own, so that new chunks do not wait.
   */
  void scrub(State earlier, Supplier<State> latest) {
    run(latest);
    for (ColumnsInUse.Use use : new ColumnsInUse(earlier).all()) {
      perform(() -> files.scrub(use.chunk(), use.slots()));
    }
    perform(
        () -> {
          Disk.syncDirectory(folder.log(work).directory());
          scrubbedPurges = earlier.purges();
          write(latest.get());
        });
  }

  /** Finishes the work that is queued. */
  void close() {
    thread.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
  }

  private void perform(Health.Step step) {
    try {
      Outcomes.await(CompletableFuture.runAsync(() -> health.guard(step), thread));
    } catch (RejectedExecutionException closing) {
      throw health.closed();
    }
  }

  private synchronized void started() {
    waiting = null;
  }

  private void write(State state) throws IOException {
    Map<Long, TableImage> tables = new TreeMap<>();
    for (Map.Entry<Long, Version> table : state.storedTables().entrySet()) {
      tables.put(table.getKey(), table.getValue().save(files));
    }
    Disk.syncDirectory(folder.chunks(work).directory());
    Manifest manifest =
        new Manifest(
            state.timestamp(),
            state.position(),
            state.nextSerial(),
            state.facts(),
            tables,
            state.purges() > scrubbedPurges);
    manifest.write(folder.checkpoint(), work);
    LongSet needed = manifest.chunkSerials();
    files.deleteIf(
        serial ->
            serial < state.nextSerial()
                && !needed.contains(serial)
                && state.staged().stream().noneMatch(table -> table.owns(serial)));
    folder.log(work).deleteIf(segment -> segment < state.position().segment());
    checkpoints.incrementAndGet();
  }
}
