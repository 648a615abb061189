package io.serai.cluster.exchange;

import io.serai.cluster.plan.Channel;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Problem;
import io.serai.core.spool.BatchBytes;
import io.serai.core.type.Type;
import io.serai.maintenance.dataflow.RunningPlan;
import io.serai.maintenance.operator.Cancellation;
import io.serai.maintenance.operator.LinearOperators;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A view's plan as the leader sees it: its channels, and the rows that come back from them. */
final class SpreadPlan implements RunningPlan {
  final long view;

  /** The tables and views that it reads. */
  final Set<Long> relations;

  /** The last has its rows. */
  final List<Channel> channels;

  private final List<Type> types;
  private final StateStore state;
  private final Cancellation netting;
  private volatile Seat seat;
  private @Nullable Throwable ownFailure;

  /** The lane that runs it, and how its channels stand there. */
  record Seat(Lane lane, List<Standing> standings) {}

  SpreadPlan(
      long view,
      PlanNode plan,
      List<Channel> channels,
      Seat seat,
      StateStore parent,
      BatchSink sink) {
    this.view = view;
    this.relations = PlanNodes.relations(plan);
    this.channels = channels;
    this.seat = seat;
    this.types = plan.types();
    this.state = parent.child();
    this.netting = new Cancellation(types, state, sink);
  }

  Lane lane() {
    return seat.lane;
  }

  void moveTo(Seat other) {
    seat = other;
  }

  long resultChannel() {
    return channels.get(channels.size() - 1).id();
  }

  void take(Parcel rows) {
    run(() -> netting.accept(0, BatchBytes.read(ByteBuffer.wrap(rows.bytes()), types)));
  }

  /** Sends the step's net change, once all of it is in. */
  void finish() {
    run(netting::finish);
  }

  void close() {
    state.close();
  }

  @Override
  public @Nullable Throwable failure() {
    Throwable failure = ownFailure == null ? first(Standing::failure) : ownFailure;
    return failure == null ? lane().failure() : failure;
  }

  @Override
  public @Nullable Problem rowError() {
    return first(Standing::rowError);
  }

  @Override
  public long stateBytes() {
    return state.bytes() + seat.standings.stream().mapToLong(Standing::stateBytes).sum();
  }

  @Override
  public void subtract(Batch held) {
    run(() -> netting.accept(0, LinearOperators.negated(held)));
  }

  @Override
  public boolean isMisplaced() {
    return lane().isMisplaced();
  }

  private <T> @Nullable T first(Function<Standing, @Nullable T> part) {
    for (Standing standing : seat.standings) {
      T found = part.apply(standing);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** What goes wrong here stops this view, and no other. */
  private void run(Runnable work) {
    try {
      if (failure() == null) {
        work.run();
      }
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      ownFailure = failure;
    }
  }
}
