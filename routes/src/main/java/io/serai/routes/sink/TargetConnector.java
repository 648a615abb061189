package io.serai.routes.sink;

import io.serai.core.error.SeraiException;
import io.serai.core.sink.Delivery;
import io.serai.core.sink.Outbox;
import io.serai.core.sink.Shape;
import io.serai.core.sink.SinkConnector;
import io.serai.core.sink.SinkSettings;
import io.serai.routes.feed.Health;
import io.serai.routes.feed.Outlook;
import io.serai.routes.feed.Retries;
import io.serai.routes.feed.ThreadRoute;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of a sink whose particulars are a {@link Target}. Each exchange is a delivery. */
public final class TargetConnector implements SinkConnector {
  private static final Logger LOG = LoggerFactory.getLogger(TargetConnector.class);

  private final String type;
  private final SinkSettings settings;
  private final Target target;
  private final Retries retries = new Retries(new Health());
  private @Nullable ThreadRoute<Delivery, Boolean> route;

  public TargetConnector(String type, SinkSettings settings, Target target) {
    this.type = type;
    this.settings = settings;
    this.target = target;
  }

  @Override
  public void attach(Shape shape) {
    try {
      settings.term().confirm();
      target.attach(shape);
    } catch (Exception | LinkageError failure) {
      throw target.explain(failure);
    }
  }

  @Override
  public void start(Outbox outbox) {
    String id = "serai_" + settings.identity();
    route = new ThreadRoute<>(settings.folder(), type, id, new Delivering(outbox), this::deliver);
  }

  @Override
  public void stop() {
    if (route != null) {
      route.close();
      route = null;
    }
  }

  @Override
  public void detach() {
    try {
      settings.term().confirm();
      target.detach();
    } catch (Exception | LinkageError failure) {
      throw target.explain(failure);
    }
  }

  @Override
  public void hurry() {
    retries.hurry();
  }

  private boolean deliver(Delivery delivery) {
    try {
      return target.deliver(delivery);
    } catch (Exception | OutOfMemoryError | LinkageError failure) {
      throw target.explain(failure);
    }
  }

  /** Delivers until it is stopped, each time from what the target says that it holds. */
  private final class Delivering implements ThreadRoute.Driver<Delivery, Boolean> {
    private final Outbox outbox;
    private volatile boolean stopped;
    private long lastTaken;

    Delivering(Outbox outbox) {
      this.outbox = outbox;
    }

    @Override
    public void run(CamelContext camel, Function<Delivery, Boolean> send) {
      while (!stopped) {
        retries.begin();
        try {
          attempt(camel, send);
        } catch (Exception | OutOfMemoryError | LinkageError failure) {
          if (stopped || !pauseAfter(failure)) {
            return;
          }
        }
      }
    }

    @Override
    public void stop() {
      stopped = true;
      target.abort();
    }

    private void attempt(CamelContext camel, Function<Delivery, Boolean> send) throws Exception {
      try {
        settings.term().confirm();
        long held = target.open(camel);
        // Whoever opened the target before its successor did is shut out by that.
        settings.term().confirm();
        outbox.resume(held, target.greatestNumberInUse());
        while (!stopped) {
          Delivery delivery = outbox.next();
          if (send.apply(delivery)) {
            lastTaken = delivery.number();
            outbox.taken();
          } else {
            outbox.declined();
          }
        }
      } finally {
        close();
      }
    }

    private void close() {
      try {
        target.close();
      } catch (RuntimeException failure) {
        LOG.warn("{} did not close cleanly: {}", settings, target.explain(failure).getMessage());
      }
    }

    private boolean pauseAfter(Throwable cause) {
      SeraiException failure = cause instanceof SeraiException own ? own : target.explain(cause);
      retries.report(failure, Long.toString(lastTaken));
      outbox.failed(failure.problem(), Outlook.of(failure) == Outlook.NEEDS_A_PERSON);
      try {
        retries.pause(false);
        return true;
      } catch (InterruptedException interrupt) {
        return !stopped;
      }
    }
  }
}
