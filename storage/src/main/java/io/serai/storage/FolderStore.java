package io.serai.storage;

import com.google.common.io.Closer;
import io.serai.core.error.Outcomes;
import io.serai.core.memory.Scratch;
import io.serai.core.table.Layout;
import io.serai.core.thread.Threads;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.Folder;
import io.serai.storage.log.LogPosition;
import io.serai.storage.log.LogReader;
import io.serai.storage.log.LogWriter;
import io.serai.storage.table.Table;
import io.serai.storage.table.Version;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A store in a folder: a log of commits, and a checkpoint that names the column chunks of each
 * table. {@code docs/storage.md} describes the files.
 */
public final class FolderStore implements Store {
  private static final long HEALTH_CHECK_MILLIS = 100;

  private final Folder folder;
  private final Limits limits;
  private final Health health;
  private final Checkpointer checkpointer;
  private final WorkingSet working;
  private final LogWriter log;
  private final LogEntries entries;

  /** Closes the log, the checkpointer and the folder, in that order. */
  private final Closer resources;

  private final AtomicLong stagingFiles = new AtomicLong();
  private final Set<FiledTable> staged = ConcurrentHashMap.newKeySet();
  private final OpenChunks<FiledTable> stagedChunks;
  private volatile State latest;

  /** The log's count of written bytes at which the next checkpoint is due. */
  private long checkpointDue;

  private boolean committing;

  /** Held for the whole of a scrub. */
  private final Object scrubbing = new Object();

  /** The step of a scrub that waits for the open commit to finish. */
  private Health.@Nullable Step interlude;

  /** Recovers: loads the checkpoint, then replays the log. A damaged folder is left as it is. */
  private FolderStore(Path path, Limits limits, Closer resources) throws IOException {
    this.limits = limits;
    this.resources = resources;
    stagedChunks = new OpenChunks<>(limits.openBytes());
    folder = resources.register(Folder.open(path));
    resources.register(Scratch.useDirectory(folder.staging().directory())::run);
    health = new Health(folder.path());
    Manifest manifest = Manifest.read(folder.checkpoint());
    LogReader reader = LogReader.verify(folder.log(), manifest.position());
    if (reader.end().equals(LogPosition.START) && !folder.chunks().numbers().isEmpty()) {
      throw Disk.damaged(folder.checkpoint(), "and the log are missing");
    }
    // The log may name any of the files that the checkpoint does not, so none is overwritten.
    long firstSerial =
        folder.chunks().numbers().stream()
            .map(serial -> serial + 1)
            .reduce(manifest.nextSerial(), Math::max);
    checkpointer = new Checkpointer(folder, limits, health, firstSerial);
    resources.register(checkpointer::close);
    working = new WorkingSet(limits, checkpointer);
    working.load(manifest);
    checkpointDue = limits.checkpointBytes() - reader.replay(in -> LogEntries.replay(in, working));
    working.settle(working.timestamp());
    LongSet needed = working.endLoading();
    folder.chunks().deleteIf(serial -> serial < firstSerial && !needed.contains(serial));
    log =
        resources.register(
            new LogWriter(folder.log(), reader.end(), limits.segmentBytes(), limits.recordBytes()));
    entries = new LogEntries(log);
    // An empty commit makes the new epoch durable.
    entries.finish(working.timestamp());
    latest = state();
    if (latest.purges() > 0) {
      scrub();
    }
    checkpointIfDue(false);
  }

  /**
   * Opens the warehouse in a folder, or makes one if the folder is empty or does not exist.
   *
   * @throws io.serai.core.error.SeraiException if the folder is in use, damaged, of a newer format,
   *     or not a warehouse
   */
  public static FolderStore open(Path path) {
    return open(path, Limits.DEFAULT);
  }

  static FolderStore open(Path path, Limits limits) {
    Closer resources = Closer.create();
    try {
      try {
        return new FolderStore(path, limits, resources);
      } catch (IOException | RuntimeException | Error e) {
        try (resources) {
          throw resources.rethrow(e);
        }
      }
    } catch (IOException e) {
      throw Disk.failure("open the warehouse in " + path, e);
    }
  }

  @Override
  public Snapshot snapshot() {
    return new PinnedState(latest);
  }

  @Override
  public synchronized Commit begin() {
    health.check();
    if (committing) {
      throw new IllegalStateException("the commit before has not finished");
    }
    committing = true;
    return new LoggedCommit(working, entries, health, this::publish);
  }

