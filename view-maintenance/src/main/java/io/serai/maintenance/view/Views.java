package io.serai.maintenance.view;

import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.FellBehind;
import io.serai.maintenance.dataflow.Flow;
import io.serai.maintenance.dataflow.RunningPlan;
import io.serai.maintenance.dataflow.Spread;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Timeline;
import io.serai.maintenance.timeline.Timestamps;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.StarNode;
import io.serai.storage.Commit;
import io.serai.storage.Contents;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import io.serai.storage.TableVersion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Which views are in the commit group. Those share one dataflow, and step with every commit; any
 * other finds its way in through a {@link Fill}. Only {@link #metrics}, {@link #isMisplaced},
 * {@link #tick} and {@link #buildBeside} may be called off the commit thread.
 */
public final class Views implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Views.class);

  private final Timeline timeline;
  private final StateStore state;
  private final StateStore operatorState;
  private final StepBudget budget;
  private final Flow group;
  private final Fills fills;
  private final Ticker ticker;
  private final KeptInputs kept;
  private final Map<Long, MaintainedView> byId = new ConcurrentHashMap<>();

  /** Each after the views that it reads. */
  private final List<MaintainedView> inOrder = new ArrayList<>();

  private @Nullable Map<Long, ViewStatus> statuses;
  private boolean plansChanged;
  private @Nullable OpenCommit open;

  /** A write to the store that failed inside an operator, and so must still stop the commit. */
  private @Nullable Throwable writeFailure;

  private record OpenCommit(Snapshot previous, Commit commit) {}

  public Views(
      Store store,
      Timeline timeline,
      StateStore state,
      StepBudget budget,
      Spread spread,
      KeptInputs kept) {
    this.kept = kept;
    this.timeline = timeline;
    this.state = state;
    this.budget = budget;
    this.operatorState = state.child();
    this.group = spread.newFlow(operatorState);
    this.fills = new Fills(store, timeline, operatorState, budget, spread);
    this.ticker = new Ticker(timeline);
  }

  /** Names the commit that every call up to the end of {@link #step} writes to. */
  public void begin(Snapshot previous, Commit commit) {
    open = new OpenCommit(previous, commit);
  }

  public void add(long id, PlanNode plan) {
    MaintainedView view =
        new MaintainedView(id, plan, kept.storedInputs(id), byId, new ViewSize(id, state.child()));
    if (plan instanceof StarNode star) {
      view.star = new StarTable(id, star, view.changes);
      view.state = view.star.open(commit()) ? State.CURRENT : State.FILLING;
    } else {
      open().commit.createDerivedTable(id, Layout.bag(plan.types()));
    }
    byId.put(id, view);
    inOrder.add(view);
    plansChanged = true;
  }

  /** See {@link io.serai.maintenance.Maintainer#buildBeside}. */
  public Successor buildBeside(long id, PlanNode plan, Runnable checkCancelled) {
    return fills.buildBeside(id, plan, checkCancelled);
  }

  /** See {@link io.serai.maintenance.timeline.Changeset#replaceView}. */
  public void replace(long id, PlanNode plan, @Nullable Successor successor) {
    if (plan instanceof StarNode star) {
      replaceStar(id, star);
      return;
    }
    MaintainedView view = Objects.requireNonNull(byId.get(id));
    leave(view, successor == null && isPaused(id) ? State.PAUSED : State.CATCHING_UP);
    if (!plan.types().equals(view.plan.types())) {
      open().commit.dropTable(id);
      open().commit.createDerivedTable(id, Layout.bag(plan.types()));
      view.size.clear();
    }
    view.setPlan(plan, kept.storedInputs(id), byId);
    plansChanged = true;
    view.successor = successor != null && successor.claim() ? successor : null;
  }

  public CompletableFuture<Long> tick() {
    return ticker.tick();
  }

  public void drop(long id) {
    MaintainedView view = byId.remove(id);
    if (view != null) {
      leave(view, State.PAUSED);
      view.size.clear();
      inOrder.remove(view);
    }
    StarTable.setInexact(id, commit());
    open().commit.dropTable(id);
    plansChanged = true;
  }

  public void suspend(long id, Problem cause) {
    MaintainedView view = byId.get(id);
    // Only a Startable has a table before it has a plan.
    if (view == null || view.star != null) {
      StarTable.discard(id, commit());
    }
    if (view != null) {
      leave(view, State.SUSPENDED);
      view.failure = cause;
      view.forgetInputs();
      plansChanged = true;
    }
  }

  public void pause(long id) {
    MaintainedView view = byId.get(id);
    if (view != null && view.state != State.SUSPENDED) {
      leave(view, State.PAUSED);
    }
  }

  public boolean isPaused(long id) {
    return Objects.requireNonNull(byId.get(id)).state == State.PAUSED;
  }

  public void resume(long id) {
    MaintainedView view = byId.get(id);
    if (view != null && (view.state == State.PAUSED || view.state == State.FAILED)) {
      leave(view, State.CATCHING_UP);
    }
  }

  /** Gives the commit group's views the net change of the open commit. */
  public void step(long timestamp) {
    OpenCommit now = open();
    kept.beginStep();
    if (plansChanged) {
      takeUpPlans();
    }
    for (MaintainedView view : inOrder) {
      if (view.star != null) {
        stepStar(view, view.star, now);
      }
    }
    Feed changes = Feed.changes(now.previous, now.commit);
    ticker.step(now.commit, timestamp, () -> group.step(changes, budget.limit()));
    if (writeFailure != null) {
      throw SeraiException.from(writeFailure);
    }
    kept.endStep(timestamp, id -> id == Clock.RELATION || byId.containsKey(id));
    for (MaintainedView view : inOrder) {
      RunningPlan output = view.output;
      Throwable failure = output == null ? null : output.failure();
      if (failure != null) {
        stopped(view, failure);
      }
      if (view.updateStatus(now.previous.timestamp(), kept.statuses(view.id))) {
        statuses = null;
      }
    }
    open = null;
  }

  /** Where each view stands after the last step. A current view's frontier is left open. */
  public Map<Long, ViewStatus> statuses() {
    if (statuses == null) {
      statuses = new HashMap<>();
      for (MaintainedView view : inOrder) {
        statuses.put(view.id, view.status);
      }
    }
    return statuses;
  }

  /** Sends views on their way into the group, once the last commit has finished. */
  public void startFills(Contents latest) {
    for (MaintainedView view : inOrder) {
      if (view.needsFill()) {
        view.fill = fills.start(view, this);
      }
      StarTable star = view.star;
      if (star != null && view.state == State.CURRENT && star.needsOrdering(latest)) {
        star.ordering = fills.reorder(view, this);
      }
    }
  }

  public long stateBytes() {
    return operatorState.bytes();
  }

  public ViewMetrics metrics(long id, ViewStatus status, Contents contents) {
    MaintainedView view = byId.get(id);
    TableVersion table = contents.table(id);
    if (view == null || table == null) {
      return new ViewMetrics(status, 0, 0, 0, 0, 0);
    }
    RunningPlan output = view.output;
    long lag = Timestamps.now() - Math.max(status.frontier(), view.addedAt);
    return new ViewMetrics(
        status,
        status.state() == State.CURRENT && !status.behind()
            ? 0
            : Math.max(0, TimeUnit.MICROSECONDS.toMillis(lag)),
        table.rowCount(),
        output == null ? 0 : output.stateBytes(),
        view.changes.getCount(),
        view.changes.getOneMinuteRate());
  }

  /** See {@link RunningPlan#isMisplaced}. */
  public boolean isMisplaced(long id) {
    MaintainedView view = byId.get(id);
    RunningPlan output = view == null ? null : view.output;
    return output != null && output.isMisplaced();
  }

  @Override
  public void close() {
    group.close();
    for (MaintainedView view : inOrder) {
      leave(view, State.PAUSED);
      view.size.clear();
    }
    fills.close();
    ticker.close();
  }

  /** Throws if the view has grown too large, which leaves the commit unharmed. */
  void write(MaintainedView view, Batch changes) {
    view.size.count(changes);
    try {
      open().commit.apply(new Edit.Rows(view.id, changes));
    } catch (RuntimeException | Error failure) {
      writeFailure = failure;
      throw failure;
    }
    view.changes.mark(changes.size());
    view.size.chargeNowAndThen(open().commit);
  }

  /** Writes for a fill, outside any operator that would contain the view's failure. */
  void writePiece(MaintainedView view, List<Batch> piece) {
    try {
      piece.forEach(changes -> write(view, changes));
    } catch (SeraiException failure) {
      if (writeFailure != null) {
        throw failure;
      }
      stopped(view, failure);
    }
  }

  /**
   * Brings a filled view up to the last commit, and into the group. The open commit's own change
   * then reaches it with all the others.
   */
  void admit(MaintainedView view, Follower follower) {
    follower.sendTo(changes -> write(view, changes));
    try {
      follower.stepTo(open().previous, budget.limit());
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      stopped(view, failure);
      return;
    }
    view.fill = null;
    view.output = follower.output;
    view.state = State.CURRENT;
    Map<@Nullable RunningPlan, Integer> ranks = new HashMap<>();
    for (int i = 0; i < inOrder.size(); i++) {
      ranks.put(inOrder.get(i).output, i);
    }
    group.adopt(follower.flow, Comparator.comparing(ranks::get));
  }

  /** The same for a Startable whose rows agree with a snapshot, unless much has changed since. */
  void admit(MaintainedView view, Snapshot reached) {
    if (advance(view, reached, open().previous)) {
      leave(view, State.CURRENT);
    }
  }

  Commit commit() {
    return open().commit;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A chore that fails stops the warehouse.
  void stopped(MaintainedView view, Throwable cause) {
    if (cause instanceof FellBehind) {
      LOG.info("View {} catches up on its own, because {}", view.id, cause.getMessage());
      leave(view, State.CATCHING_UP);
    } else {
      LOG.warn("View {} has failed", view.id, cause);
      leave(view, State.FAILED);
      view.failure = SeraiException.from(cause).problem();
      if (view.failure.state().isLackOfRoom()) {
        // The views downstream may have had this commit's step, and would miss the change.
        timeline.queueChore(() -> discardRows(view));
      }
    }
  }

  /** Its rows stay if they are still the plan's, as after a rename or a change of layout. */
  private void replaceStar(long id, StarNode plan) {
    MaintainedView view = byId.get(id);
    if (view == null) {
      add(id, plan);
      return;
    }
    StarTable star = Objects.requireNonNull(view.star);
    boolean keepsRows = view.state == State.CURRENT && plan.input().equals(star.plan.input());
    star.follow(plan);
    if (!keepsRows) {
      leave(view, isPaused(id) ? State.PAUSED : State.CATCHING_UP);
      star.open(commit());
      StarTable.discard(id, commit());
    }
    view.setPlan(plan, Set.of(), byId);
    plansChanged = true;
  }

  /** Startables read only tables, so they step before the views that may read them. */
  private void stepStar(MaintainedView view, StarTable star, OpenCommit now) {
    if (view.state == State.CURRENT && !advance(view, now.previous, now.commit)) {
      leave(view, State.CATCHING_UP);
      star.reached = now.previous.retain();
    }
    if (view.state == State.CURRENT) {
      star.setExact(now.commit);
    } else {
      StarTable.setInexact(view.id, now.commit);
    }
  }

  private boolean advance(MaintainedView view, Contents from, Contents to) {
    if (view.relations.stream().allMatch(id -> Objects.equals(from.table(id), to.table(id)))) {
      return true;
    }
    StarTable star = Objects.requireNonNull(view.star);
    List<Batch> change = star.smallChange(from, to, state, budget.limit());
    if (change != null) {
      change.forEach(rows -> star.write(rows, commit()));
    }
    return change != null;
  }

  /** Lets a successor into the group at once, so that no reader ever finds the view behind. */
  private void swapIfQuick(MaintainedView view) {
    Successor successor = view.successor;
    if (successor == null || !successor.fitsInOneCommit()) {
      return;
    }
    view.successor = null;
    try {
      successor.takeOver(open().previous, open().commit, budget.limit(), it -> write(view, it));
      admit(view, successor.follower);
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      stopped(view, failure);
    } finally {
      successor.free();
    }
  }

  private void takeUpPlans() {
    plansChanged = false;
    statuses = null;
    sortByDependence();
    inOrder.forEach(this::swapIfQuick);
    ticker.setWatched(inOrder.stream().anyMatch(view -> view.relations.contains(Clock.RELATION)));
  }

  private void sortByDependence() {
    List<MaintainedView> sorted =
        Lists.newArrayList(
            Traverser.<MaintainedView>forGraph(view -> view.upstream).depthFirstPostOrder(inOrder));
    inOrder.clear();
    inOrder.addAll(sorted);
  }

  /** Nobody can read a failed view's rows, and the others need the room. */
  private void discardRows(MaintainedView view) {
    if (view.state == State.FAILED) {
      open().commit.apply(new Edit.Truncate(view.id));
      view.size.clear();
    }
  }

  private void leave(MaintainedView view, State next) {
    RunningPlan output = view.output;
    if (output != null) {
      group.remove(output);
    }
    if (view.fill != null) {
      view.fill.cancel();
    }
    if (view.successor != null) {
      view.successor.free();
    }
    if (view.star != null) {
      view.star.stop();
    }
    view.successor = null;
    view.fill = null;
    view.output = null;
    view.failure = null;
    view.state = next;
  }

  private OpenCommit open() {
    return Objects.requireNonNull(open);
  }
}
