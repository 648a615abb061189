package io.serai.maintenance;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.Problem;
import io.serai.core.thread.Threads;
import io.serai.maintenance.dataflow.Spread;
import io.serai.maintenance.history.ChangeLog;
import io.serai.maintenance.kept.Inquiry;
import io.serai.maintenance.kept.Keeper;
import io.serai.maintenance.kept.KeptMetrics;
import io.serai.maintenance.kept.Origins;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Historian;
import io.serai.maintenance.timeline.Timeline;
import io.serai.maintenance.timeline.TimelineMetrics;
import io.serai.maintenance.timeline.Transaction;
import io.serai.maintenance.view.StepBudget;
import io.serai.maintenance.view.Successor;
import io.serai.maintenance.view.ViewMetrics;
import io.serai.maintenance.view.ViewStatus;
import io.serai.maintenance.view.Views;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Store;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Commits transactions to a store in their order, and keeps its views exact. It is thread-safe. */
public final class Maintainer implements AutoCloseable {
  private final Timeline timeline = new Timeline();
  private final Store store;
  private final StateStore state;
  private final Readings readings;
  private final Keeper keeper;
  private final Settlements settlements;
  private final Views views;
  private final Committer committer;
  private final Thread commitThread;
  private final Subscribers subscribers;

  /** Becomes the store's one writer. The caller closes the store, after this. */
  public Maintainer(Store store, StateStore state) {
    this(store, state, Spread.LOCAL);
  }

  /** The same for views whose operators may run elsewhere. */
  public Maintainer(Store store, StateStore state, Spread spread) {
    this(store, state, spread, StepBudget.DEFAULT);
  }

  Maintainer(Store store, StateStore state, Spread spread, StepBudget budget) {
    this.store = store;
    this.state = state;
    this.readings = new Readings(new Reading(store.snapshot(), Map.of()));
    this.subscribers = new Subscribers(readings, state, ChangeLog.Retention.DEFAULT);
    this.keeper = new Keeper(store, timeline, state);
    this.settlements = new Settlements(keeper);
    this.views = new Views(store, timeline, state, budget, spread, keeper);
    this.committer = new Committer(store, timeline, views, readings, keeper, settlements);
    this.commitThread = Threads.named("commit").newThread(committer);
    commitThread.start();
  }

  /**
   * Queues a transaction, blocking while the timeline is full.
   *
   * @return its timestamp, once it is durable and visible. What depends on that runs on the commit
   *     thread, and must not block.
   */
  public CompletableFuture<Long> submit(Transaction transaction) {
    return timeline.submit(transaction);
  }

  /** Shows it every transaction that is submitted from now on. */
  public void recordWith(Historian only) {
    committer.recordWith(only);
  }

  public boolean recordsHistory() {
    return committer.recordsHistory();
  }

  /** The latest commit, which the caller closes. */
  public Reading read() {
    return confirmed(readings.latest());
  }

  /** The first commit later than a timestamp or, if none comes in time, the latest. */
  public Reading readAfter(long timestamp, Duration patience) {
    return confirmed(readings.after(timestamp, patience));
  }

  /** A leader that has been replaced does not have the latest commit. */
  private Reading confirmed(Reading reading) {
    try {
      store.confirm();
      return reading;
    } catch (RuntimeException deposed) {
      reading.close();
      throw deposed;
    }
  }

  /** Stops committing transactions. They queue up, and then their senders wait. */
  public void pause() {
    timeline.setPaused(true);
  }

  public void resume() {
    timeline.setPaused(false);
  }

  public boolean isPaused() {
    return timeline.isPaused();
  }

  /** Why it commits no more, once it has been closed or a commit has failed; else null. */
  public @Nullable Problem stopped() {
    return timeline.end();
  }

  /** Stops maintaining a view, and frees the state that only it needs. */
  public void pauseView(long id) {
    timeline.runChore(() -> views.pause(id));
  }

  /** Lets a view that is paused, or has failed, catch up. */
  public void resumeView(long id) {
    timeline.runChore(() -> views.resume(id));
  }

  /**
   * Builds another plan for a view, on the caller's thread, while the view goes on. The caller
   * hands the result to {@link Changeset#replaceView} soon, and closes it in any case.
   *
   * @param checkCancelled run about once a batch; it stops the building by throwing
   */
  public Successor buildBeside(long view, PlanNode plan, Runnable checkCancelled) {
    return views.buildBeside(view, plan, checkCancelled);
  }

  /** Completes once the views that read the clock have reached the time of this call. */
  public CompletableFuture<Long> tick() {
    return views.tick();
  }

  /** Says where the tables are that are not copied. Views that need them wait until then. */
  public void connect(Origins origins) {
    keeper.connect(origins);
  }

  /** By table that is not copied, the ids of the columns that any view uses. */
  public Map<Long, Set<Integer>> wanted() {
    return keeper.wanted();
  }

  /**
   * A reading in which the given views are not {@linkplain ViewStatus#behind behind}, for the
   * caller to close. A view that has met trouble, or has passed a reading that may not move, is
   * left as it is. Cancelling the result frees it.
   *
   * @param mayMove whether a later timestamp than the reading's will do
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Its failure goes to the result.
  public CompletableFuture<Reading> settle(Reading reading, Set<Long> views, boolean mayMove) {
    CompletableFuture<Reading> settled = new CompletableFuture<>();
    Reading pinned = mayMove ? null : reading.retain();
    timeline
        .queueChore(
            () -> {
              if (pinned == null) {
                settlements.settleNext(views, settled);
              } else {
                settlements.settle(pinned, views, settled);
              }
            })
        .exceptionally(
            failure -> {
              settled.completeExceptionally(failure);
              return null;
            });
    return settled;
  }

  /**
   * Lets a reader ask for tables that are not copied, through {@link Inquiry#feedAt} with the
   * reading's snapshot.
   *
   * @param checkCancelled run now and then; it stops a query by throwing
   */
  public Inquiry inquire(Reading reading, Set<Long> tables, Runnable checkCancelled) {
    return keeper.inquire(tables, reading.timestamp(), checkCancelled);
  }

  /** Whether a view should be built again, to run on the members that its cluster has now. */
  public boolean isMisplaced(long view) {
    return views.isMisplaced(view);
  }

  public KeptMetrics keptMetrics(long view) {
    return keeper.metrics(view);
  }

  public TimelineMetrics timelineMetrics() {
    return timeline.metrics();
  }

  public ViewMetrics viewMetrics(long id) {
    try (Reading reading = read()) {
      return views.metrics(id, reading.view(id), reading.snapshot());
    }
  }

  /** What the operators of all views hold, on the heap and on disk. */
  public long stateBytes() {
    return views.stateBytes();
  }

  /**
   * Follows a view, from now or else from when it is next {@link ViewStatus.State#CURRENT}.
   *
   * @param withSnapshot whether the first change is all the rows that the view then holds
   */
  public Subscription subscribe(FollowedView view, boolean withSnapshot, ViewListener listener) {
    return subscribers.subscribe(view, withSnapshot, listener);
  }

  /** Where the state of its views lies, and that of its readers should. */
  public StateStore state() {
    return state;
  }

  public Subscribers subscribers() {
    return subscribers;
  }

  /** Commits what is queued, and stops. */
  @Override
  public void close() {
    timeline.close();
    Uninterruptibles.joinUninterruptibly(commitThread);
    subscribers.awaitEnd();
    readings.close();
  }
}
