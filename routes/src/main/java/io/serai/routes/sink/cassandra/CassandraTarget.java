package io.serai.routes.sink.cassandra;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.SeraiException;
import io.serai.core.sink.Delivery;
import io.serai.core.sink.Outbox;
import io.serai.core.sink.Shape;
import io.serai.routes.feed.Outlook;
import io.serai.routes.sink.Target;
import io.serai.routes.sink.cassandra.Claims.Claim;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** A table in Cassandra. */
final class CassandraTarget implements Target {
  private final Destination destination;
  private @Nullable Link link;
  private @Nullable TableWriter writer;

  /** Whether the last delivery was refused, so that to repeat it would not help. */
  private boolean wasRefused;

  CassandraTarget(Destination destination) {
    this.destination = destination;
  }

  @Override
  public void attach(Shape shape) {
    try (Link brief = Link.open(destination)) {
      new Ownership(brief).attach(shape);
    }
  }

  /** A delivery that was cut short is asked for again, exactly as it was. */
  @Override
  public long open(CamelContext camel) {
    link = Link.open(destination);
    writer = new TableWriter(link);
    Claim claim = writer.claim();
    return claim.isTorn() && !wasRefused ? Outbox.UNKNOWN : claim.delivery();
  }

  @Override
  public long greatestNumberInUse() {
    return requireNonNull(writer).claim().begun();
  }

  @Override
  public boolean deliver(Delivery delivery) {
    try {
      wasRefused = false;
      return requireNonNull(writer).write(delivery);
    } catch (RuntimeException failure) {
      SeraiException explained = explain(failure);
      wasRefused = Outlook.of(explained) == Outlook.NEEDS_A_PERSON;
      throw explained;
    }
  }

  @Override
  public void close() {
    if (link != null) {
      link.close();
      link = null;
    }
  }

  @Override
  public void detach() {
    try (Link brief = Link.open(destination)) {
      new Ownership(brief).release();
    }
  }

  @Override
  public SeraiException explain(Throwable failure) {
    return Failures.explain(failure, destination);
  }
}
