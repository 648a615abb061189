package io.serai.warehouse.sink;

import io.serai.catalog.Sink;
import io.serai.catalog.Sinks;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.sink.SinkConnector;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The life of one sink while the warehouse is open. One statement at a time may change it. */
public final class SinkLink {
  private final Engine engine;
  private final SinkProgress progress = new SinkProgress();
  private final Bookmark bookmark = new Bookmark();
  private final Lock lock = new ReentrantLock();
  private volatile Sink sink;
  private volatile @Nullable Running running;
  private boolean isClosed;

  private record Running(SinkConnector connector, SinkOutbox outbox) {}

  SinkLink(Engine engine, Sink sink) {
    this.engine = engine;
    this.sink = sink;
    progress.count(SinkBooks.ledgerOf(engine, sink.id()).takenNumber());
  }

  public Sink sink() {
    return sink;
  }

  public SinkStatus status() {
    return progress.status();
  }

  public void pause(Cancellation cancellation) {
    alter(old -> old.withPaused(true), cancellation);
  }

  public void resume(Cancellation cancellation) {
    alter(old -> old.withPaused(false), cancellation);
  }

  void open() {
    locked(new Cancellation(Duration.ZERO), () -> start(false));
  }

  /** Stops the sink, stores what the change makes of it, and starts it again in any case. */
  void alter(UnaryOperator<Sink> change, Cancellation cancellation) {
    locked(
        cancellation,
        () -> {
          stop();
          try {
            Sink changed = change.apply(sink);
            engine.changeCatalog(
                catalog -> {
                  if (catalog.sinks().withId(changed.id()) == null) {
                    throw Sinks.missing(sink.name());
                  }
                  return catalog.withSink(changed);
                });
            sink = changed;
          } finally {
            start(false);
          }
        });
  }

  /** Sends all of the view again. */
  void reload(Cancellation cancellation) {
    locked(
        cancellation,
        () -> {
          stop();
          start(true);
        });
  }

  /** Stops the sink for good. */
  void close() {
    lock.lock();
    try {
      isClosed = true;
      stop();
      progress.enter(SinkState.PAUSED, problem("has been dropped, or Serai is stopping").problem());
    } finally {
      lock.unlock();
    }
  }

  SinkProgress progress() {
    return progress;
  }

  /** Whether it has a thread that may yet bring it forward. */
  boolean isRunning() {
    if (!lock.tryLock()) {
      return true;
    }
    try {
      return running != null;
    } finally {
      lock.unlock();
    }
  }

  void hurry() {
    Running now = running;
    if (now != null) {
      now.connector().hurry();
    }
  }

  void expireBookmark() {
    bookmark.expire();
  }

  SeraiException problem(String what) {
    return SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error("sink \"" + sink.name() + "\" " + what);
  }

  private void start(boolean reloads) {
    if (isClosed) {
      return;
    }
    if (sink.paused()) {
      progress.enter(SinkState.PAUSED, null);
      return;
    }
    progress.restart();
    try {
      SinkConnector connector = SinkOptions.connector(sink, engine);
      SinkOutbox outbox = new SinkOutbox(engine, sink, progress, bookmark);
      if (reloads) {
        outbox.reload();
      }
      connector.start(outbox);
      running = new Running(connector, outbox);
    } catch (RuntimeException broken) {
      // Its type or one of its environment variables has gone since it was made.
      progress.fail(SinkState.FAILED, SeraiException.from(broken).problem());
    }
  }

  private void stop() {
    Running now = running;
    running = null;
    if (now != null) {
      now.connector().stop();
      now.outbox().close();
    }
  }

  private void locked(Cancellation cancellation, Runnable work) {
    cancellation.acquire(lock);
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }
}
