package io.serai.maintenance.view;

import com.codahale.metrics.Meter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.serai.core.error.Problem;
import io.serai.maintenance.dataflow.RunningPlan;
import io.serai.maintenance.timeline.Timestamps;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the commit thread knows of one view. */
final class MaintainedView {
  final long id;
  PlanNode plan;

  /** The ids of the tables and views that it reads. */
  Set<Long> relations;

  /** The views among those. */
  List<MaintainedView> upstream;

  final ViewSize size;
  final long addedAt = Timestamps.now();
  final Meter changes = new Meter();

  /** Its own state, whatever that of the views upstream. It is never {@link State#WAITING}. */
  State state = State.FILLING;

  @Nullable Problem failure;

  /** The fill that may write to it, while it is on its way into the commit group. */
  @Nullable Task fill;

  /** Its rows, if it is a Startable. It then has no {@link #output}. */
  @Nullable StarTable star;

  /** What its next fill starts from. */
  @Nullable Successor successor;

  /** Its plan as it runs, while it is in the commit group. */
  volatile @Nullable RunningPlan output;

  /** As readers were last told. */
  ViewStatus status = new ViewStatus(State.FILLING, 0, null);

  MaintainedView(
      long id,
      PlanNode plan,
      Set<Long> throughKept,
      Map<Long, MaintainedView> others,
      ViewSize size) {
    this.id = id;
    this.size = size;
    setPlan(plan, throughKept, others);
  }

  void setPlan(PlanNode next, Set<Long> throughKept, Map<Long, MaintainedView> others) {
    plan = next;
    relations = Sets.union(PlanNodes.relations(next), throughKept).immutableCopy();
    upstream = relations.stream().map(others::get).filter(Objects::nonNull).toList();
  }

  void forgetInputs() {
    relations = Set.of();
    upstream = List.of();
  }

  boolean needsFill() {
    return fill == null
        && (state == State.FILLING || state == State.CATCHING_UP)
        && status.state() != State.WAITING;
  }

  /**
   * Works out the status at the end of a step, after the views upstream have theirs.
   *
   * @return whether it has changed
   */
  boolean updateStatus(long previousTimestamp, List<ViewStatus> keptTables) {
    State shown = state;
    Problem problem = failure;
    ViewStatus lagging = null;
    if (state != State.PAUSED && state != State.FAILED) {
      for (ViewStatus input :
          Iterables.concat(keptTables, Lists.transform(upstream, it -> it.status))) {
        shown = input.state() == State.CURRENT ? shown : State.WAITING;
        problem = problem == null ? input.problem() : problem;
        lagging = input.behind() ? input : lagging;
      }
    }
    RunningPlan running = output;
    if (shown == State.CURRENT && problem == null && running != null) {
      problem = running.rowError();
    }
    ViewStatus before = status;
    if (shown == State.CURRENT && lagging != null) {
      status = new ViewStatus(shown, lagging.frontier(), problem, true);
    } else if (shown != before.state()
        || before.behind()
        || !Objects.equals(problem, before.problem())) {
      boolean wasRight = before.state() == State.CURRENT && !before.behind();
      status = new ViewStatus(shown, wasRight ? previousTimestamp : before.frontier(), problem);
    }
    return !status.equals(before);
  }
}
