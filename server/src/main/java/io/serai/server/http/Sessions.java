package io.serai.server.http;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Lends a limited number of requests a session each, whose work ends when their client goes. */
final class Sessions {
  private final Warehouse warehouse;
  private final String purpose;
  private final int most;
  private final Semaphore free;

  Sessions(Warehouse warehouse, String purpose, int most) {
    this.warehouse = warehouse;
    this.purpose = purpose;
    this.most = most;
    this.free = new Semaphore(most);
  }

  /** A limit of zero is none. No {@code SET statement_timeout} lifts it. */
  <T> T run(Exchange exchange, String user, Duration limit, Function<Session, T> work) {
    if (!free.tryAcquire()) {
      throw SqlState.TOO_MANY_CONNECTIONS
          .error("%s %s are open over HTTP already".formatted(most, purpose))
          .hint("Try again when one has ended, or use the SQL port.");
    }
    long start = System.nanoTime();
    BooleanSupplier isLate = () -> !limit.isZero() && System.nanoTime() - start > limit.toNanos();
    try (Session session = warehouse.session(user)) {
      session.identify("http");
      // A cancel reaches only a statement that is running, so it is repeated.
      Future<?> watch =
          exchange.watch(
              () -> {
                if (exchange.isClientGone() || isLate.getAsBoolean()) {
                  session.cancel();
                }
              });
      try {
        return work.apply(session);
      } finally {
        watch.cancel(false);
      }
    } catch (SeraiException failure) {
      if (failure.state() == SqlState.QUERY_CANCELED && isLate.getAsBoolean()) {
        throw SqlState.QUERY_CANCELED
            .error("canceling statement after its time limit of " + limit.toMillis() + " ms")
            .hint("Give /api/sql a greater timeout_ms, or use the SQL port.")
            .causedBy(failure);
      }
      throw failure;
    } finally {
      free.release();
    }
  }
}
