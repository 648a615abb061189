package io.serai.routes.t24;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceContext.Mirror;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceTable;
import io.serai.core.source.StoredObject;
import io.serai.core.thread.Threads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds to any database's connector the tables that its RECID and XMLRECORD columns stand for. */
final class T24Connector implements Connector {
  private static final Logger LOG = LoggerFactory.getLogger(T24Connector.class);
  private static final int SECONDS_BETWEEN_LOOKS = 1;

  private final Connector database;
  private final SourceSettings settings;
  private final SourceOptions options;
  private volatile @Nullable Run run;

  /** The thread follows a dictionary's file, and serves statements. It ends with the run. */
  private record Run(
      DerivingContext context,
      ScheduledExecutorService thread,
      Queue<CompletableFuture<Void>> waiting) {}

  T24Connector(Connector database, SourceSettings settings, SourceOptions options) {
    this.database = database;
    this.settings = settings;
    this.options = options;
  }

  @Override
  public List<SourceTable> attach(Consumer<Problem> notices) {
    List<SourceTable> tables = new ArrayList<>(database.attach(notices));
    try {
      List<RawTable> raws =
          tables.stream().flatMap(it -> RawTable.of(new Mirror(0, it, false)).stream()).toList();
      checkNames(raws);
      List<RawTable> chosen = raws.stream().filter(it -> options.chooses(it.name())).toList();
      Dictionaries dictionaries = new Dictionaries(options);
      Map<String, Dictionary> found = dictionaries.inFile(chosen);
      for (RawTable raw : chosen) {
        Family empty = Family.empty(raw.name());
        Mapping mapping = new Mapping(dictionaries.knowledge(empty, found));
        List<String> taken = tables.stream().map(SourceTable::name).toList();
        tables.addAll(empty.as(mapping, "", taken, Derivation.obstacle(raw)).tables());
      }
      return tables;
    } catch (RuntimeException failure) {
      database.detach();
      throw failure;
    }
  }

  @Override
  public void start(SourceContext context) {
    Run started =
        new Run(
            new DerivingContext(context, options, settings.folder()),
            Executors.newSingleThreadScheduledExecutor(Threads.named("t24")),
            new ConcurrentLinkedQueue<>());
    run = started;
    database.start(started.context());
    watch(started);
  }

  @Override
  public void pause() {
    database.pause();
    endRun();
  }

  @Override
  public void stop() {
    database.stop();
    endRun();
  }

  @Override
  public CompletableFuture<Void> sync() {
    return thenRefresh(database.sync());
  }

  @Override
  public CompletableFuture<Void> reload(long tableId) {
    return isForced(tableId) ? sync() : thenRefresh(database.reload(tableId));
  }

  @Override
  public CompletableFuture<Void> retry(long tableId) {
    return isForced(tableId) ? sync() : thenRefresh(database.retry(tableId));
  }

  @Override
  public Optional<String> preparedIdentity() {
    return database.preparedIdentity();
  }

  @Override
  public void verify(String position) {
    database.verify(position);
    new Dictionaries(options).inFile(List.of());
  }

  @Override
  public void detach() {
    database.detach();
  }

  @Override
  public Optional<Problem> leftover() {
    return database.leftover();
  }

  @Override
  public Optional<List<StoredObject>> space() {
    return database.space();
  }

  @Override
  public SourceHealth health() {
    return database.health();
  }

  private void checkNames(List<RawTable> raws) {
    Set<String> missing = new HashSet<>(options.tables().keySet());
    Optional.ofNullable(options.dictionaryTable()).ifPresent(missing::add);
    raws.forEach(raw -> missing.remove(Dictionary.normal(raw.name())));
    if (!missing.isEmpty()) {
      throw settings
          .error(
              SqlState.UNDEFINED_TABLE,
              "mirrors no table " + String.join(" or ", missing) + " with RECID and XMLRECORD")
          .hint(
              "Check the options t24_tables and t24_dictionary, and list both in any option tables.");
    }
  }

  /** Has all the records of a derived table derived again. False if it is the database's own. */
  private boolean isForced(long table) {
    Run running = run;
    String raw = running == null ? null : running.context().rawOf(table);
    if (running != null && raw != null) {
      running.context().force(raw);
    }
    return raw != null;
  }

  private CompletableFuture<Void> thenRefresh(CompletableFuture<Void> first) {
    Run running = run;
    if (running == null) {
      return first;
    }
    CompletableFuture<Void> refreshed =
        first.thenComposeAsync(ok -> refresh(running), running.thread());
    running.waiting().removeIf(CompletableFuture::isDone);
    running.waiting().add(refreshed);
    return refreshed.copy();
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // A failure is logged, and the next look tries again.
  private static void watch(Run running) {
    running
        .thread()
        .scheduleWithFixedDelay(
            () ->
                refresh(running)
                    .exceptionally(
                        failure -> {
                          LOG.debug("T24 tables could not follow their dictionary", failure);
                          return null;
                        }),
            SECONDS_BETWEEN_LOOKS,
            SECONDS_BETWEEN_LOOKS,
            TimeUnit.SECONDS);
  }

  private static CompletableFuture<Void> refresh(Run running) {
    try {
      return running.context().refresh();
    } catch (InterruptedException stopped) {
      return CompletableFuture.failedFuture(stopped());
    } catch (RuntimeException failure) {
      return CompletableFuture.failedFuture(failure);
    }
  }

  private void endRun() {
    Run running = run;
    run = null;
    if (running != null) {
      running.waiting().forEach(request -> request.completeExceptionally(stopped()));
      running.thread().shutdownNow();
      Uninterruptibles.awaitTerminationUninterruptibly(running.thread());
    }
  }

  private static SeraiException stopped() {
    return SqlState.ADMIN_SHUTDOWN.error("the source was stopped or altered meanwhile");
  }
}