  @Override
  public StagedEdits stage() {
    SpillingEdits plain =
        new SpillingEdits(
            () -> folder.staging().file(stagingFiles.incrementAndGet()), limits.stagedBytes());
    return new LoadingEdits(plain, limits.stagedBytes(), this::isUnused, this::stageTable);
  }

  @Override
  public synchronized StagedTable stageTable(Layout layout) {
    health.check();
    FiledTable table =
        new FiledTable(
            layout,
            limits.chunk(),
            stagedChunks,
            folder.chunks(),
            checkpointer::nextSerial,
            staged::remove);
    staged.add(table);
    return table;
  }

  /**
   * Checkpoints the latest commit and waits for that, so that the next start replays nothing before
   * it. Any thread may call this at any time. Checkpoints also happen by themselves.
   */
  public void checkpoint() {
    checkpointer.run(() -> latest);
  }

  /** How many have been written since the store was opened. */
  public long checkpoints() {
    return checkpointer.checkpoints();
  }

  /** How many chunks of stored tables compaction has written since then. */
  public long compactions() {
    return checkpointer.compactions();
  }

  /**
   * Returns once no file holds a value of any column or table that has been dropped so far, unless
   * another table still reads it. Commits and readers go on meanwhile. Any thread may call this,
   * except while it has a commit open. If a frozen table was dropped and no scrub has ended since,
   * the next start makes one.
   */
  public void scrub() {
    // On a thread of its own, since an interrupt would close the log's channel.
    Outcomes.await(
        CompletableFuture.runAsync(
            this::scrubHere, work -> Threads.named("scrub").newThread(work).start()));
  }

  /** Discards any unfinished commit. Snapshots that are open stay readable. */
  @Override
  public synchronized void close() {
    // An interrupt would close the log's channel before the last write.
    boolean interrupted = Thread.interrupted();
    try (resources) {
      // Whoever opens the folder next may give the numbers of their files to others.
      staged.forEach(FiledTable::abandon);
      checkpointer.close();
      boolean clean = !committing && !health.isStopped();
      health.close();
      if (clean) {
        // With a commit after it, damage to the last real one cannot pass for a torn tail.
        entries.finish(working.timestamp());
      }
    } catch (IOException e) {
      throw Disk.failure("close the warehouse in " + folder.path(), e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private synchronized Snapshot publish(boolean freesFiles) {
    health.guard(
        () -> {
          if (log.hasEntries()) {
            entries.finish(working.timestamp());
            log.rotateIfFull();
          }
        });
    latest = state();
    committing = false;
    playInterlude();
    checkpointIfDue(freesFiles);
    return snapshot();
  }

  private boolean isUnused(long table) {
    Version rows = latest.tables().get(table);
    return rows == null || rows.idLimit() == Table.FIRST_ID;
  }

  private State state() {
    // In this order, since a table that is staged in between has only higher serial numbers.
    long nextSerial = checkpointer.peekSerial();
    return working.state(log.position(), nextSerial, List.copyOf(staged));
  }

  private void scrubHere() {
    synchronized (scrubbing) {
      State earlier = latest;
      betweenCommits(log::rotate);
      checkpointer.scrub(earlier, () -> latest);
      betweenCommits(working::adoptScrubbedFiles);
    }
  }

  /** Runs a step in the writer's place: now, or else as soon as the open commit has finished. */
  private synchronized void betweenCommits(Health.Step step) {
    interlude = step;
    if (!committing) {
      playInterlude();
    }
    while (interlude != null) {
      health.check();
      try {
        // A commit that fails never finishes, and tells nobody.
        wait(HEALTH_CHECK_MILLIS);
      } catch (InterruptedException e) {
        throw new IllegalStateException("nothing interrupts a scrub", e);
      }
    }
    health.check();
  }

  private void playInterlude() {
    if (interlude != null) {
      health.attempt(interlude);
      if (!health.isStopped()) {
        latest = state();
      }
      interlude = null;
      notifyAll();
    }
  }

  private void checkpointIfDue(boolean now) {
    if (now || log.bytesWritten() >= checkpointDue) {
      checkpointDue = log.bytesWritten() + limits.checkpointBytes();
      checkpointer.request(() -> latest);
    }
  }
}
