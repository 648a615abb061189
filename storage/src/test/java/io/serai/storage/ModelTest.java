package io.serai.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random edits, snapshots, checkpoints, scrubs and restarts, with every read compared to a model.
 */
class ModelTest {
  private static final long DERIVED = 4;
  private static final int FROZEN_TABLES = 4;
  private static final List<Layout> LAYOUTS =
      List.of(
          new Layout(
              List.of(3, 7, 1, 9, 4),
              List.of(Type.NUMERIC, Type.INTEGER, Type.of(Kind.VARCHAR), Type.JSON, Type.BIGINT),
              List.of(7)),
          new Layout(
              List.of(1, 2, 3, 4),
              List.of(Type.SMALLINT, Type.DOUBLE, Type.TEXT, Type.DATE),
              List.of(3, 1)),
          Layout.bag(List.of(Type.TEXT, Type.NUMERIC, Type.BOOLEAN)),
          Layout.bag(List.of()),
          Layout.bag(List.of(Type.SMALLINT, Type.TEXT)));

  @TempDir Path folder;
  private Random random;
  private RandomRows rows;
  private RandomReshapes reshapes;
  private boolean evolves;
  private FolderStore store;
  private final Map<Long, ModelTable> model = new TreeMap<>();
  private final List<Pin> pins = new ArrayList<>();

  private record Pin(Snapshot snapshot, Map<Long, ModelTable> model) {}

