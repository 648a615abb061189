package io.serai.maintenance.kept;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.view.ViewStatus;
import io.serai.storage.Snapshot;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps up the kept tables of a view that must ask its sources. They are right for the view's
 * <em>frontier</em>, and each round takes them to a later snapshot in one commit. So they hold only
 * what the inputs really were at some timestamp. It serves the commit thread, and rounds run beside
 * that.
 */
final class RemoteView {
  private final Surroundings around;
  private final Shelf shelf;
  private final Errands errands;
  private final BiConsumer<Long, String> onRefill;
  private final Queue<Stop> stops = new PriorityQueue<>(Comparator.comparingLong(Stop::timestamp));

  private volatile Inputs inputs;
  private boolean isFilled;

  /** Whether it has found tables that it cannot go on from, and has yet to say so. */
  private boolean hasFoundStaleTables;

  /** What {@link #record} has last written. Null before it has. */
  private @Nullable Boolean isRecordedExact;

  /** Null while an errand has them, and while the tables are not filled. */
  private @Nullable Rounds rounds;

  /** Null unless an input has changed since. */
  private @Nullable Frontier frontier;

  private @Nullable Problem rowError;
  private long lastChange;

  /** The timestamp of the last round's end, be it reached or not. */
  private long lastTarget;

  private long restsUntil = System.nanoTime();

  private record Frontier(Snapshot snapshot, Journal.Hold hold) {
    void release() {
      hold.close();
      snapshot.close();
    }
  }

  RemoteView(Inputs inputs, Surroundings around, Shelf shelf, BiConsumer<Long, String> onRefill) {
    this.inputs = inputs;
    this.around = around;
    this.shelf = shelf;
    this.errands = new Errands(around, shelf);
    this.onRefill = onRefill;
    this.lastChange = around.latestTimestamp();
    this.isFilled = !inputs.own().stream().map(shelf::provide).toList().contains(false);
    this.hasFoundStaleTables =
        !isFilled && inputs.ownIds().stream().allMatch(id -> shelf.previous().table(id) != null);
    this.rounds = isFilled ? new Rounds(inputs, around) : null;
  }

  Inputs inputs() {
    return inputs;
  }

  /** Takes other plans for the same tables, from the next round on. */
  void replan(Inputs alike) {
    inputs = alike;
    missStops();
  }

  long queries() {
    return errands.queries();
  }

  /** Takes note that the open commit changes an input. */
  void fallBehind(Snapshot previous, long timestamp) {
    lastChange = timestamp;
    if (isFilled && frontier == null) {
      setFrontier(previous);
    }
  }

  /** Records whether a restart could go on from the tables. Derived inputs start from nothing. */
  void record(LongPredicate isDerived) {
    boolean isExact =
        isFilled
            && frontier == null
            && rowError == null
            && inputs.stored().stream().noneMatch(isDerived::test);
    if (isRecordedExact == null || isRecordedExact != isExact) {
      inputs.own().forEach(table -> shelf.setExact(table.id(), isExact));
      isRecordedExact = isExact;
    }
  }

  ViewStatus status() {
    boolean isStuck = frontier != null && errands.problem() != null;
    if (!isFilled || isStuck) {
      return new ViewStatus(ViewStatus.State.WAITING, 0, errands.problem());
    }
    return frontier == null
        ? new ViewStatus(ViewStatus.State.CURRENT, 0, rowError)
        : new ViewStatus(ViewStatus.State.CURRENT, frontier.snapshot().timestamp(), rowError, true);
  }

  /** Takes a snapshot in which the view is behind. */
  Stop stopAt(Snapshot snapshot) {
    Stop stop = new Stop(snapshot);
    if (isFilled && frontier == null && lastChange <= stop.timestamp()) {
      return stop.end(Stop.State.REACHED);
    }
    if (frontier == null || lastTarget > stop.timestamp() || errands.problem() != null) {
      return stop.end(Stop.State.MISSED);
    }
    stops.add(stop);
    return stop;
  }

  void missStops() {
    stops.forEach(stop -> stop.end(Stop.State.MISSED));
    stops.clear();
  }

  /** Called once a commit is visible that it must not follow, since an input is not current. */
  void waitForInputs() {
    missStops();
    if (!isFilled) {
      errands.cancel();
    }
  }

