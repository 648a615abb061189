package io.serai.warehouse.source;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.Source;
import io.serai.catalog.Source.Phase;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.remote.RemoteTables;
import io.serai.core.source.Connector;
import io.serai.core.thread.Threads;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.engine.SourceWatch;
import io.serai.warehouse.keep.KeepChange;
import io.serai.warehouse.keep.LinkOrigins;
import io.serai.warehouse.keep.Refills;
import io.serai.warehouse.statement.Execution;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A warehouse's links to its sources, and what their health means for a reader. */
public final class Sources implements SourceWatch, AutoCloseable {
  static final CommandTag ALTERED = CommandTag.of("ALTER SOURCE");

  private static final Logger LOG = LoggerFactory.getLogger(Sources.class);
  private static final Duration CLEAN_UP_EVERY = Duration.ofSeconds(10);

  /** How long a read of a table with no rows yet waits for a connection to come back. */
  private static final Duration RECONNECT_PATIENCE = Duration.ofSeconds(5);

  private final Engine engine;
  private final Books books;
  private final Refills refills;
  private final Map<Long, Link> links = new ConcurrentHashMap<>();
  private final ScheduledExecutorService cleaner =
      Executors.newSingleThreadScheduledExecutor(Threads.named("detach"));

  Sources(Engine engine) {
    this.engine = engine;
    this.books = new Books(engine);
    this.refills = new Refills(engine, books);
  }

  /** Starts what was running, and finishes each CREATE or DROP that a crash cut short. */
  void start() {
    KeepChange.scrub(engine);
    engine.onCatalogChange(() -> links.values().forEach(link -> link.remote().watchWanted()));
    for (Source source : engine.catalog().sources()) {
      Link link = register(source, Connectors.orBroken(source, engine));
      link.recover();
      if (link.source().phase() == Phase.DETACHING) {
        cleanUp(link, Duration.ZERO);
      }
    }
    engine.maintainer().connect(new LinkOrigins(engine, this, refills));
  }

  public Books books() {
    return books;
  }

  public Refills refills() {
    return refills;
  }

  /** The link to a source, or null once that is gone. */
  public @Nullable Link link(long id) {
    return links.get(id);
  }

  /** The link to the source of this name, or raises 42704. */
  Link link(String name, Execution execution) {
    Source source = execution.catalog().source(name);
    Link link = source == null ? null : links.get(source.id());
    if (link == null) {
      throw missing(name);
    }
    return link;
  }

  /** The link to the source of a table, or raises 42704. */
  public Link linkOf(MirroredTable table) {
    Link link = links.get(table.source());
    if (link == null) {
      throw missing(table.schema());
    }
    return link;
  }

  /** Starts an ALTER SOURCE, which cannot be rolled back. */
  Link toAlter(String name, Execution execution) {
    execution.requireWritable(ALTERED.command());
    execution.standAlone(ALTERED.command());
    return link(name, execution);
  }

  /** The links to the sources in a catalog, by name. */
  List<Link> links(Catalog catalog) {
    return linksOf(catalog.sources().stream().map(Source::id));
  }

  public static SeraiException missing(String name) {
    return SqlState.UNDEFINED_OBJECT.error("source \"" + name + "\" does not exist");
  }

  void create(Source source, Execution execution) {
    Link link = register(source, Connectors.of(source, engine));
    try {
      link.attach(execution::notice);
    } catch (RuntimeException failure) {
      cleanUpLater(link);
      throw failure;
    }
    if (source.keep() != Keep.COPY) {
      fetchProfile(link);
    }
  }

  void fetchProfile(Link link) {
    if (!link.status().isDown()) {
      link.remote().fetchProfile();
    }
  }

  @Override
  public boolean takesQuestions(MirroredTable table) {
    Link link = links.get(table.source());
    return link != null && link.takesQuestions();
  }

  @Override
  public @Nullable RemoteTables remoteOf(MirroredTable table) {
    Link link = links.get(table.source());
    return link == null ? null : link.remote().running();
  }

  @Override
  public void fetchProfiles(Collection<? extends Relation> relations) {
    linksBehind(relations).forEach(this::fetchProfile);
  }

  /** Goes on trying to remove what a dropped source has installed, if that is still to do. */
  void cleanUpLater(Link link) {
    cleanUp(link, CLEAN_UP_EVERY);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
  private void cleanUp(Link link, Duration delay) {
    if (link(link.source().id()) == null || cleaner.isShutdown()) {
      return;
    }
    Runnable attempt =
        () -> {
          try {
            link.retryDetach();
          } catch (RuntimeException failure) {
            LOG.warn("Could not finish dropping {}", link.source(), failure);
          }
          cleanUpLater(link);
        };
    cleaner.schedule(attempt, delay.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void checkReachable(MirroredTable table, String waiter) {
    Link link = links.get(table.source());
    if (link == null) {
      return;
    }
    SourceStatus status = link.status();
    boolean mayBeBackSoon =
        status.state() == SourceStatus.State.RECONNECTING
            && status.since().plus(RECONNECT_PATIENCE).isAfter(Instant.now());
    if (status.isDown() && !mayBeBackSoon) {
      throw status.explain(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, waiter + ", and ");
    }
  }

  @Override
  public List<Problem> notices(Catalog catalog, Collection<Relation> relations) {
    List<Problem> notices = new ArrayList<>();
    for (Link link : linksBehind(relations)) {
      SourceStatus status = link.status();
      if (status.isDown()) {
        notices.add(status.explain(SqlState.SUCCESSFUL_COMPLETION, "").problem());
      }
    }
    return notices;
  }

  @Override
  public void awaitFresh(
      Catalog catalog, View view, Duration maxStaleness, Cancellation cancellation) {
    StalenessLimit limit = new StalenessLimit(view, maxStaleness, Instant.now());
    linksBehind(catalog.upstream(List.of(view))).forEach(link -> limit.await(link, cancellation));
  }

  @Override
  public void close() {
    cleaner.shutdownNow();
    for (Link link : links.values()) {
      try {
        link.close();
      } catch (RuntimeException failure) {
        LOG.warn("{} did not stop cleanly", link.source(), failure);
      }
    }
    refills.close();
  }

  private Link register(Source source, Connector connector) {
    Link link = new Link(engine, books, source, connector, () -> links.remove(source.id()));
    links.put(source.id(), link);
    return link;
  }

  private List<Link> linksBehind(Collection<? extends Relation> relations) {
    if (links.isEmpty()) {
      return List.of();
    }
    return linksOf(
        relations.stream()
            .filter(MirroredTable.class::isInstance)
            .map(table -> ((MirroredTable) table).source()));
  }

  private List<Link> linksOf(Stream<Long> ids) {
    return ids.distinct()
        .map(links::get)
        .filter(Objects::nonNull)
        .map(link -> Map.entry(link.source().name(), link))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }
}
