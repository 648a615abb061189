package io.serai.cluster.jet;

import com.hazelcast.cluster.Address;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.Inbox;
import io.serai.cluster.exchange.Parcel;
import io.serai.cluster.exchange.Pipe;
import io.serai.cluster.exchange.Post;
import io.serai.cluster.plan.Channel;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs one stage of a lane on one member. Operators push their rows on and cannot stop halfway when
 * an edge is full, so they have a thread of their own, behind a {@link Pipe}. Parcels for later
 * stages pass by.
 */
final class StageProcessor extends AbstractProcessor {
  private final StageSupplier.Job job;
  private final int vertex;

  /** By member, one of its partitions. */
  private int[] stamps = {};

  private AtomicReference<Thread> jetThread = new AtomicReference<>();

  /** Null where the vertex has nothing to do. */
  private @Nullable Pipe pipe;

  /** What a full edge has refused must be the next that it is offered. */
  private @Nullable Stamped leaving;

  StageProcessor(StageSupplier.Job job, int vertex) {
    this.job = job;
    this.vertex = vertex;
  }

  @Override
  protected void init(Context context) {
    Map<Address, int[]> partitions = context.partitionAssignment();
    stamps = job.members().stream().mapToInt(it -> firstOf(partitions.get(it))).toArray();
    HazelcastInstance hazelcast = context.hazelcastInstance();
    int member = job.members().indexOf(hazelcast.getCluster().getLocalMember().getAddress());
    Premises premises = Premises.of(hazelcast);
    jetThread = premises.jetThread();
    if (vertex == 0 || isLast()) {
      pipe = member == Channel.LEADER ? premises.leadersEnd(job.lane()) : null;
    } else if (member >= 0) {
      pipe =
          premises.host().start(job.lane(), new Post(vertex, job.stages(), member, stamps.length));
    }
  }

  @Override
  public void process(int ordinal, Inbox inbox) {
    while (emitWaiting() && inbox.peek() instanceof Stamped item) {
      Parcel parcel = item.parcel();
      if (parcel.stage() != vertex && !isLast()) {
        leaving = stamped(parcel);
      } else if (!Objects.requireNonNull(pipe).deliver(parcel)) {
        return;
      }
      inbox.remove();
    }
  }

  @Override
  public boolean tryProcess() {
    jetThread.lazySet(Thread.currentThread());
    return emitWaiting();
  }

  /** Only the first vertex gets here, having no input. On the leader it never ends. */
  @Override
  public boolean complete() {
    emitWaiting();
    return pipe == null;
  }

  @Override
  public boolean closeIsCooperative() {
    return true;
  }

  @Override
  public void close() {
    if (pipe != null) {
      pipe.end(Pipe.JOB_ENDED);
    }
  }

  private boolean isLast() {
    return vertex > job.stages();
  }

  /** Tells whether the edge had room for all. */
  private boolean emitWaiting() {
    if (pipe == null || isLast()) {
      return true;
    }
    if (pipe.hasEnded()) {
      throw new LaneEnded();
    }
    while (leaving == null || tryEmit(leaving)) {
      Parcel next = pipe.collect();
      if (next == null) {
        leaving = null;
        return true;
      }
      leaving = stamped(next);
    }
    return false;
  }

  private Stamped stamped(Parcel parcel) {
    return new Stamped(stamps[parcel.member()], parcel);
  }

  private static int firstOf(int @Nullable [] partitions) {
    if (partitions == null || partitions.length == 0) {
      throw new LaneEnded();
    }
    return partitions[0];
  }
}
