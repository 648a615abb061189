package io.serai.warehouse.keep;

import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.remote.RemoteTables;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceContext;
import io.serai.warehouse.engine.Engine;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way to ask one source for rows, through whichever connector runs for it. */
public final class Remote {
  private static final Logger LOG = LoggerFactory.getLogger(Remote.class);

  private final Engine engine;
  private final long source;

  /** Null while no connector has been started, or if its type takes no questions. */
  private volatile @Nullable RemoteTables running;

  private @Nullable Set<Long> watched;

  public Remote(Engine engine, long source) {
    this.engine = engine;
    this.source = source;
  }

  /** Refuses a mode that the connector cannot serve. */
  public static void requireSuited(Source source, Connector connector) {
    if (source.keep() != Keep.COPY && connector.remote().isEmpty()) {
      throw SqlState.FEATURE_NOT_SUPPORTED
          .error(
              "a source of type %s cannot have %s"
                  .formatted(source.type(), Unkept.option(source.keep())))
          .detail("It cannot say which changes an answer to a query includes.")
          .hint("Use " + Unkept.option(Keep.COPY) + ".");
    }
  }

  /** Starts a connector, which is first told what to watch. */
  public void start(Connector connector, SourceContext context) {
    RemoteTables tables = connector.remote().orElse(null);
    synchronized (this) {
      running = null;
      watched = null;
      watch(tables);
    }
    connector.start(context);
    running = tables;
    watchWanted();
  }

  public void stopped() {
    running = null;
  }

  public @Nullable RemoteTables running() {
    return running;
  }

  /** Tells the connector which tables the views use, if that has changed. It waits for nothing. */
  public synchronized void watchWanted() {
    watch(running);
  }

  /** Asks for new estimates. Plans make do with the old ones if the source does not answer. */
  public void fetchProfile() {
    RemoteTables tables = running;
    if (tables != null) {
      try {
        engine.profiles().put(source, tables.profile(), engine);
      } catch (SeraiException failure) {
        LOG.warn("A source keeps its earlier estimates: {}", failure.getMessage());
      }
    }
  }

  private void watch(@Nullable RemoteTables tables) {
    if (tables == null) {
      return;
    }
    Catalog catalog = engine.catalog();
    Set<Long> wanted =
        engine.maintainer().wanted().keySet().stream()
            .filter(id -> catalog.relation(id) instanceof MirroredTable it && it.source() == source)
            .collect(toSet());
    if (!wanted.equals(watched)) {
      watched = wanted;
      tables.watch(wanted);
    }
  }
}
