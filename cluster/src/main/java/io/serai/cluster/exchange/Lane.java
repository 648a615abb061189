package io.serai.cluster.exchange;

import static java.util.Objects.requireNonNull;

import io.serai.cluster.plan.Channel;
import io.serai.core.column.BatchSink;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Views that step together on the same members, through one job:
 *
 * <pre>leader ──► stage 1 ──► … ──► stage n ──► leader</pre>
 *
 * The leader scans and filters. Each stage runs on every member, and each arrow is an exchange.
 * Views that keep no state need no stage, and so no job. If the job ends, all of its views fail.
 */
final class Lane implements AutoCloseable {
  private final Crew crew;
  private final StateStore state;
  private final Fragments head;
  private final @Nullable Line line;

  /** By the id of the channel that has their rows. */
  private final Map<Long, SpreadPlan> plans = new HashMap<>();

  private final Map<Long, Standing> standings = new HashMap<>();

  /** The channels that the members have yet to be told of. */
  private List<Channel> untold = List.of();

  private Order.Terms terms = new Order.Terms(false, null);
  private boolean hasUnused;
  private @Nullable Throwable failure;

  Lane(Crew crew, int stages, StateStore state) {
    this.crew = crew;
    this.state = state;
    this.head = new Fragments(Channel.LEADER, crew.size(), state, this::send);
    this.line = stages == 0 ? null : new Line(crew, stages, this::receive);
  }

  /** Gives it its first view, before the first step. */
  SpreadPlan begin(long view, PlanNode root, List<Channel> channels, BatchSink sink) {
    channels.stream().filter(it -> it.runsAt(0, Channel.LEADER)).forEach(head::add);
    untold = channels.stream().filter(it -> !it.runsAt(0, Channel.LEADER)).toList();
    channels.forEach(channel -> standings.put(channel.id(), new Standing()));
    SpreadPlan plan = new SpreadPlan(view, root, channels, seat(channels), state, sink);
    plans.put(plan.resultChannel(), plan);
    return plan;
  }

  /** Leaves each view's change with its {@link SpreadPlan}. */
  void step(Feed feed, Limit limit) {
    Limit whileWanted =
        (nanos, inputRows) -> {
          limit.check(nanos, inputRows);
          // An operator cannot see across an exchange that nothing takes its rows any more.
          if (plans.size() == 1) {
            plans.values().forEach(SpreadPlan::throwIfFailed);
          }
        };
    run(
        () -> {
          dropUnused();
          if (line != null) {
            line.waitWithin(whileWanted);
            agreeOn(limit, line);
          }
          hear(Channel.LEADER, head.step(feed, whileWanted));
          if (line != null) {
            line.finishStep();
            line.waitWithin(Limit.NONE);
          }
        });
  }

  /** Whether one of the two can take over the other's views. */
  boolean suits(Lane other) {
    if (failure != null || line == null || other.line == null) {
      return failure == null && stages() == other.stages();
    }
    return crew.equals(other.crew) && !line.hasEnded();
  }

  int stages() {
    return line == null ? 0 : line.stages;
  }

  /** Takes over the views of a lane with no more stages, and closes it. */
  void adopt(Lane other) {
    other.run(other::dropUnused);
    failure = failure == null ? other.failure : failure;
    run(
        () -> {
          dropUnused();
          head.adopt(other.head);
          if (line != null && other.line != null) {
            line.order(Order.adopting(terms, other.line.id, other.line.stages));
          }
        });
    other.standings.forEach(standings::putIfAbsent);
    other.plans.values().forEach(plan -> plan.moveTo(seat(plan.channels)));
    plans.putAll(other.plans);
    other.plans.clear();
    other.close();
  }

  /** The members hear of it before the next step, so that many views go in one round. */
  void remove(SpreadPlan plan) {
    plans.remove(plan.resultChannel());
    plan.close();
    hasUnused = true;
    if (plans.isEmpty()) {
      run(this::dropUnused);
    }
  }

  boolean isEmpty() {
    return plans.isEmpty();
  }

  @Nullable Throwable failure() {
    return failure;
  }

  /** Any thread may ask. */
  boolean isMisplaced() {
    return line != null && (line.hasEnded() || !crew.isCurrent());
  }

  @Override
  public void close() {
    if (line != null) {
      line.close();
    }
    head.close();
    plans.values().forEach(SpreadPlan::close);
    plans.clear();
  }

  private void dropUnused() {
    if (!hasUnused) {
      return;
    }
    hasUnused = false;
    Set<Long> unused = new HashSet<>(standings.keySet());
    plans.values().forEach(kept -> kept.channels.forEach(channel -> unused.remove(channel.id())));
    standings.keySet().removeAll(unused);
    head.drop(unused);
    if (line != null) {
      line.order(Order.dropping(terms, unused));
    }
  }

  private void agreeOn(Limit limit, Line members) {
    Long scratchLimit = state.scratchLimit().stream().boxed().findFirst().orElse(null);
    Order.Terms next = new Order.Terms(limit.isBudget(), scratchLimit);
    if (!next.equals(terms) || !untold.isEmpty()) {
      terms = next;
      members.order(Order.adding(terms, untold));
      untold = List.of();
    }
  }

  private SpreadPlan.Seat seat(List<Channel> channels) {
    return new SpreadPlan.Seat(
        this, channels.stream().map(it -> requireNonNull(standings.get(it.id()))).toList());
  }

  private void send(Parcel parcel) {
    if (line == null) {
      receive(parcel);
    } else {
      line.send(parcel);
    }
  }

  private void receive(Parcel parcel) {
    if (parcel.kind() == Parcel.Kind.ROWS) {
      requireNonNull(plans.get(parcel.channel())).take(parcel);
    } else {
      Report report = Json.read(parcel.bytes(), Report.class);
      crew.holds(report.member(), report.stateBytes());
      hear(report.member(), report.statuses());
    }
  }

  private void hear(int member, List<Status> statuses) {
    statuses.forEach(it -> requireNonNull(standings.get(it.channel())).hear(member, it));
  }

  /** A round that is broken off leaves the stages in no known state, so it ends the lane. */
  private void run(Runnable work) {
    try {
      if (failure == null) {
        work.run();
      }
    } catch (RuntimeException | VirtualMachineError | LinkageError cause) {
      failure = cause;
      if (line != null) {
        line.close();
      }
    }
  }
}
