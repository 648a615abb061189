package io.serai.maintenance;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.view.ViewStatus;
import io.serai.maintenance.view.ViewTables;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A listener's hold on a view. Nothing is queued for it: it is sent the difference between the
 * commit that it saw last and the latest one, so a slow listener gets fewer and larger changes and
 * holds up nobody.
 */
public final class Subscription implements AutoCloseable {
  /** How soon an idle subscription notices that it is closed. */
  private static final Duration POLL = Duration.ofMillis(200);

  private static final Duration PATIENCE_AT_SHUTDOWN = Duration.ofSeconds(5);

  private final Readings readings;
  private final long view;
  private final boolean withSnapshot;
  private final ViewListener listener;
  private final Thread thread;
  private volatile boolean isClosed;

  private boolean isStalled;

  /** The reading up to which changes have been gathered; null until the view is first readable. */
  private @Nullable Reading seen;

  Subscription(
      Readings readings,
      long view,
      boolean withSnapshot,
      ViewListener listener,
      Consumer<Subscription> onEnd) {
    this.readings = readings;
    this.view = view;
    this.withSnapshot = withSnapshot;
    this.listener = listener;
    Reading first = readings.latest();
    this.thread =
        new Thread(
            () -> {
              try {
                follow(first);
              } finally {
                onEnd.accept(this);
              }
            },
            "serai-subscription");
    thread.setDaemon(true);
  }

  /** Ends the subscription. A call to the listener that has begun may still finish. */
  @Override
  public void close() {
    isClosed = true;
  }

  void start() {
    thread.start();
  }

  void awaitEnd() {
    if (!thread.equals(Thread.currentThread())) {
      Uninterruptibles.joinUninterruptibly(thread, PATIENCE_AT_SHUTDOWN);
    }
  }

  private void follow(Reading first) {
    try (StateStore state = StateStore.shared().forReaders()) {
      Difference difference;
      long timestamp = first.timestamp();
      try (first) {
        throwIfDropped(first);
        difference = new Difference(ViewTables.types(first.snapshot(), view), state);
        advance(first, difference);
      }
      while (!isClosed) {
        try (Reading next = readings.toTheLast(timestamp, POLL)) {
          timestamp = next.timestamp();
          throwIfDropped(next);
          advance(next, difference);
        }
      }
    } catch (RuntimeException | VirtualMachineError failure) {
      if (!isClosed) {
        listener.failed(SeraiException.from(failure).problem());
      }
    } finally {
      remember(null);
    }
  }

  private void throwIfDropped(Reading reading) {
    if (reading.snapshot().table(view) == null) {
      throw Objects.requireNonNull(reading.view(view).problem()).toException();
    }
  }

  /** Changes are held back while the view may not be read, but no old snapshot is kept for that. */
  private void advance(Reading next, Difference difference) {
    ViewStatus status = next.view(view);
    Problem problem = status.problem();
    if (problem != null && !isStalled) {
      listener.stalled(problem);
    }
    isStalled = problem != null;
    boolean isReadable = status.state() == ViewStatus.State.CURRENT && problem == null;
    if (seen != null) {
      difference.add(Feed.changes(seen.snapshot(), next.snapshot()));
    } else if (!isReadable) {
      return;
    } else if (withSnapshot) {
      difference.add(next.feed());
    }
    remember(next.retain());
    if (isReadable) {
      Batch changes = difference.take();
      if (!changes.isEmpty() && !isClosed) {
        listener.changed(next.timestamp(), changes);
      }
    }
  }

  private void remember(@Nullable Reading reading) {
    if (seen != null) {
      seen.close();
    }
    seen = reading;
  }

  /** Gathers the view's change in one batch, in which no row is both removed and added. */
  private final class Difference {
    private final Selection selection;
    private final Consolidation consolidation;
    private Batch net;

    Difference(List<Type> types, StateStore state) {
      this.selection = ViewTables.allColumns(types);
      this.net = Batch.of(types);
      this.consolidation = new Consolidation(types, state, batch -> net.append(batch));
    }

    void add(Feed feed) {
      feed.read(view, selection, batch -> consolidation.accept(0, batch));
    }

    Batch take() {
      if (net.isFull()) {
        net = Batch.of(net.types());
      }
      net.clear();
      consolidation.finish();
      return net;
    }
  }
}
