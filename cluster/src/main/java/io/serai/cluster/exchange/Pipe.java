package io.serai.cluster.exchange;

import io.serai.core.error.SqlState;
import io.serai.maintenance.dataflow.FellBehind;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins a thread that runs operators, and may wait, to a job's processor, which must not. Both ways
 * are bounded, so a slow stage slows those before it.
 */
public final class Pipe {
  public static final String CLOSED = "the leader has ended its job";
  public static final String JOB_ENDED = "the job that ran it has ended";
  public static final String MEMBER_LEFT = "a member has left";

  private static final int PARCELS = 16;

  private final BlockingQueue<Parcel> outgoing = new ArrayBlockingQueue<>(PARCELS);
  private final BlockingQueue<Parcel> incoming = new ArrayBlockingQueue<>(PARCELS);
  private final CompletableFuture<String> end = new CompletableFuture<>();
  private volatile @Nullable Thread collector;

  /** For the processor: the next parcel that was sent, if any. A later one wakes its thread. */
  public @Nullable Parcel collect() {
    collector = Thread.currentThread();
    return outgoing.poll();
  }

  /** For the processor: false if there is no room. */
  public boolean deliver(Parcel parcel) {
    return incoming.offer(parcel);
  }

  /** Makes whatever uses it throw {@link FellBehind}, with the first reason that was given. */
  public void end(String reason) {
    end.complete(reason);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it.
  public void onEnd(Consumer<String> action) {
    end.thenAccept(action);
  }

  void requireOpen() {
    if (hasEnded()) {
      throw new FellBehind(end.join());
    }
  }

  public boolean hasEnded() {
    return end.isDone();
  }

  boolean send(Parcel parcel, Duration patience) {
    requireOpen();
    try {
      boolean isSent = outgoing.offer(parcel, patience.toNanos(), TimeUnit.NANOSECONDS);
      LockSupport.unpark(collector);
      return isSent;
    } catch (InterruptedException interrupted) {
      throw interrupted();
    }
  }

  @Nullable Parcel receive(Duration patience) {
    requireOpen();
    try {
      if (incoming.remainingCapacity() == 0) {
        LockSupport.unpark(collector);
      }
      return incoming.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException interrupted) {
      throw interrupted();
    }
  }

  private static RuntimeException interrupted() {
    Thread.currentThread().interrupt();
    return SqlState.QUERY_CANCELED.error("interrupted while waiting for the other members");
  }
}
