package io.serai.cluster.exchange;

import io.serai.maintenance.dataflow.Limit;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The leader's end of a lane's job. Parcels go out in rounds, each of which ends when every
 * member's barrier has come back. Whatever else comes back meanwhile goes to a receiver.
 */
final class Line implements AutoCloseable {
  /** While the way out is full, the way back must be kept clear. */
  private static final Duration WHILE_FULL = Duration.ofMillis(1);

  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(100);

  final UUID id = UUID.randomUUID();
  final int stages;

  private final int members;
  private final Pipe pipe;
  private final Consumer<Parcel> receiver;
  private Limit limit = Limit.NONE;
  private boolean isRoundDue = true;
  private int barriers;

  Line(Crew crew, int stages, Consumer<Parcel> receiver) {
    this.stages = stages;
    this.members = crew.size();
    this.receiver = receiver;
    this.pipe = crew.start(id, stages);
  }

  /** Lets a limit end any wait from now on, by throwing. */
  void waitWithin(Limit next) {
    limit = next;
  }

  void send(Parcel parcel) {
    isRoundDue |= parcel.kind() == Parcel.Kind.ROWS;
    receive(Duration.ZERO);
    while (!pipe.send(parcel, Duration.ZERO)) {
      receive(WHILE_FULL);
    }
  }

  /** Returns once every stage has carried it out. */
  void order(Order order) {
    byte[] bytes = Json.write(order);
    for (int member = 0; member < members; member++) {
      send(Parcel.of(Parcel.Kind.ORDER, member, 1, bytes));
    }
    awaitBarriers();
  }

  /** Returns once all that the step's rows have led to is back. An idle step costs nothing. */
  void finishStep() {
    pipe.requireOpen();
    if (isRoundDue) {
      for (int member = 0; member < members; member++) {
        send(Parcel.barrier(member, 1));
      }
      awaitBarriers();
      isRoundDue = false;
    }
  }

  boolean hasEnded() {
    return pipe.hasEnded();
  }

  @Override
  public void close() {
    pipe.end(Pipe.CLOSED);
  }

  private void awaitBarriers() {
    while (barriers < members) {
      receive(BETWEEN_CHECKS);
    }
    barriers = 0;
  }

  private void receive(Duration patience) {
    limit.check(0, 0);
    Parcel parcel = pipe.receive(patience);
    if (parcel != null && parcel.kind() == Parcel.Kind.BARRIER) {
      barriers++;
    } else if (parcel != null) {
      receiver.accept(parcel);
    }
  }
}
