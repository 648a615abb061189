package io.serai.maintenance;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.view.ViewStatus;
import io.serai.maintenance.view.ViewTables;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out one view's net change at each commit, from the stored versions of its rows. */
final class ViewWatch implements Runnable {
  private static final Duration POLL = Duration.ofMillis(200);

  private final Readings.Tail commits;
  private final FollowedView view;
  private final ViewObserver observer;
  private final StateStore parent;

  /** The reading up to which changes have been gathered; null until the view is first readable. */
  private @Nullable Reading seen;

  private long timestamp;

  ViewWatch(Readings.Tail commits, FollowedView view, ViewObserver observer, StateStore parent) {
    this.parent = parent;
    this.commits = commits;
    this.view = view;
    this.observer = observer;
  }

  @Override
  public void run() {
    try (commits;
        StateStore state = parent.forReaders()) {
      Consolidation net = null;
      while (observer.isInterested()) {
        try (Reading next = commits.next(POLL)) {
          if (next != null) {
            List<Type> types = types(next);
            if (net == null) {
              net = new Consolidation(types, state, rows -> observer.changed(timestamp, rows));
            }
            advance(next, types, net);
          }
        }
      }
    } catch (RuntimeException | VirtualMachineError failure) {
      remember(null);
      observer.failed(SeraiException.from(failure).problem());
    } finally {
      remember(null);
    }
  }

  private List<Type> types(Reading reading) {
    if (reading.snapshot().table(view.id()) == null) {
      throw requireNonNull(reading.view(view.id()).problem()).toException();
    }
    if (!view.keepsItsColumnsIn(reading.snapshot())) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error("the view now has other columns")
          .hint("Subscribe to it again, in a new transaction, for a new snapshot.");
    }
    return ViewTables.types(reading.snapshot(), view.id());
  }

  /** Changes are held back while the view may not be read, but no old snapshot is kept for that. */
  private void advance(Reading next, List<Type> types, Consolidation net) {
    ViewStatus status = next.view(view.id());
    Problem problem =
        status.problem() == null ? view.objectionIn(next.snapshot()) : status.problem();
    boolean isReadable = status.state() == ViewStatus.State.CURRENT && problem == null;
    if (seen != null) {
      Feed.changes(seen.snapshot(), next.snapshot())
          .read(view.id(), ViewTables.allColumns(types), rows -> net.accept(0, rows));
    }
    if (seen != null || isReadable) {
      remember(next.retain());
    }
    if (isReadable) {
      timestamp = next.timestamp();
      net.finish();
      observer.reached(next);
    } else {
      observer.missed(problem);
    }
  }

  private void remember(@Nullable Reading reading) {
    if (seen != null) {
      seen.close();
    }
    seen = reading;
  }
}
