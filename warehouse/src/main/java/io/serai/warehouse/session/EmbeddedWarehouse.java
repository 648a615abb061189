package io.serai.warehouse.session;

import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.View;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.fence.FolderWriter;
import io.serai.core.thread.Threads;
import io.serai.maintenance.ViewListener;
import io.serai.maintenance.dataflow.Spread;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.storage.FolderStore;
import io.serai.warehouse.Measurement;
import io.serai.warehouse.Members;
import io.serai.warehouse.Report;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.RouteLog;
import io.serai.warehouse.ScramVerifier;
import io.serai.warehouse.Session;
import io.serai.warehouse.TableChanges;
import io.serai.warehouse.TableDescription;
import io.serai.warehouse.ViewChange;
import io.serai.warehouse.ViewSubscriber;
import io.serai.warehouse.ViewSubscription;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.control.ShowReport;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.jmx.Beans;
import io.serai.warehouse.member.Roster;
import io.serai.warehouse.query.ReadGate;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import io.serai.warehouse.subscribe.SubscribedView;
import io.serai.warehouse.table.BulkWrite;
import io.serai.warehouse.transaction.Writers;
import io.serai.warehouse.usage.Reads;
import io.serai.warehouse.usage.Trace;
import io.serai.warehouse.usage.Usage;
import io.serai.warehouse.user.Passwords;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An engine, its features and its sessions, which start and stop together. */
public final class EmbeddedWarehouse implements Warehouse {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedWarehouse.class);

  private final Engine engine;
  private final Statements statements = new Statements();
  private final StatementParser parser = new StatementParser(statements);
  private final ShowReport reports = new ShowReport();
  private final Deque<Feature> started = new ArrayDeque<>();
  private final Set<EmbeddedSession> sessions = ConcurrentHashMap.newKeySet();
  private final Writers writers;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(Threads.named("idle-transactions"));
  private final Future<?> sweeps;

  private EmbeddedWarehouse(Engine engine) {
    this.engine = engine;
    engine.share(Warehouse.class, this);
    statements.register(Statement.ShowSetting.class, reports::knows, reports);
    this.writers = new Writers(engine);
    this.sweeps =
        sweeper.scheduleWithFixedDelay(
            () -> sessions.forEach(EmbeddedSession::expireIfIdle), 1, 1, TimeUnit.SECONDS);
  }

  public static EmbeddedWarehouse open(Path folder) {
    return open(FolderStore.open(folder), Spread.LOCAL);
  }

  /** Takes the store over, and closes it if it fails. */
  public static EmbeddedWarehouse open(FolderStore store, Spread spread) {
    List<Feature> features =
        ServiceLoader.load(Feature.class, Feature.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            // Those of other modules build on these, wherever the class path has them.
            .sorted(
                Comparator.comparing(
                    it -> !it.getClass().getName().startsWith(Warehouse.class.getPackageName())))
            .toList();
    List<RepositoryTable> tables = features.stream().flatMap(it -> it.tables().stream()).toList();
    EmbeddedWarehouse warehouse = new EmbeddedWarehouse(Engine.open(store, spread, tables));
    try {
      features.forEach(feature -> feature.prepare(warehouse.engine));
      warehouse.requireVaultsLoaded();
      for (Feature feature : features) {
        feature.start(warehouse.engine, warehouse.statements);
        warehouse.started.push(feature);
      }
      return warehouse;
    } catch (RuntimeException failure) {
      warehouse.close();
      throw failure;
    }
  }

  /** What lies behind the API, for code that extends or measures it. */
  public Engine engine() {
    return engine;
  }

  @Override
  public Session session(String user) {
    return newSession(user);
  }

  private EmbeddedSession newSession(String user) {
    requireOpen();
    Passwords.requireUser(engine.catalog(), user);
    EmbeddedSession session = new EmbeddedSession(engine, user, parser, writers, sessions::remove);
    sessions.add(session);
    if (closed.get()) {
      session.terminate();
    }
    return session;
  }

  @Override
  public TableDescription describe(String name) {
    Relation relation = alone(execution -> find(name, execution));
    return new TableDescription(
        relation.schema(),
        relation.name(),
        Relations.columns(relation),
        relation.key().stream().map(id -> relation.column(id).name()).toList());
  }

  @Override
  public long write(String table, TableChanges changes) {
    return alone(execution -> BulkWrite.run(execution, find(table, execution), changes));
  }

  @Override
  public ViewSubscription subscribe(String name, boolean withSnapshot, ViewSubscriber subscriber) {
    View view = alone(execution -> admit(name, execution));
    List<ResultColumn> columns = Relations.columns(view);
    ViewListener listener =
        new ViewListener() {
          @Override
          public void changed(long timestamp, Batch rows) {
            subscriber.changed(new ViewChange(timestamp, columns, rows));
          }

          @Override
          public void stalled(Problem problem) {
            subscriber.stalled(problem);
          }

          @Override
          public void failed(Problem problem) {
            subscriber.failed(problem);
          }
        };
    SubscribedView followed = SubscribedView.of(view, Set.of(), engine);
    return engine.maintainer().subscribe(followed, withSnapshot, listener)::close;
  }

  @Override
  public RouteLog addRoute(String id, RouteLog.End from, List<RouteLog.End> to) {
    return Usage.of(engine).routes().add(id, from, to);
  }

  @Override
  public void addReport(String name, Report report) {
    reports.add(name, report);
  }

  @Override
  public void setMembers(Members members) {
    engine.shared(Roster.class).set(members);
  }

  @Override
  public void setSqlAddress(String address) {
    engine.shared(Roster.class).setSqlAddress(address);
  }

  @Override
  public List<Measurement> measure() {
    requireOpen();
    return engine.shared(Beans.class).measure();
  }

  @Override
  public boolean isRunning() {
    return !closed.get() && engine.maintainer().stopped() == null;
  }

  @Override
  public Optional<ScramVerifier> verifier(String user) {
    requireOpen();
    return Optional.ofNullable(engine.catalog().user(user)).map(Passwords::verifier);
  }

  @Override
  public void setPassword(String user, String password) {
    requireOpen();
    engine.changeCatalog(Passwords.change(user, password));
  }

  @Override
  public FolderWriter folderWriter() {
    return engine.store().work();
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    sweeps.cancel(false);
    sweeper.shutdown();
    sessions.forEach(EmbeddedSession::terminate);
    // Whatever waits for a paused timeline could not end otherwise.
    engine.maintainer().resume();
    sessions.forEach(EmbeddedSession::close);
    for (Feature feature : started) {
      try {
        feature.stop();
      } catch (RuntimeException failure) {
        LOG.warn("{} did not stop cleanly", feature.getClass().getSimpleName(), failure);
      }
    }
    writers.close();
    engine.close();
  }

  private <T> T alone(Function<Execution, T> work) {
    try (EmbeddedSession session = newSession(ADMIN)) {
      return session.perform(work);
    }
  }

  private static View admit(String name, Execution execution) {
    View view = new ReadGate(execution).admitView(Parser.name(name));
    Trace trace = execution.objects().trace();
    trace.runs("SUBSCRIBE " + Quoting.name(view.schema(), view.name()));
    trace.reads(() -> Reads.ofSubscription(view, execution.catalog()));
    return view;
  }

  private static Relation find(String name, Execution execution) {
    return execution.binder().relation(Parser.name(name));
  }

  /** Otherwise the sources would move on, and the vaults would silently lack that history. */
  private void requireVaultsLoaded() {
    if (!engine.catalog().vaults().all().isEmpty() && !engine.maintainer().recordsHistory()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error("the warehouse has a vault, and nothing on the class path can load it")
          .hint("Add serai-modeling to the class path.");
    }
  }

  private void requireOpen() {
    if (closed.get()) {
      throw SqlState.CONNECTION_DOES_NOT_EXIST.error("the warehouse is closed");
    }
  }
}
