package io.serai.warehouse.keep;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Outcomes;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.remote.RemoteTables;
import io.serai.core.remote.TableProfile;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A database that can be copied or asked. It has {@code item (id, kind, price, secret)} and {@code
 * kind (id, name)}, feeds its follower on the thread that changes it, and numbers its transactions
 * by their place in its log.
 */
final class Depot implements RemoteTables {
  static final String SECRET = "a value that must stay at the source";
  static final Map<String, Depot> HOSTS = new ConcurrentHashMap<>();

  final String host;
  final List<Selection> reads = new CopyOnWriteArrayList<>();
  volatile Set<Long> watched = Set.of();
  volatile CompletableFuture<Void> answering = CompletableFuture.completedFuture(null);
  volatile SourceHealth health;

  /** How many of the next reads give way to another session, once they have sent their rows. */
  final AtomicInteger givingWay = new AtomicInteger();

  private final Map<String, SourceTable> tables = new TreeMap<>();
  private final Map<String, List<Map<Integer, Object>>> rows = new HashMap<>();
  private final List<Consumer<SourceTransaction>> log = new ArrayList<>();
  private final Map<String, Long> ids = new ConcurrentHashMap<>();
  private SourceContext follower;
  private boolean isCopied;
  private boolean loads = true;
  private int sent;
  private CompletableFuture<Void> visible = CompletableFuture.completedFuture(null);

  Depot() {
    this(UUID.randomUUID().toString());
  }

  Depot(String host) {
    this.host = host;
    HOSTS.put(host, this);
    comeUp();
    create(
        "item",
        "id",
        Type.INTEGER,
        "kind",
        Type.INTEGER,
        "price",
        Type.INTEGER,
        "secret",
        Type.TEXT);
    create("kind", "id", Type.INTEGER, "name", Type.TEXT);
  }

  String asSource(String name, String keep) {
    return "CREATE SOURCE %s TYPE depot WITH (host = '%s', keep = '%s')"
        .formatted(name, host, keep);
  }

  synchronized List<SourceTable> tables() {
    return List.copyOf(tables.values());
  }

  /** Adds a row, in place of any with its id. */
  void put(String table, Object... values) {
    putAll(table, List.of(List.of(values)));
  }

  synchronized void putAll(String table, List<List<Object>> given) {
    SourceTable shape = tables.get(table);
    List<Map<Integer, Object>> added = new ArrayList<>();
    for (List<Object> values : given) {
      Map<Integer, Object> row = new HashMap<>();
      shape.columns().forEach(column -> row.put(column.localId(), values.get(row.size())));
      added.add(row);
    }
    Set<Object> keys = added.stream().map(row -> row.get(1)).collect(toSet());
    List<Map<Integer, Object>> removed =
        rows.get(table).stream().filter(row -> keys.contains(row.get(1))).toList();
    rows.get(table).removeIf(row -> keys.contains(row.get(1)));
    rows.get(table).addAll(added);
    record(
        transaction -> {
          write(transaction, shape, removed, -1);
          write(transaction, shape, added, 1);
        });
  }

  /** Removes rows without saying which. */
  synchronized void loseItemsOfKind(int kind) {
    rows.get("item").removeIf(row -> row.get(2).equals(kind));
    record(transaction -> transaction.withhold(ids.get("item")));
  }

  synchronized void truncate(String table) {
    rows.get(table).clear();
    record(transaction -> transaction.add(new Edit.Truncate(ids.get(table))));
  }

  synchronized void dropColumn(String table, String column) {
    SourceTable shape =
        described(
            table,
            tables.get(table).columns().stream().filter(it -> !it.name().equals(column)).toList());
    tables.put(table, shape);
    record(
        transaction -> {
          transaction.statement("UPDATE item SET secret = '" + SECRET + "'; ALTER TABLE …");
          transaction.define(shape);
        });
  }

  synchronized void retypePriceDoubled() {
    List<SourceTable.Attribute> columns = new ArrayList<>(tables.get("item").columns());
    columns.set(2, new SourceTable.Attribute(3, "price", Type.DOUBLE, null));
    SourceTable shape = described("item", columns);
    tables.put("item", shape);
    rows.get("item").forEach(row -> row.put(3, 2.0 * (Integer) row.get(3)));
    record(
        transaction -> {
          transaction.define(shape);
          reload(transaction, "item");
        });
  }

  void goDown() {
    Problem refused = SqlState.UNABLE_TO_CONNECT.error("connection refused").problem();
    health = new SourceHealth(SourceHealth.State.RECONNECTING, Instant.EPOCH, refused, null);
  }

  synchronized void comeUp() {
    health = new SourceHealth(SourceHealth.State.RUNNING, Instant.now(), null, null);
    send();
  }

  /** Says whether tables that are not loaded are loaded as soon as they can be. */
  synchronized void setLoading(boolean atOnce) {
    loads = atOnce;
    send();
  }

