package io.serai.acceptance.postgres;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.serai.acceptance.PostgresServer;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.fence.Term;
import io.serai.core.remote.RemoteTables;
import io.serai.core.source.Connector;
import io.serai.core.source.LoadAudit;
import io.serai.core.source.Rejection;
import io.serai.core.source.RowChecks;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.ChangeKind;
import io.serai.core.table.Edit;
import io.serai.core.value.Value;
import io.serai.routes.postgres.PostgresSourceType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Stands in for the warehouse: counts each table's rows, and lists the changes that commit. */
final class ScriptedWarehouse implements SourceContext, AutoCloseable {
  static final String TOKEN = "token";
  private static final AtomicInteger IDENTITIES = new AtomicInteger();

  final String identity = "scripted_" + IDENTITIES.incrementAndGet();
  volatile Connector connector;
  final Queue<Runnable> atFirstRows = new ConcurrentLinkedQueue<>();
  final AtomicInteger commits = new AtomicInteger();
  final List<String> changes = new CopyOnWriteArrayList<>();
  final List<String> statements = new CopyOnWriteArrayList<>();
  final List<String> reloaded = new CopyOnWriteArrayList<>();

  /** For a source that is not copied: each committed step, and the transaction that it is of. */
  final List<Map.Entry<Long, String>> edits = new CopyOnWriteArrayList<>();

  volatile Map<String, Long> rows = Map.of();
  volatile Map<String, Long> firstCommit = Map.of();
  volatile CompletableFuture<Void> durable = CompletableFuture.completedFuture(null);
  volatile String position;

  private final Map<String, String> options;

  /** A table's id is its oid. */
  private volatile Map<Long, SourceTable> tables = Map.of();

  ScriptedWarehouse(Mirroring source, Map<String, String> more) {
    options = new HashMap<>(more);
    options.put("url", source.postgres.url(source.database));
    options.putIfAbsent("username", PostgresServer.USER);
    connector = connect();
  }

  /** Restarts with another connector in this mode, which is first told what to watch. */
  void restart(String keep, String... watched) {
    connector.stop();
    options.put("keep", keep);
    connector = connect();
    watch(watched);
    start();
  }

  RemoteTables remote() {
    return connector.remote().orElseThrow();
  }

  void watch(String... names) {
    remote().watch(ids(names));
  }

  long id(String name) {
    return Long.parseLong(table(name).localId());
  }

  Set<Long> ids(String... names) {
    return Arrays.stream(names).map(this::id).collect(toSet());
  }

  /** Each row with its weight, as in {@code -1 7|NULL}. */
  static List<String> text(Batch batch) {
    return IntStream.range(0, batch.size())
        .mapToObj(
            row ->
                Arrays.stream(batch.columns())
                    .map(column -> Value.of(column, row).toString())
                    .collect(joining("|", batch.weight(row) + " ", "")))
        .toList();
  }

  void attach() {
    hold(connector.attach(notice -> {}));
  }

  void hold(List<SourceTable> held) {
    Map<Long, SourceTable> byId = new LinkedHashMap<>();
    held.forEach(table -> byId.put(Long.valueOf(table.localId()), table));
    tables = byId;
  }

  /** Starts the connector, and waits until it has caught up. */
  void start() {
    connector.start(this);
    sync();
  }

  void sync() {
    connector.sync().join();
  }

  SourceTable table(String name) {
    return tables.values().stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow();
  }

  /** A table as in {@code pet(id integer not null, …) key [1] references [name]}. */
  static String text(SourceTable table) {
    return table.columns().stream()
            .map(it -> it.name() + " " + it.type() + (it.notNull() ? " not null" : ""))
            .collect(joining(", ", table.name() + "(", ")"))
        + (table.key().isEmpty() ? "" : " key " + table.key())
        + table.foreignKeys().stream()
            .map(it -> " " + it.name() + " " + it.columns() + " to " + it.referenced())
            .collect(joining());
  }

  @Override
  public String position() {
    return position;
  }

  @Override
  public List<Mirror> tables() {
    return tables.entrySet().stream()
        .map(table -> new Mirror(table.getKey(), table.getValue(), position != null))
        .toList();
  }

  @Override
  public Map<String, String> notes() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void scan(long table, BatchSink sink) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void rejections(long table, Consumer<Rejection.Stored> sink) {
    throw new UnsupportedOperationException();
  }

  @Override
  public RowChecks checks(SourceTable table) {
    throw new UnsupportedOperationException();
  }

  @Override
  public SourceTransaction begin() {
    return new Transaction();
  }

  @Override
  public void close() {
    connector.stop();
    connector.detach();
  }

  private Connector connect() {
    return new PostgresSourceType()
        .connector(
            new SourceSettings(
                "scripted", identity, TOKEN, Map.copyOf(options), Path.of("unused"), Term.ALONE));
  }

  private final class Transaction implements SourceTransaction {
    private final Map<Long, SourceTable> defined = new LinkedHashMap<>(tables);
    private final Map<String, Long> counts = new HashMap<>(rows);
    private final List<String> ended = new ArrayList<>();
    private final List<String> steps = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final List<String> read = new ArrayList<>();
    private final List<Map.Entry<Long, String>> numbered = new ArrayList<>();
    private String statement = "";
    private Long transaction;

    @Override
    public void belongsTo(long number) {
      transaction = number;
    }

    @Override
    public void withhold(long table) {
      numbered.add(Map.entry(transaction, defined.get(table).name() + " withheld"));
    }

    @Override
    public void note(String name, String value) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void reject(String localId, Rejection rejection) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void withdraw(long rejection) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void audit(String localId, LoadAudit load) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long define(SourceTable table, Map<Integer, Value> fill) {
      long id = Long.parseLong(table.localId());
      SourceTable before = defined.put(id, table);
      if (before == null || !text(before).equals(text(table))) {
        step(text(table) + (fill.isEmpty() ? "" : " fill " + fill));
      }
      return id;
    }

    @Override
    public void drop(String localId) {
      step("drop " + defined.remove(Long.valueOf(localId)).name());
    }

    @Override
    public void report(String localId, ChangeKind kind, String detail) {
      step(kind + " " + defined.get(Long.valueOf(localId)).name() + ": " + detail);
    }

    @Override
    public void statement(String sql) {
      statement = sql;
    }

    @Override
    public void endOfTransaction() {
      if (!steps.isEmpty()) {
        ended.add(String.join("; ", steps));
      }
      steps.clear();
      statement = "";
    }

    @Override
    public void add(Edit edit) {
      String table = defined.get(edit.table()).name();
      if (transaction != null) {
        (edit instanceof Edit.Rows it ? text(it.rows()) : List.of(edit.getClass().getSimpleName()))
            .forEach(step -> numbered.add(Map.entry(transaction, table + " " + step)));
      }
      if (edit instanceof Edit.Rows added) {
        Optional.ofNullable(atFirstRows.poll()).ifPresent(Runnable::run);
        counts.merge(table, (long) added.rows().size(), Long::sum);
      } else if (edit instanceof Edit.EndReload) {
        read.add(table);
      } else {
        counts.put(table, 0L);
      }
    }

    @Override
    public CompletableFuture<Void> commit(String reached, Instant committedAt) {
      endOfTransaction();
      edits.addAll(numbered);
      changes.addAll(ended);
      statements.addAll(texts);
      reloaded.addAll(read);
      tables = defined;
      rows = counts;
      if (commits.getAndIncrement() == 0) {
        firstCommit = counts;
      }
      position = reached;
      return durable;
    }

    @Override
    public void close() {}

    private void step(String change) {
      steps.add(change);
      texts.add(statement);
    }
  }
}
