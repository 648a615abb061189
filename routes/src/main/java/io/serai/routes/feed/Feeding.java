package io.serai.routes.feed;

import io.serai.core.error.SeraiException;
import io.serai.core.source.SourceContext;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.camel.CamelContext;

/** Runs a feed until it is stopped, each time from what the warehouse has made durable. */
final class Feeding implements SourceRoute.Capture {
  private final Feed feed;
  private final SourceContext context;
  private final Requests requests;
  private final Health health;
  private final Retries retries;
  private volatile boolean stopped;

  Feeding(Feed feed, SourceContext context, Requests requests, Health health) {
    this.feed = feed;
    this.context = context;
    this.requests = requests;
    this.health = health;
    this.retries = new Retries(health);
  }

  @Override
  public void run(CamelContext camel, Function<Delivery, CompletableFuture<Void>> route) {
    Attempt attempt = new Attempt(context, camel, route, requests, health);
    while (!stopped) {
      retries.begin();
      long began = System.nanoTime();
      try {
        attempt.settle();
        requests.offerAgain();
        feed.run(attempt);
      } catch (Exception | OutOfMemoryError | LinkageError failure) {
        if (stopped || !pauseAfter(feed.explain(failure), began)) {
          return;
        }
      }
    }
  }

  @Override
  public void stop() {
    stopped = true;
    feed.abort();
  }

  void retryNow() {
    retries.hurry();
  }

  /** A request that came after the attempt began may follow the remedy, so it gets another. */
  private boolean pauseAfter(SeraiException failure, long began) {
    retries.report(failure, context);
    Outlook outlook = Outlook.of(failure);
    requests.fail(it -> it.madeAt() - began <= 0 && outlook.endsWaitSince(it.madeAt()), failure);
    try {
      retries.pause(requests.anyWaiting());
      return true;
    } catch (InterruptedException interrupt) {
      return !stopped;
    }
  }
}