  synchronized void feed(SourceContext context, boolean copies) {
    follower = context;
    isCopied = copies;
    if (context != null) {
      context.tables().forEach(it -> ids.put(it.table().localId(), it.id()));
      sent = context.position() == null ? log.size() : Integer.parseInt(context.position());
      send();
    }
  }

  synchronized CompletableFuture<Void> sync() {
    return health.problem() == null
        ? visible.copy()
        : CompletableFuture.failedFuture(health.problem().toException());
  }

  @Override
  public void watch(Set<Long> wanted) {
    watched = wanted;
  }

  @Override
  public RemoteSnapshot open(Set<Long> wanted, boolean exact, Runnable checkCancelled) {
    while (!answering.isDone()) {
      checkCancelled.run();
      LockSupport.parkNanos(1_000_000);
    }
    Map<Long, List<Map<Integer, Object>>> seen = new HashMap<>();
    Map<Long, SourceTable> shapes = new HashMap<>();
    int last;
    CompletableFuture<Void> shown;
    synchronized (this) {
      rows.forEach((table, its) -> seen.put(ids.get(table), List.copyOf(its)));
      tables.forEach((table, shape) -> shapes.put(ids.get(table), shape));
      last = log.size();
      shown = sync();
    }
    Outcomes.await(shown);
    return new RemoteSnapshot() {
      @Override
      public boolean includes(long transaction) {
        return transaction <= last;
      }

      @Override
      public void read(long number, long table, Selection selection, BatchSink sink) {
        reads.add(selection);
        sink.accept(batch(shapes.get(table), selection.columnIds(), seen.get(table), 1));
        if (givingWay.getAndDecrement() > 0) {
          throw SqlState.SERIALIZATION_FAILURE.error("another session was waiting");
        }
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public Map<Long, TableProfile> profile() {
    return Map.of(
        ids.get("item"),
        new TableProfile(
            50_000,
            4_000_000,
            Map.of(2, new TableProfile.OfColumn(500, 0, 4)),
            List.of(List.of(1))),
        ids.get("kind"),
        new TableProfile(500, 20_000, Map.of(), List.of(List.of(1))));
  }

  @Override
  public String statement(long table, Selection selection) {
    return "READ " + selection.columnIds();
  }

  private void create(String name, Object... namesAndTypes) {
    List<SourceTable.Attribute> columns = new ArrayList<>();
    for (int i = 0; i < namesAndTypes.length; i += 2) {
      columns.add(
          new SourceTable.Attribute(
              i / 2 + 1, (String) namesAndTypes[i], (Type) namesAndTypes[i + 1], null));
    }
    tables.put(name, described(name, columns));
    rows.put(name, new ArrayList<>());
  }

  private static SourceTable described(String name, List<SourceTable.Attribute> columns) {
    return new SourceTable(name, name, columns, List.of(1), null);
  }

  private void record(Consumer<SourceTransaction> change) {
    log.add(change);
    send();
  }

  private void send() {
    if (follower == null || health.problem() != null) {
      return;
    }
    if (follower.tables().stream().anyMatch(table -> !table.loaded())) {
      if (loads) {
        sent = log.size();
        commit(transaction -> tables.keySet().forEach(table -> reload(transaction, table)));
        visible.join();
      }
      return;
    }
    while (sent < log.size()) {
      commit(log.get(sent++));
    }
  }

  private void commit(Consumer<SourceTransaction> change) {
    try (SourceTransaction transaction = follower.begin()) {
      if (!isCopied) {
        transaction.belongsTo(sent);
      }
      change.accept(transaction);
      visible = transaction.commit(Integer.toString(sent), Instant.now());
    }
  }

  private void reload(SourceTransaction transaction, String table) {
    transaction.add(new Edit.BeginReload(ids.get(table)));
    if (isCopied) {
      write(transaction, tables.get(table), rows.get(table), 1);
    }
    transaction.add(new Edit.EndReload(ids.get(table)));
  }

  private void write(
      SourceTransaction transaction,
      SourceTable shape,
      List<Map<Integer, Object>> changed,
      int weight) {
    for (List<Map<Integer, Object>> part : Lists.partition(changed, Batch.TARGET_ROWS)) {
      transaction.add(
          new Edit.Rows(
              ids.get(shape.localId()), batch(shape, shape.layout().columnIds(), part, weight)));
    }
  }

  private static Batch batch(
      SourceTable shape, List<Integer> numbers, List<Map<Integer, Object>> of, int weight) {
    Layout layout = shape.layout();
    Batch batch =
        Batch.of(Arrays.stream(layout.positions(numbers)).mapToObj(layout.types()::get).toList());
    for (Map<Integer, Object> row : of) {
      for (int i = 0; i < numbers.size(); i++) {
        JavaValues.fromJava(row.get(numbers.get(i))).appendTo(batch.column(i));
      }
      batch.endRow(weight);
    }
    return batch;
  }
}
