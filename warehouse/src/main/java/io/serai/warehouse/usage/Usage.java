package io.serai.warehouse.usage;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.Outcomes;
import io.serai.core.thread.Threads;
import io.serai.maintenance.Reading;
import io.serai.warehouse.engine.Engine;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A warehouse's statistics: where they are handed in, and the one thread that writes them. */
public final class Usage {
  private static final Logger LOG = LoggerFactory.getLogger(Usage.class);
  private static final Duration REST = Duration.ofSeconds(1);

  private final Engine engine;
  private final Tray tray = new Tray();
  private final Loads loads = new Loads();
  private final Routes routes;

  /** Made on first use, so that opening a warehouse reads none of it. */
  private final Supplier<StatisticsWriter> writer;

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("statistics"));
  private final Future<?> rounds;
  private volatile UsageSettings settings;
  private boolean hasWarned;

  Usage(Engine engine) {
    this.engine = engine;
    this.routes = new Routes(engine, loads);
    try (Reading reading = engine.maintainer().read()) {
      VaultFlow vaults = new VaultFlow(reading.snapshot(), engine.catalogOf(reading.snapshot()));
      this.writer = Suppliers.memoize(() -> new StatisticsWriter(engine, vaults));
    }
    this.settings = UsageSettings.of(engine);
    tray.setOpen(settings.recordsQueries());
    this.rounds =
        thread.scheduleWithFixedDelay(
            this::tryRound, REST.toMillis(), REST.toMillis(), TimeUnit.MILLISECONDS);
  }

  public static Usage of(Engine engine) {
    return engine.shared(Usage.class);
  }

  /** For one session. */
  public Trace newTrace() {
    return new Trace(tray);
  }

  public Loads loads() {
    return loads;
  }

  public Routes routes() {
    return routes;
  }

  public UsageSettings settings() {
    return settings;
  }

  /** As of the last round, or later. */
  public Collection<Hit> hits() {
    return Collections.unmodifiableCollection(writer.get().queries().hits().all());
  }

  /** As of the last round, or later. */
  public Collection<QueryPattern> patterns() {
    return Collections.unmodifiableCollection(writer.get().queries().patterns().all());
  }

  /** Completes once all that has been handed in is visible. */
  public CompletableFuture<Void> flush() {
    return CompletableFuture.runAsync(this::round, thread);
  }

  /** A query's constants may be values that have been purged since. */
  void forgetConstants() {
    Outcomes.await(flush().thenRunAsync(() -> writer.get().forgetConstants(), thread));
  }

  synchronized void reloadSettings() {
    settings = UsageSettings.of(engine);
    tray.setOpen(settings.recordsQueries());
  }

  void close() {
    rounds.cancel(false);
    routes.clear();
    thread.execute(this::tryRound);
    thread.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
  }

  private void round() {
    routes.describe();
    writer.get().write(tray.empty(), loads.empty(), routes.names());
    writer.get().trim(settings);
  }

  private void tryRound() {
    try {
      round();
      hasWarned = false;
    } catch (RuntimeException | OutOfMemoryError failure) {
      if (!hasWarned) {
        LOG.warn("Statistics could not be written", failure);
      }
      hasWarned = true;
    }
  }
}
