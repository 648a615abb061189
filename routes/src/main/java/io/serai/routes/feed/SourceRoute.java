package io.serai.routes.feed;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The Camel route from a source's capture to the warehouse. Each exchange is a delivery. */
public final class SourceRoute implements AutoCloseable {
  private final ThreadRoute<Delivery, CompletableFuture<Void>> route;

  /** What reads a source, on a thread of the route. */
  public interface Capture extends ThreadRoute.Driver<Delivery, CompletableFuture<Void>> {}

  public SourceRoute(Path folder, String type, String id, Capture capture) {
    this.route = new ThreadRoute<>(folder, type, id, capture, Delivery::apply);
  }

  /** See {@link ThreadRoute#branch}. */
  public <B> Consumer<B> branch(String name, Consumer<B> end) {
    return route.branch(name, end);
  }

  @Override
  public void close() {
    route.close();
  }
}
