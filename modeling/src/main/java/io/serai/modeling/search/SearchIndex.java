package io.serai.modeling.search;

import io.serai.core.error.Outcomes;
import io.serai.core.error.SeraiException;
import io.serai.core.thread.Threads;
import io.serai.maintenance.Reading;
import io.serai.storage.Snapshot;
import io.serai.storage.folder.Disk;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The life of a warehouse's one index. It is built at the first search, and all that writes it runs
 * on one thread of its own, so a search that is cancelled wastes no work.
 */
final class SearchIndex implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SearchIndex.class);

  /** While commits keep coming, the index leaves the processors to them for so many seconds. */
  private static final int PATIENCE_SECONDS = 15;

  private final Engine engine;
  private final Path folder;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("search"));
  private final AtomicInteger discardsAsked = new AtomicInteger();

  private @Nullable Edition current;

  private @Nullable Indexer indexer;
  private @Nullable Future<?> following;
  private long lastSeen;
  private int secondsBehind;

  SearchIndex(Engine engine) {
    this.engine = engine;
    this.folder = engine.store().work().temporary(SearchFeature.FOLDER);
    try {
      // Earlier releases kept it here.
      engine.store().work().delete(engine.folder().resolve(SearchFeature.FOLDER));
    } catch (IOException e) {
      throw explain(e);
    }
  }

  /** An edition that is no older than this call, which the caller closes. */
  Edition latest(Cancellation cancellation) {
    Edition edition;
    do {
      cancellation.await(CompletableFuture.runAsync(this::catchUp, thread));
      edition = retainCurrent();
    } while (edition == null);
    return edition;
  }

  /** Stops any work on the index, and returns once its files are gone. */
  void discard() {
    if (thread.isShutdown()) {
      return;
    }
    discardsAsked.incrementAndGet();
    try {
      Outcomes.await(CompletableFuture.runAsync(this::forget, thread));
    } finally {
      discardsAsked.decrementAndGet();
    }
  }

  @Override
  public void close() {
    try {
      discard();
    } finally {
      thread.shutdown();
    }
  }

  private void catchUp() {
    try (Reading reading = engine.maintainer().read();
        Edition from = retainCurrent()) {
      checkIn();
      if (indexer == null) {
        deleteFiles();
        indexer = new Indexer(new ValueWriter(folder, this::checkIn));
        following = thread.scheduleWithFixedDelay(this::follow, 1, 1, TimeUnit.SECONDS);
      }
      if (from == null || from.snapshot().timestamp() != reading.timestamp()) {
        Snapshot to = reading.snapshot();
        publish(indexer.advance(from, to, engine.catalogOf(to)));
      }
      secondsBehind = 0;
    } catch (CancellationException discarded) {
      forget();
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      forget();
      throw explain(failure);
    }
  }

  private void follow() {
    try (Reading reading = engine.maintainer().read()) {
      boolean isQuiet = reading.timestamp() == lastSeen;
      lastSeen = reading.timestamp();
      if (isQuiet || ++secondsBehind >= PATIENCE_SECONDS) {
        catchUp();
      }
    } catch (RuntimeException failure) {
      LOG.warn("The search index has failed. The next search builds it again", failure);
      forget();
    }
  }

  private void checkIn() {
    if (discardsAsked.get() > 0) {
      throw new CancellationException();
    }
  }

  private synchronized @Nullable Edition retainCurrent() {
    return current == null ? null : current.retain();
  }

  private synchronized void publish(@Nullable Edition next) {
    try (Edition old = current) {
      current = next;
    }
  }

  private void forget() {
    publish(null);
    if (following != null) {
      following.cancel(false);
    }
    IOUtils.closeWhileHandlingException(indexer);
    indexer = null;
    deleteFiles();
  }

  private void deleteFiles() {
    try {
      IOUtils.rm(folder);
    } catch (IOException e) {
      throw explain(e);
    }
  }

  private SeraiException explain(Throwable failure) {
    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
    return cause instanceof IOException io
        ? Disk.failure("write the search index in " + folder, io)
        : SeraiException.from(failure);
  }
}
