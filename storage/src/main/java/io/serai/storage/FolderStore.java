package io.serai.storage;

import com.google.common.io.Closer;
import io.serai.core.error.Outcomes;
import io.serai.core.fence.Term;
import io.serai.core.memory.Scratch;
import io.serai.core.table.Layout;
import io.serai.core.thread.Threads;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.Folder;
import io.serai.storage.folder.WorkDirectory;
import io.serai.storage.log.LogPosition;
import io.serai.storage.log.LogReader;
import io.serai.storage.log.LogWriter;
import io.serai.storage.log.OpenSegments;
import io.serai.storage.table.Table;
import io.serai.storage.table.Version;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A store in a folder: a log of commits, and a checkpoint that names the column chunks of each
 * table. {@code docs/storage.md} describes the files.
 */
public final class FolderStore implements Store {
  private static final long HEALTH_CHECK_MILLIS = 100;

  private final Folder folder;
  private final Tenure tenure;
  private final WorkDirectory work;
  private final Limits limits;
  private final Health health;
  private final Checkpointer checkpointer;
  private final WorkingSet working;
  private final LogWriter log;
  private final LogEntries entries;

  /** Closes the log, the checkpointer, the work directory and a single node's folder. */
  private final Closer resources;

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
  private FolderStore(Folder folder, Tenure tenure, Limits limits, Closer resources)
      throws IOException {
    this.folder = folder;
    this.tenure = tenure;
    this.limits = limits;
    this.resources = resources;
    work = tenure.work();
    stagedChunks = new OpenChunks<>(limits.openBytes());
    folder.tidy(work);
    OpenSegments lastSegments = resources.register(new OpenSegments());
    lastSegments.takeOver(folder.log(work), folder.isShared());
    health = new Health(folder.path());
    Manifest manifest = Manifest.read(folder.checkpoint());
    LogReader reader = LogReader.verify(folder.log(work).directory(), manifest.position());
    if (reader.end().equals(LogPosition.START) && !folder.chunks(work).numbers().isEmpty()) {
      throw Disk.damaged(folder.checkpoint(), "and the log are missing");
    }
    // The log may name any of the files that the checkpoint does not, so none is overwritten.
    long firstSerial =
        folder.chunks(work).numbers().stream()
            .map(serial -> serial + 1)
            .reduce(manifest.nextSerial(), Math::max);
    checkpointer = new Checkpointer(folder, work, limits, health, firstSerial);
    resources.register(checkpointer::close);
    working = new WorkingSet(limits, checkpointer);
    working.load(manifest);
    checkpointDue = limits.checkpointBytes() - reader.replay(in -> LogEntries.replay(in, working));
    working.settle(working.timestamp());
    LongSet needed = working.endLoading();
    folder.chunks(work).deleteIf(serial -> serial < firstSerial && !needed.contains(serial));
    log =
        resources.register(
            new LogWriter(
                folder.log(work),
                lastSegments,
                reader.end(),
                limits.segmentBytes(),
                limits.recordBytes()));
    lastSegments.close();
    entries = new LogEntries(log);
    // An empty commit makes the new epoch durable.
    entries.finish(working.timestamp());
    tenure.confirmCommit();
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
    return start(
        path,
        resources -> {
          Folder folder = resources.register(Folder.open(path));
          resources.register(Scratch.useDirectory(folder.staging())::run);
          return recover(folder, () -> {}, limits, resources);
        });
  }

  /** See {@link SharedFolder#lead}. */
  static FolderStore lead(Folder folder, Backing backing, Limits limits) {
    return start(folder.path(), resources -> recover(folder, backing, limits, resources));
  }

  private interface Start {
    FolderStore with(Closer resources) throws IOException;
  }

  private static FolderStore start(Path path, Start start) {
    Closer resources = Closer.create();
    try {
      try {
        return start.with(resources);
      } catch (IOException | RuntimeException | Error e) {
        try (resources) {
          throw resources.rethrow(e);
        }
      }
    } catch (IOException e) {
      throw Disk.failure("open the warehouse in " + path, e);
    }
  }

  private static FolderStore recover(
      Folder folder, Backing backing, Limits limits, Closer resources) throws IOException {
    Tenure tenure = new Tenure(folder, backing);
    resources.register(tenure.work());
    try {
      return new FolderStore(folder, tenure, limits, resources);
    } catch (IOException | RuntimeException e) {
      // What a successor is changing looks damaged.
      if (tenure.isOver()) {
        throw WorkDirectory.deposed(folder.path()).causedBy(e);
      }
      throw e;
    }
  }

  /** Higher than that of every store that has had the folder open before. */
  public long epoch() {
    return log.epoch();
  }

  /** What the store's sources and sinks need to keep its predecessors out. */
  public Term term() {
    return folder.isShared() ? new Term(epoch(), this::confirm) : Term.ALONE;
  }

  /** The way to change any other file in the folder, which a deposed writer cannot take. */
  public WorkDirectory work() {
    return work;
  }

  /**
   * In a cluster, waits until a majority has backed this writer anew, or throws once it is deposed.
   */
  public void awaitMajority() {
    tenure.awaitMajority();
  }

  @Override
  public void confirm() {
    tenure.confirm();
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
    SpillingEdits plain = new SpillingEdits(work::newName, limits.stagedBytes());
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
            folder.chunks(work),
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

  public Path path() {
    return folder.path();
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
    boolean isDeposed = tenure.isOver();
    try (resources) {
      // Whoever opens the folder next may give the numbers of their files to others.
      staged.forEach(FiledTable::abandon);
      checkpointer.close();
      boolean clean = !committing && !health.isStopped() && !isDeposed;
      health.close();
      if (clean) {
        // With a commit after it, damage to the last real one cannot pass for a torn tail.
        entries.finish(working.timestamp());
      }
    } catch (IOException e) {
      // A network file system refuses the files that a successor has replaced.
      if (!isDeposed) {
        throw Disk.failure("close the warehouse in " + folder.path(), e);
      }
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
            tenure.awaitMajority();
            entries.finish(working.timestamp());
            log.rotateIfFull();
          }
          tenure.confirmCommit();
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