  static LongStream seeds() {
    return LongStream.range(0, Boolean.getBoolean("serai.long") ? 40 : 2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheModelThroughReshapesAndFreezes(long seed) {
    evolves = true;
    agreesWithTheModel(seed);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheModel(long seed) {
    random = new Random(seed);
    rows = new RandomRows(random);
    reshapes = new RandomReshapes(random);
    store = FolderStore.open(folder, Stores.TINY);
    try {
      Stores.commit(store, commit -> LongStream.range(0, 5).forEach(id -> create(commit, id)));
      pin();
      Stores.commit(store, commit -> model.forEach((id, table) -> loadStaged(commit, id, table)));
      pin();
      for (int step = 0; step < 200; step++) {
        Stores.commit(store, this::editAndCheck);
        pin();
        if (random.nextInt(25) == 0) {
          store.checkpoint();
        }
        if (evolves && random.nextInt(25) == 0) {
          store.scrub();
        }
        Pin older = pins.get(random.nextInt(pins.size()));
        long table = random.nextInt(LAYOUTS.size());
        checkReads(older.snapshot.table(table), older.model.get(table));
        checkChanges(older, table, store.snapshot().table(table));
        long copy = anyFrozenId();
        if (older.model.containsKey(copy)) {
          checkReads(older.snapshot.table(copy), older.model.get(copy));
        }
        if (random.nextInt(40) == 0) {
          restart();
        }
      }
      restart();
    } finally {
      store.close();
    }
  }

  private void create(Commit commit, long id) {
    Layout layout = LAYOUTS.get((int) id);
    ModelTable table = new ModelTable(layout);
    if (id == DERIVED) {
      commit.createDerivedTable(id, layout);
    } else if (random.nextBoolean()) {
      commit.createTable(id, layout);
    } else {
      createStaged(commit, id, table);
    }
    model.put(id, table);
  }

  private void createStaged(Commit commit, long id, ModelTable table) {
    try (StagedTable staged = store.stageTable(table.layout())) {
      for (int left = random.nextInt(10); left > 0; left--) {
        List<String> batch = rows.batch(table);
        staged.apply(Rows.edit(id, table.layout(), batch));
        table.apply(batch);
      }
      checkReads(staged.version(), table);
      staged.finish();
      commit.createTable(id, staged);
    }
  }

  /** A table that has had no row takes the chunks of this reload, unless its shape forbids. */
  private void loadStaged(Commit commit, long id, ModelTable table) {
    if (evolves && random.nextBoolean()) {
      reshape(commit, id, table);
    }
    try (StagedEdits edits = store.stage()) {
      edits.beginReload(id, table.layout());
      table.beginReload();
      for (int left = random.nextInt(20); left > 0; left--) {
        List<String> batch = rows.batch(table);
        edits.add(Rows.edit(id, table.layout(), batch));
        table.apply(batch);
      }
      edits.add(new Edit.EndReload(id));
      table.endReload();
      commit.apply(edits);
    }
    checkReads(commit.table(id), table);
    checkChanges(pins.get(0), id, commit.table(id));
  }

  /** Pins the latest commit, and lets go of some other one, though seldom the oldest. */
  private void pin() {
    Map<Long, ModelTable> copy = new HashMap<>();
    model.forEach((id, table) -> copy.put(id, table.copy()));
    pins.add(new Pin(store.snapshot(), copy));
    if (pins.size() > 5) {
      pins.remove(random.nextInt(20) == 0 ? 0 : 1 + random.nextInt(4)).snapshot.close();
    }
  }

  private void restart() {
    store.close();
    store = FolderStore.open(folder, Stores.TINY);
    assertThat(store.snapshot().table(DERIVED)).isNull();
    Stores.commit(store, commit -> create(commit, DERIVED));
    pins.clear();
    pin();
    model.forEach((id, table) -> checkReads(store.snapshot().table(id), table));
  }

  private void editAndCheck(Commit commit) {
    for (int left = random.nextInt(4); left >= 0; left--) {
      long id = random.nextInt(LAYOUTS.size());
      ModelTable table = model.get(id);
      int choice = random.nextInt(60);
      if (choice == 0) {
        commit.apply(new Edit.Truncate(id));
        table.truncate();
      } else if (choice < 4) {
        reload(commit, id, table);
      } else if (evolves && choice < 14) {
        reshape(commit, id, table);
      } else if (evolves && choice < 17) {
        freeze(commit, id, table);
      } else if (choice > 48 && choice <= 52 && table.layout().key().isEmpty()) {
        move(commit, id);
      } else if (choice > 52) {
        append(commit, id, table);
      } else {
        apply(commit, id, rows.batch(table));
      }
      if (random.nextInt(4) == 0) {
        checkReads(commit.table(id), table);
        checkChanges(pins.get(pins.size() - 1), id, commit.table(id));
      }
    }
  }

  private void append(Commit commit, long id, ModelTable table) {
    List<String> batch = new ArrayList<>();
    for (int left = random.nextInt(30); left >= 0; left--) {
      List<String> cells = rows.cells(table.layout());
      if (table.count(cells) == 0) {
        batch.add(Rows.row(1 + random.nextInt(2), cells));
        table.apply(batch.subList(batch.size() - 1, batch.size()));
      }
    }
    commit.apply(Edit.append(id, Rows.edit(id, table.layout(), batch).rows()));
  }

  private void move(Commit commit, long id) {
    TableVersion before = commit.table(id);
    List<String> some = new ArrayList<>(Rows.scan(before));
    some.removeIf(row -> random.nextBoolean());
    Collections.shuffle(some, random);
    some.add(Rows.row(1, rows.cells(before.layout())));
    commit.apply(new Edit.Move(id, Rows.edit(id, before.layout(), some).rows()));
    assertThat(Rows.changes(before, commit.table(id))).isEmpty();
  }

  private void reload(Commit commit, long id, ModelTable table) {
    List<String> again = new ArrayList<>();
    table.contents().forEach((cells, copies) -> again.add(Rows.row(copies, cells)));
    again.sort(null);
    again.removeIf(row -> random.nextInt(10) == 0);
    commit.apply(new Edit.BeginReload(id));
    table.beginReload();
    apply(commit, id, again);
    if (evolves && random.nextBoolean()) {
      reshape(commit, id, table);
    }
    apply(commit, id, rows.batch(table));
    commit.apply(new Edit.EndReload(id));
    table.endReload();
  }

  private void reshape(Commit commit, long id, ModelTable table) {
    TableVersion before = commit.table(id);
    Edit.Reshape edit = reshapes.next(id, table.layout());
    commit.apply(edit);
    table.reshape(edit, Rows.scan(commit.table(id)));
    List<Integer> key = edit.layout().key();
    if (key.isEmpty() || key.equals(before.layout().key())) {
      assertThat(Rows.changes(before, commit.table(id))).isEmpty();
    }
  }

  private void freeze(Commit commit, long id, ModelTable table) {
    long copy = anyFrozenId();
    if (model.remove(copy) != null) {
      commit.dropTable(copy);
    }
    List<Integer> ids = reshapes.someOf(table.layout().columnIds());
    commit.apply(new Edit.Freeze(id, copy, ids));
    model.put(copy, table.frozen(ids));
  }

  private long anyFrozenId() {
    return (long) LAYOUTS.size() + random.nextInt(FROZEN_TABLES);
  }

  private void apply(Commit commit, long id, List<String> batch) {
    commit.apply(Rows.edit(id, model.get(id).layout(), batch));
    model.get(id).apply(batch);
  }

  private void checkReads(TableVersion table, ModelTable expected) {
    Map<List<String>, Long> contents = expected.contents();
    List<String> scanned = Rows.scan(table);
    assertThat(table.layout()).isEqualTo(expected.layout());
    assertThat(Rows.sum(scanned)).isEqualTo(contents);
    if (!evolves || !table.layout().key().isEmpty()) {
      assertThat(scanned).hasSameSizeAs(contents.keySet());
    }
    assertThat(table.rowCount()).isEqualTo(contents.values().stream().reduce(0L, Long::sum));
    assertThat(table.statistics().rows()).isEqualTo(table.rowCount());
    List<String> sought = new ArrayList<>(scanned);
    for (int i = 0; i < 20; i++) {
      sought.add(Rows.row(1, rows.cells(table.layout())));
    }
    assertThat(table.count(Rows.edit(0, table.layout(), sought).rows()))
        .isEqualTo(sought.stream().mapToLong(row -> expected.count(Rows.cells(row))).toArray());
    if (!table.layout().types().isEmpty()) {
      checkBounds(table, scanned, Rows.cells(sought.get(random.nextInt(sought.size()))));
      checkSeek(table, scanned, Rows.cells(sought.get(random.nextInt(sought.size()))));
    }
  }

  /** Finds the rows that share a cell with a given one, through an index on its column. */
  private void checkSeek(TableVersion table, List<String> scanned, List<String> cells) {
    Layout layout = table.layout();
    int position = random.nextInt(cells.size());
    Type type = layout.types().get(position);
    if (!type.hasOrder()) {
      return;
    }
    List<IndexKey> index = List.of(IndexKey.ascending(layout.columnIds().get(position)));
    if (random.nextInt(4) == 0) {
      table.tendIndexes(List.of(index), () -> {});
    }
    String cell = cells.get(position);
    Batch prefix = Rows.edit(0, Layout.bag(List.of(type)), "+1 " + cell).rows();
    Selection selection =
        new Selection(layout.columnIds(), List.of(), new Seek(index, prefix, null, () -> {}));
    Predicate<String> matches = row -> Rows.cells(row).get(position).equals(cell);
    assertThat(Rows.sent(sink -> table.scan(selection, sink)).stream().filter(matches).sorted())
        .isEqualTo(scanned.stream().filter(matches).sorted().toList());
  }

  /** Bounds either fix the key at that of a row, or give one column a range that starts there. */
  private void checkBounds(TableVersion table, List<String> scanned, List<String> cells) {
    Layout layout = table.layout();
    boolean byKey = random.nextBoolean();
    List<Selection.Bound> bounds = new ArrayList<>();
    Predicate<String> inside = row -> true;
    int ranged = layout.columnIds().get(random.nextInt(cells.size()));
    for (int id : byKey ? layout.key() : List.of(ranged)) {
      int position = layout.columnIds().indexOf(id);
      Type type = layout.types().get(position);
      Value low = Rows.value(type, cells.get(position));
      Value high = byKey ? low : Rows.value(type, rows.cell(type));
      if (type.kind() != Kind.JSON && !low.isNull() && !high.isNull()) {
        bounds.add(new Selection.Bound(id, low, high));
        inside = inside.and(row -> within(Rows.cells(row).get(position), low, high));
      }
    }
    List<String> sent =
        Rows.sent(sink -> table.scan(new Selection(layout.columnIds(), bounds), sink));
    assertThat(sent.stream().filter(inside).toList())
        .isEqualTo(scanned.stream().filter(inside).toList());
  }

  private static boolean within(String cell, Value low, Value high) {
    Value value = Rows.value(low.type(), cell);
    Ordering order = Ordering.of(low.type());
    return !value.isNull()
        && order.compare(low.word(), low.heap(), value.word(), value.heap()) <= 0
        && order.compare(value.word(), value.heap(), high.word(), high.heap()) <= 0;
  }

  private void checkChanges(Pin older, long id, TableVersion newer) {
    List<String> changes = Rows.changes(older.snapshot.table(id), newer);
    assertThat(changes.stream().map(row -> Long.signum(Rows.weight(row))).toList())
        .doesNotContain(0)
        .isSorted();
    Map<List<String>, Long> state = older.model.get(id).contentsAsIn(model.get(id));
    for (String row : changes) {
      assertThat(state.merge(Rows.cells(row), Rows.weight(row), Long::sum)).isNotNegative();
    }
    state.values().removeIf(copies -> copies == 0);
    assertThat(state).isEqualTo(model.get(id).contents());

    List<Integer> ids = newer.layout().columnIds();
    Selection last = Selection.of(ids.subList(Math.max(0, ids.size() - 1), ids.size()));
    assertThat(Rows.sent(sink -> newer.changesSince(older.snapshot.table(id), last, sink)))
        .isEqualTo(changes.stream().map(row -> row.replaceFirst(" .*\\|", " ")).toList());
  }
}
