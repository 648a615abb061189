package io.serai.maintenance.view;

import com.codahale.metrics.Meter;
import com.google.common.collect.Sets;
import io.serai.core.error.Problem;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.timeline.Timestamps;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.sql.plan.PlanNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the commit thread knows of one view. */
final class MaintainedView {
  final long id;
  final PlanNode plan;

  /** The ids of the tables and views that it reads. */
  final Set<Long> relations;

  /** The views among those. */
  final List<MaintainedView> upstream;

  final ViewSize size;
  final long addedAt = Timestamps.now();
  final Meter changes = new Meter();

  /** Its own state, whatever that of the views upstream. It is never {@link State#WAITING}. */
  State state = State.FILLING;

  @Nullable Problem failure;

  /** The fill that may write to it, while it is on its way into the commit group. */
  @Nullable Fill fill;

  /** Its plan as it runs, while it is in the commit group. */
  volatile @Nullable Output output;

  /** As readers were last told. */
  ViewStatus status = new ViewStatus(State.FILLING, 0, null);

  MaintainedView(long id, PlanNode plan, Map<Long, MaintainedView> others, ViewSize size) {
    this.id = id;
    this.plan = plan;
    this.relations = relationsOf(plan);
    this.upstream = relations.stream().map(others::get).filter(Objects::nonNull).toList();
    this.size = size;
  }

  private static Set<Long> relationsOf(PlanNode plan) {
    Set<PlanNode> nodes = Sets.newIdentityHashSet();
    Deque<PlanNode> toVisit = new ArrayDeque<>(List.of(plan));
    Set<Long> relations = new LinkedHashSet<>();
    while (!toVisit.isEmpty()) {
      PlanNode node = toVisit.pop();
      node.inputs().stream().filter(nodes::add).forEach(toVisit::push);
      if (node instanceof PlanNode.Scan scan) {
        relations.add(scan.relation());
      }
    }
    return relations;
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
  boolean updateStatus(long previousTimestamp) {
    State shown = state;
    Problem problem = failure;
    if (state != State.PAUSED && state != State.FAILED) {
      for (MaintainedView input : upstream) {
        shown = input.status.state() == State.CURRENT ? shown : State.WAITING;
        problem = problem == null ? input.status.problem() : problem;
      }
    }
    Output running = output;
    if (shown == State.CURRENT && problem == null && running != null) {
      problem = running.rowError();
    }
    if (shown == status.state() && Objects.equals(problem, status.problem())) {
      return false;
    }
    long frontier = status.state() == State.CURRENT ? previousTimestamp : status.frontier();
    status = new ViewStatus(shown, frontier, problem);
    return true;
  }
}
