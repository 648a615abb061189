package io.serai.routes.camel;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.memory.HeapShares;
import io.serai.core.source.SourceSettings;
import io.serai.core.thread.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.builder.RouteBuilder;

/** A source's routes, one for each endpoint. Each holds its exchanges until they are durable. */
final class Consumers implements AutoCloseable {
  private static final long MOST_BYTES_IN_A_COMMIT = HeapShares.part(16, 32 << 20);

  private final SourceSettings source;
  private final FolderCamel camel;
  private final List<Inlet> inlets = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Parcel> waiting = new LinkedBlockingQueue<>();
  private boolean stopped;
  private volatile boolean closed;

  Consumers(SourceSettings source, FolderCamel camel) {
    this.source = source;
    this.camel = camel;
  }

  synchronized void start(String uri) {
    if (stopped) {
      return;
    }
    Endpoint endpoint = camel.endpoint(uri);
    WholeFileLock.guard(endpoint);
    Inlet inlet = new Inlet(source, uri, "serai_" + source.identity() + "_" + inlets.size());
    inlets.add(inlet);
    try {
      synchronized (camel.context()) {
        RouteBuilder.addRoutes(
            camel.context(),
            routes ->
                routes
                    .from(endpoint)
                    .routeId(inlet.routeId())
                    .autoStartup(false)
                    .streamCache("false")
                    // The endpoint deals with a failure, and a logged exchange would show rows.
                    .errorHandler(routes.noErrorHandler())
                    .process(exchange -> hold(inlet, exchange)));
      }
      camel.context().getRouteController().startRoute(inlet.routeId());
      inlet.watch(camel.context().getRoute(inlet.routeId()).getConsumer());
    } catch (Exception | LinkageError failure) {
      throw inlet.explain(failure);
    }
  }

  /** All that wait, within a bound. It waits this long for the first. */
  List<Parcel> take(Duration patience) throws InterruptedException {
    List<Parcel> taken = new ArrayList<>();
    long bytes = 0;
    Parcel next = waiting.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
    while (next != null) {
      taken.add(next);
      bytes += next.bytes();
      next = bytes < MOST_BYTES_IN_A_COMMIT ? waiting.poll() : null;
    }
    return taken;
  }

  /** Completes once the endpoints that read folders have handed over what lies there now. */
  CompletableFuture<Void> drain() {
    return CompletableFuture.allOf(
        inlets.stream().map(Inlet::drain).toArray(CompletableFuture<?>[]::new));
  }

  Optional<SeraiException> trouble() {
    return inlets.stream().flatMap(inlet -> inlet.trouble().stream()).findFirst();
  }

  /** Takes no more exchanges, and waits for those that are under way. */
  synchronized void stop() {
    stopped = true;
    Threads.uninterrupted(() -> inlets.forEach(inlet -> camel.removeRoute(inlet.routeId())));
    inlets.clear();
  }

  /** Fails the exchanges that nothing will load now, so that their endpoints keep them. */
  @Override
  public void close() {
    closed = true;
    refuseWaiting();
    stop();
  }

  private void hold(Inlet inlet, Exchange exchange) throws IOException, InvalidPayloadException {
    Parcel parcel = inlet.receive(exchange);
    waiting.add(parcel);
    if (closed) {
      refuseWaiting();
    }
    try {
      // To leave on an interrupt would fail an exchange whose rows may yet commit.
      Uninterruptibles.getUninterruptibly(parcel.done());
    } catch (ExecutionException failure) {
      throw SeraiException.from(failure);
    }
  }

  private void refuseWaiting() {
    for (Parcel parcel = waiting.poll(); parcel != null; parcel = waiting.poll()) {
      parcel.end(source.error(SqlState.ADMIN_SHUTDOWN, "has stopped"));
    }
  }
}
