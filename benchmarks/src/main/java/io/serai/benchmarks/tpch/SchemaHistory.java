package io.serai.benchmarks.tpch;

import io.serai.core.column.Batch;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Seeded changes to the TPC-H source, of columns and of tables. Anything may be renamed, but only
 * what was added is dropped, so every view stays live.
 */
final class SchemaHistory {
  private enum Change {
    ADD_COLUMN(210),
    DROP_COLUMN(189),
    RENAME_COLUMN(196),
    ADD_TABLE(98),
    DROP_TABLE(84),
    RENAME_TABLE(72);

    private final int count;

    Change(int count) {
      this.count = count;
    }
  }

  static final int CHANGES = Arrays.stream(Change.values()).mapToInt(it -> it.count).sum();

  /** Above the id of any of TPC-H's own columns. */
  private static final int FIRST_ADDED_ID = 100;

  private static final List<Table> FIRST_TABLES = List.of(Table.values());

  private final SourceContext source;
  private final Random random = new Random(1);
  private final List<Change> pending = new ArrayList<>();
  private final List<String> addedTables = new ArrayList<>();
  private final List<Map.Entry<String, Integer>> addedColumns = new ArrayList<>();

  /** By local id. */
  private final Map<String, SourceTable> tables = new TreeMap<>();

  SchemaHistory(SourceContext source) {
    this.source = source;
    source.tables().forEach(mirror -> tables.put(mirror.table().localId(), mirror.table()));
    for (Change change : Change.values()) {
      pending.addAll(Collections.nCopies(change.count, change));
    }
    Collections.shuffle(pending, random);
  }

  /** Commits changes, each in a transaction of its own, until so many have been made. */
  void advanceTo(int made) {
    while (CHANGES - pending.size() < made) {
      String localId = makeNext();
      SourceTable table = tables.get(localId);
      commit(
          transaction -> {
            if (table == null) {
              transaction.drop(localId);
            } else {
              define(transaction, table);
            }
          });
    }
  }

  /** Commits only the tables that all the changes lead to, under their first names. */
  void skipToTheEnd() {
    while (!pending.isEmpty()) {
      makeNext();
    }
    commit(transaction -> tables.values().forEach(table -> define(transaction, unrenamed(table))));
  }

  /** A step of the stream in the tables' present columns. The added ones repeat the first. */
  List<Edit> edits(Map<Integer, List<Batch>> step) {
    Map<String, Long> ids = ids();
    List<Edit> edits = new ArrayList<>();
    step.forEach(
        (position, batches) -> {
          Table table = FIRST_TABLES.get(position);
          int[] positions = new int[table(table.name()).columns().size()];
          Arrays.setAll(positions, i -> i < table.fields().size() ? i : 0);
          long id = Objects.requireNonNull(ids.get(table.name()));
          batches.forEach(batch -> edits.add(new Edit.Rows(id, batch.select(positions).copy())));
        });
    return edits;
  }

  /** Returns the local id of the table that has changed. */
  private String makeNext() {
    Change change = pending.stream().filter(this::isPossible).findFirst().orElseThrow();
    pending.remove(change);
    int number = CHANGES - pending.size();
    SourceTable any = table(FIRST_TABLES.get(random.nextInt(FIRST_TABLES.size())).name());
    List<SourceTable.Attribute> columns = new ArrayList<>(any.columns());
    return switch (change) {
      case ADD_COLUMN -> {
        int id = FIRST_ADDED_ID + number;
        columns.add(new SourceTable.Attribute(id, "added_" + number, Type.BIGINT, null));
        addedColumns.add(Map.entry(any.localId(), id));
        yield put(any, any.name(), columns);
      }
      case DROP_COLUMN -> {
        Map.Entry<String, Integer> gone = addedColumns.remove(random.nextInt(addedColumns.size()));
        SourceTable table = table(gone.getKey());
        yield put(
            table,
            table.name(),
            table.columns().stream().filter(it -> it.localId() != gone.getValue()).toList());
      }
      case RENAME_COLUMN -> {
        int at = random.nextInt(columns.size());
        SourceTable.Attribute old = columns.get(at);
        columns.set(
            at, new SourceTable.Attribute(old.localId(), "renamed_" + number, old.type(), null));
        yield put(any, any.name(), columns);
      }
      case ADD_TABLE -> {
        String name = "added_" + number;
        addedTables.add(name);
        tables.put(name, new SourceTable(name, name, columns, any.key(), null));
        yield name;
      }
      case DROP_TABLE -> {
        String gone = addedTables.remove(random.nextInt(addedTables.size()));
        tables.remove(gone);
        yield gone;
      }
      case RENAME_TABLE -> put(any, "renamed_" + number, columns);
    };
  }

  private boolean isPossible(Change change) {
    return !(change == Change.DROP_COLUMN && addedColumns.isEmpty())
        && !(change == Change.DROP_TABLE && addedTables.isEmpty());
  }

  private String put(SourceTable old, String name, List<SourceTable.Attribute> columns) {
    tables.put(old.localId(), new SourceTable(old.localId(), name, columns, old.key(), null));
    return old.localId();
  }

  /** The queries name the TPC-H tables and columns as they were. */
  private SourceTable unrenamed(SourceTable table) {
    if (addedTables.contains(table.localId())) {
      return table;
    }
    SourceTable first = Table.valueOf(table.localId()).describe();
    List<SourceTable.Attribute> columns = new ArrayList<>(first.columns());
    columns.addAll(table.columns().subList(columns.size(), table.columns().size()));
    return new SourceTable(first.localId(), first.name(), columns, first.key(), null);
  }

  private void define(SourceTransaction transaction, SourceTable table) {
    long id = transaction.define(table);
    if (addedTables.contains(table.localId())) {
      transaction.add(new Edit.BeginReload(id));
      transaction.add(new Edit.EndReload(id));
    }
  }

  private void commit(Consumer<SourceTransaction> steps) {
    try (SourceTransaction transaction = source.begin()) {
      steps.accept(transaction);
      transaction.commit("change " + (CHANGES - pending.size()), Instant.now()).join();
    }
  }

  private Map<String, Long> ids() {
    return source.tables().stream()
        .collect(Collectors.toMap(mirror -> mirror.table().localId(), SourceContext.Mirror::id));
  }

  private SourceTable table(String localId) {
    return Objects.requireNonNull(tables.get(localId));
  }
}
