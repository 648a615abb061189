package io.serai.warehouse.source;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Quoting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A database with one keyless table, {@code sale (amount bigint)}, so that a change that is applied
 * twice shows. It feeds its follower on the thread that changes it, and its position is the length
 * of its log.
 */
public final class FakeDatabase {
  static final SourceTable SALE = table("1", "sale", Type.BIGINT);
  static final Instant DOWN_SINCE = Instant.parse("2024-03-01T08:30:00Z");

  private static final Map<String, FakeDatabase> HOSTS = new ConcurrentHashMap<>();

  final String host = UUID.randomUUID().toString();
  final Set<String> installed = ConcurrentHashMap.newKeySet();
  volatile String password = "s3cr'et";
  volatile Runnable whileInstalling = () -> {};
  volatile List<SourceTable> tables = List.of(SALE);

  private final List<Long> log = new ArrayList<>();
  private final List<Long> unlogged = new ArrayList<>();
  private volatile SourceHealth health;
  private SourceContext follower;
  private int sent;
  private CompletableFuture<Void> visible = CompletableFuture.completedFuture(null);

  public FakeDatabase() {
    HOSTS.put(host, this);
    comeUp();
  }

  static FakeDatabase at(String host) {
    FakeDatabase database = HOSTS.get(host);
    if (database == null) {
      throw SqlState.UNABLE_TO_CONNECT.error("no such host");
    }
    return database;
  }

  static SourceTable table(String localId, String name, Type amount) {
    return new SourceTable(
        localId,
        name,
        List.of(new SourceTable.Attribute(1, "amount", amount, null)),
        List.of(),
        null);
  }

  static Edit rows(long table, List<Long> amounts) {
    Batch batch = Batch.of(List.of(Type.BIGINT));
    for (long amount : amounts) {
      batch.column(0).append(amount);
      batch.endRow(1);
    }
    return new Edit.Rows(table, batch);
  }

  /** The statement that makes this a source. */
  public String create(String name) {
    return "CREATE SOURCE %s TYPE fake WITH (host = '%s', password = %s)"
        .formatted(name, host, Quoting.string(password));
  }

  public synchronized void sell(long amount) {
    log.add(amount);
    send();
  }

  /** Adds a row that only reading the table again will find. */
  synchronized void sellUnlogged(long amount) {
    unlogged.add(amount);
  }

  public void goDown() {
    Problem refused =
        SqlState.UNABLE_TO_CONNECT.error("connection refused").hint("Start the fake.").problem();
    health = new SourceHealth(SourceHealth.State.RECONNECTING, DOWN_SINCE, refused, null);
  }

  synchronized void comeUp() {
    health = new SourceHealth(SourceHealth.State.RUNNING, Instant.now(), null, 4096L);
    send();
  }

  SourceHealth health() {
    return health;
  }

  List<SourceTable> install(String identity) {
    installed.add(identity);
    whileInstalling.run();
    return tables;
  }

  synchronized SourceContext follower() {
    return follower;
  }

  synchronized void feed(SourceContext context) {
    follower = context;
    if (context != null) {
      sent = context.position() == null ? -1 : Integer.parseInt(context.position());
      visible = CompletableFuture.completedFuture(null);
      send();
    }
  }

  synchronized CompletableFuture<Void> sync() {
    return health.problem() == null
        ? visible.copy()
        : CompletableFuture.failedFuture(health.problem().toException());
  }

  synchronized CompletableFuture<Void> reload() {
    long table = follower.tables().get(0).id();
    sent = log.size();
    commit(
        new Edit.BeginReload(table),
        rows(table, log),
        rows(table, unlogged),
        new Edit.EndReload(table));
    return visible;
  }

  private void send() {
    if (follower == null || health.problem() != null) {
      return;
    }
    if (sent < 0) {
      reload();
    }
    while (sent < log.size()) {
      commit(rows(follower.tables().get(0).id(), List.of(log.get(sent++))));
    }
  }

  private void commit(Edit... edits) {
    try (SourceTransaction transaction = follower.begin()) {
      List.of(edits).forEach(transaction::add);
      visible = transaction.commit(Integer.toString(sent), Instant.now());
    }
  }
}
