package io.serai.maintenance;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.view.ViewTables;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A listener's hold on a view. While the listener is busy, the view's changes are added up, so a
 * slow one gets fewer and larger changes. Even one that blocks for good pins no snapshot, and is
 * owed no more than the view's old and new rows.
 */
public final class Subscription implements AutoCloseable {
  private final long view;
  private final boolean withSnapshot;
  private final ViewListener listener;
  private final StateStore state;
  private final Queue<Runnable> news = new ArrayDeque<>();
  private volatile boolean isClosed;

  /** What the listener is owed; null until the view is first readable. */
  private @Nullable Difference owed;

  /** The timestamp to which that would bring it, or 0 while it holds part of a change. */
  private long owedUpTo;

  private boolean isListenerIdle = true;
  private boolean isStalled;
  private @Nullable Problem failure;

  Subscription(long view, boolean withSnapshot, ViewListener listener, StateStore parent) {
    // The listener gets each change as one batch, which must fit the heap in any case.
    this.state = parent.onHeapIf(() -> true);
    this.view = view;
    this.withSnapshot = withSnapshot;
    this.listener = listener;
  }

  /** Ends the subscription. A call to the listener that has begun may still finish. */
  @Override
  public synchronized void close() {
    isClosed = true;
    owed = null;
    state.close();
    notifyAll();
  }

  ViewObserver observer() {
    return new Gatherer();
  }

  /** Calls the listener until the subscription ends. */
  void deliver() {
    Problem end;
    try {
      for (Runnable call = nextCall(); call != null; call = nextCall()) {
        call.run();
      }
      end = failure;
    } catch (InterruptedException | RuntimeException | VirtualMachineError thrown) {
      end = SeraiException.from(thrown).problem();
    }
    boolean isWanted = !isClosed;
    close();
    if (isWanted && end != null) {
      listener.failed(end);
    }
  }

  private synchronized @Nullable Runnable nextCall() throws InterruptedException {
    isListenerIdle = news.isEmpty();
    handOver();
    while (news.isEmpty() && failure == null && !isClosed) {
      wait();
    }
    isListenerIdle = false;
    return isClosed ? null : news.poll();
  }

  private void handOver() {
    if (isListenerIdle && owed != null && owedUpTo != 0) {
      long timestamp = owedUpTo;
      Batch changes = owed.take();
      if (!changes.isEmpty()) {
        tell(() -> listener.changed(timestamp, changes));
      }
    }
  }

  private void tell(Runnable call) {
    news.add(call);
    isListenerIdle = false;
    notifyAll();
  }

  private final class Gatherer implements ViewObserver {
    @Override
    public void changed(long timestamp, Batch rows) {
      synchronized (Subscription.this) {
        owedUpTo = 0;
        if (owed != null) {
          owed.add(rows);
        }
      }
    }

    @Override
    public void reached(Reading reading) {
      synchronized (Subscription.this) {
        if (owed == null && !isClosed) {
          List<Type> types = ViewTables.types(reading.snapshot(), view);
          owed = new Difference(types, state);
          if (withSnapshot) {
            reading.feed().read(view, ViewTables.allColumns(types), owed::add);
          }
        }
        isStalled = false;
        owedUpTo = reading.timestamp();
        handOver();
      }
    }

    @Override
    public void missed(@Nullable Problem problem) {
      synchronized (Subscription.this) {
        // A listener that is busy hears of one stall at most, and after the changes before it.
        if (problem != null && !isStalled && news.size() < 2) {
          isListenerIdle = news.isEmpty();
          handOver();
          tell(() -> listener.stalled(problem));
        }
        isStalled = problem != null;
      }
    }

    @Override
    public void failed(Problem problem) {
      synchronized (Subscription.this) {
        failure = problem;
        Subscription.this.notifyAll();
      }
    }

    @Override
    public boolean isInterested() {
      return !isClosed;
    }
  }

  /** Gathers changes into one batch, in which no row is both removed and added. */
  private static final class Difference {
    private final Consolidation consolidation;
    private Batch net;

    Difference(List<Type> types, StateStore state) {
      this.net = Batch.of(types);
      this.consolidation = new Consolidation(types, state, batch -> net.append(batch));
    }

    void add(Batch rows) {
      consolidation.accept(0, rows);
    }

    Batch take() {
      consolidation.finish();
      Batch taken = net;
      net = taken.isEmpty() ? taken : Batch.of(taken.types());
      return taken;
    }
  }
}