  /** Called once a commit is visible in which the views that this one reads are current. */
  void startWork(Snapshot latest) {
    if (!errands.mayStart()) {
      return;
    }
    if (hasFoundStaleTables) {
      hasFoundStaleTables = false;
      refill(inputs.unkept(), "its stored rows cannot be brought up to date");
    }
    if (frontier != null) {
      refillIfLost(frontier.snapshot().timestamp());
    }
    if (!isFilled) {
      errands.start(this::fill, isSourceAtFault -> {});
    } else if (frontier != null && (!stops.isEmpty() || System.nanoTime() - restsUntil >= 0)) {
      startRound(frontier.snapshot(), stops.isEmpty() ? latest : stops.element().snapshot);
    }
  }

  void close() {
    errands.cancel();
    missStops();
    clearFrontier();
    if (rounds != null) {
      rounds.close();
      rounds = null;
    }
    isFilled = false;
  }

  private void refillIfLost(long since) {
    Set<Long> lost =
        Set.copyOf(
            Sets.filter(inputs.unkept(), id -> !around.journal().isCompleteAfter(id, since)));
    if (!lost.isEmpty()) {
      refill(lost, "its changes are not all at hand");
    }
  }

  /** It is recorded once, under one of the tables. */
  private void refill(Set<Long> tables, String reason) {
    close();
    around.wakeAfter(0);
    tables.stream().min(Long::compare).ifPresent(table -> onRefill.accept(table, reason));
  }

  /** Runs on the errand's thread. */
  private void fill(Errand errand) {
    Inquiry inquiry = errand.inquire(inputs.unkept(), around.latestTimestamp());
    inquiry.openAll();
    Rounds fresh = new Rounds(inputs, around);
    try (Snapshot now = around.store().snapshot()) {
      fresh.fill(errand, inquiry, now);
      inquiry.hangUp();
      errand.onCommitThread(() -> land(fresh, now));
    } catch (RuntimeException | Error failure) {
      fresh.close();
      throw failure;
    }
  }

  private void startRound(Snapshot start, Snapshot end) {
    Rounds running = requireNonNull(rounds);
    running.replan(inputs);
    Snapshot from = start.retain();
    Snapshot to = end.retain();
    rounds = null;
    lastTarget = to.timestamp();
    errands.start(
        errand -> {
          try (from;
              to) {
            round(errand, running, from, to);
          } catch (RuntimeException | Error failure) {
            running.close();
            throw failure;
          }
        },
        isSourceAtFault -> recover(running, isSourceAtFault));
  }

  /** Runs on the errand's thread. */
  private void round(Errand errand, Rounds running, Snapshot from, Snapshot to) {
    Inquiry inquiry = errand.inquire(inputs.unkept(), from.timestamp());
    try (StateStore held = around.state().child()) {
      Map<Long, List<Batch>> changes = running.advance(errand, inquiry, from, to, held);
      inquiry.hangUp();
      errand.onCommitThread(
          () -> {
            changes.forEach((id, change) -> change.forEach(rows -> shelf.write(id, rows)));
            land(running, to);
            if (inquiry.hasAsked()) {
              rest(errand.nanos());
            }
          });
    }
  }

  private void land(Rounds reached, Snapshot at) {
    errands.succeeded();
    isFilled = true;
    rounds = reached;
    rowError = reached.rowError();
    lastTarget = at.timestamp();
    clearFrontier();
    if (lastChange > at.timestamp()) {
      setFrontier(at);
    }
    while (!stops.isEmpty() && (frontier == null || stops.element().timestamp() == lastTarget)) {
      stops.remove().end(Stop.State.REACHED);
    }
  }

  /** While no reader waits, rounds take at most half of the time, and so of a source's patience. */
  private void rest(long nanos) {
    restsUntil = System.nanoTime() + nanos;
    around.wakeAfter(nanos);
  }

  /** A fill needs less memory than a large change, and starts from nothing that could be amiss. */
  private void recover(Rounds failed, boolean isSourceAtFault) {
    missStops();
    rounds = failed;
    if (!isSourceAtFault) {
      refillIfLost(requireNonNull(frontier).snapshot().timestamp());
      if (isFilled) {
        refill(inputs.unkept(), "a round has failed");
      }
    }
  }

  private void setFrontier(Snapshot at) {
    frontier = new Frontier(at.retain(), around.journal().hold(inputs.unkept(), at.timestamp()));
  }

  private void clearFrontier() {
    if (frontier != null) {
      frontier.release();
      frontier = null;
    }
  }
}
