package io.serai.warehouse.sink;

import io.serai.catalog.Sink;
import io.serai.catalog.Sinks;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.warehouse.engine.Chore;
import io.serai.warehouse.engine.Engine;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A warehouse's running sinks. They follow the catalog, from which CASCADE may take one. */
public final class SinkLinks implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SinkLinks.class);
  private static final Duration UPKEEP_EVERY = Duration.ofMillis(500);

  private final Engine engine;
  private final Map<Long, SinkLink> links = new ConcurrentHashMap<>();
  private final Chore expiry;
  private final Chore retirement;

  SinkLinks(Engine engine) {
    this.engine = engine;
    engine.catalog().sinks().all().forEach(this::open);
    // Retiring may wait for a target, and must not keep old snapshots alive meanwhile.
    this.expiry =
        Chore.start("sinks", UPKEEP_EVERY, any -> links.values().forEach(SinkLink::expireBookmark));
    this.retirement = Chore.start("dropped-sinks", UPKEEP_EVERY, any -> retireDropped());
  }

  /** Null once the sink is gone, and for a moment after it has come. */
  public @Nullable SinkLink find(long id) {
    return links.get(id);
  }

  /** The links to the sinks of the latest catalog, by name. */
  List<SinkLink> all() {
    return engine.catalog().sinks().all().stream()
        .flatMap(sink -> Stream.ofNullable(find(sink.id())))
        .toList();
  }

  @Nullable SinkLink find(String name) {
    Sink sink = engine.catalog().sinks().named(name);
    return sink == null ? null : find(sink.id());
  }

  SinkLink require(String name) {
    SinkLink link = find(name);
    if (link == null) {
      throw Sinks.missing(name);
    }
    return link;
  }

  void open(Sink sink) {
    SinkLink link = new SinkLink(engine, sink);
    links.put(sink.id(), link);
    link.open();
  }

  /** Stops a sink that has left the catalog, and returns why its claim is left, if it is. */
  synchronized @Nullable Problem retire(SinkLink link) {
    if (!links.remove(link.sink().id(), link)) {
      return null;
    }
    try {
      link.close();
      SinkOptions.connector(link.sink(), engine).detach();
      return null;
    } catch (RuntimeException failure) {
      return SeraiException.from(failure).problem();
    }
  }

  synchronized void retireDropped() {
    // In this order, since a link comes only after its sink is in the catalog.
    List<SinkLink> known = List.copyOf(links.values());
    if (known.isEmpty()) {
      return;
    }
    Sinks sinks = engine.catalog().sinks();
    for (SinkLink link : known) {
      Problem problem = sinks.withId(link.sink().id()) == null ? retire(link) : null;
      if (problem != null) {
        LOG.warn("Could not release the target of {}: {}", link.sink(), problem.message());
      }
    }
  }

  @Override
  public void close() {
    expiry.close();
    retirement.close();
    links.values().forEach(SinkLink::close);
  }
}
