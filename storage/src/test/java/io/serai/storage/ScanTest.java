package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanTest {
  private FolderStore store;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = FolderStore.open(folder, Stores.MANUAL);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aRangeLeavesOutTheRowsOutsideIt() {
    TableVersion table = create(1, NAMES, names(1, 0, 640));
    store.checkpoint();
    Selection.Bound range =
        new Selection.Bound(1, Value.of(Type.INTEGER, 127), Value.of(Type.INTEGER, 128));
    assertThat(scan(table, range)).isEqualTo(names(1, 127, 129));
    assertThat(scan(table, new Selection.Bound(1, Value.of(Type.BIGINT, 640), null))).isEmpty();
  }

  @Test
  void aWholeKeyIsLookedUp() {
    TableVersion table = create(1, NAMES, names(1, 0, 200));
    assertThat(scan(table, equalTo(Type.BIGINT, "77"))).isEqualTo(names(1, 77, 78));
    assertThat(scan(table, equalTo(Type.BIGINT, "777"))).isEmpty();
  }

  @Test
  void aKeyIsFoundByItsValueHoweverThatIsWritten() {
    TableVersion prices = create(1, keyOf(Type.numeric(6, 2)), List.of("+1 1.50", "+1 2.00"));
    assertThat(scan(prices, equalTo(Type.NUMERIC, "1.5"))).containsExactly("+1 1.50");
    assertThatNoException().isThrownBy(() -> scan(prices, equalTo(Type.NUMERIC, "1e20")));

    TableVersion codes = create(2, keyOf(Type.of(Kind.CHAR, 3)), List.of("+1 é", "+1 abc"));
    assertThat(scan(codes, equalTo(Type.of(Kind.CHAR), "é"))).containsExactly("+1 é  ");

    TableVersion numbers = create(3, keyOf(Type.NUMERIC), List.of("+1 1.000"));
    assertThat(scan(numbers, equalTo(Type.NUMERIC, "1"))).contains("+1 1.000");
    TableVersion floats = create(4, keyOf(Type.DOUBLE), List.of("+1 -0"));
    assertThat(scan(floats, equalTo(Type.DOUBLE, "0"))).contains("+1 -0");
    TableVersion spans = create(5, keyOf(Type.INTERVAL), List.of("+1 1 day"));
    assertThat(scan(spans, equalTo(Type.INTERVAL, "24 hours"))).contains("+1 1 day");
  }

  /** With chunks of the real size, whose rows are read densely, sparsely and after compaction. */
  @Test
  void anOldSnapshotOutlivesTheRewritingOfALargeTable(@TempDir Path folder) {
    int rows = 100_000;
    store.close();
    store = FolderStore.open(folder);
    TableVersion old = create(1, NAMES, names(1, 0, rows));
    List<String> left = names(1, 0, rows);
    for (int keepOneIn : new int[] {3, 3000}) {
      store.checkpoint();
      List<String> removed =
          IntStream.range(0, rows)
              .filter(id -> id % keepOneIn != 0)
              .mapToObj(id -> names(-1, id, id + 1).get(0))
              .toList();
      TableVersion now =
          Stores.commit(store, commit -> commit.apply(Rows.edit(1, NAMES, removed))).table(1);
      left = left.stream().filter(row -> id(row) % keepOneIn == 0).toList();
      assertThat(Rows.changes(old, now)).isEqualTo(removed);
      assertThat(Rows.scan(now)).isEqualTo(left);
    }
    assertThat(scan(old, equalTo(Type.BIGINT, "70001"))).isEqualTo(names(1, 70_001, 70_002));
    store.checkpoint();
    store.close();
    store = FolderStore.open(folder);
    assertThat(Rows.scan(store.snapshot().table(1))).isEqualTo(left);
  }

  @Test
  void aSatisfiedSinkGetsNoMore() {
    TableVersion table = create(1, NAMES, names(1, 0, 5000));
    List<Integer> sizes = new ArrayList<>();
    table.scan(
        Selection.of(List.of()),
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            sizes.add(batch.size());
          }

          @Override
          public boolean isSatisfied() {
            return !sizes.isEmpty();
          }
        });
    assertThat(sizes).containsExactly(Batch.TARGET_ROWS);
  }

  /** Every row is rewritten all the time, and each snapshot must still find each key once. */
  @Test
  void readersSeeWholeCommitsWhileTheWriterGoesOn() {
    int keys = 300;
    Stores.commit(store, commit -> commit.createDerivedTable(1, NAMES));
    Batch everyKey = Rows.edit(1, NAMES, names(1, 0, keys)).rows();
    AtomicBoolean done = new AtomicBoolean();
    rewrite(keys, 0);
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int round = 1; !done.get(); round++) {
                rewrite(keys, round);
              }
            });
    try {
      for (int read = 0; read < 1500 && !writer.isDone(); read++) {
        TableVersion table = store.snapshot().table(1);
        assertThat(table.count(everyKey)).containsOnly(1);
        List<String> values = Rows.sent(sink -> table.scan(Selection.of(List.of(2)), sink));
        assertThat(values).hasSize(keys).containsOnly(values.get(0));
      }
    } finally {
      done.set(true);
      writer.join();
    }
  }

  private void rewrite(int keys, int round) {
    List<String> rows = new ArrayList<>(round % 3 == 0 ? names(-1, 0, keys) : List.of());
    IntStream.range(0, keys).forEach(id -> rows.add("+1 " + id + "|written in round " + round));
    Stores.commit(store, commit -> commit.apply(Rows.edit(1, NAMES, rows)));
  }

  private TableVersion create(long id, Layout layout, List<String> rows) {
    return Stores.commit(
            store,
            commit -> {
              commit.createTable(id, layout);
              commit.apply(Rows.edit(id, layout, rows));
            })
        .table(id);
  }

  private static int id(String row) {
    return Integer.parseInt(Rows.cells(row).get(0));
  }

  private static Layout keyOf(Type type) {
    return new Layout(List.of(1), List.of(type), List.of(1));
  }

  private static Seek equalTo(Type type, String text) {
    Batch key = Rows.edit(0, keyOf(type), "+1 " + text).rows();
    return new Seek(List.of(IndexKey.ascending(1)), key, null, () -> {});
  }

  private static List<String> scan(TableVersion table, Seek seek) {
    Selection selection = new Selection(table.layout().columnIds(), List.of(), seek);
    return Rows.sent(sink -> table.scan(selection, sink));
  }

  private static List<String> scan(TableVersion table, Selection.Bound bound) {
    Selection selection = new Selection(table.layout().columnIds(), List.of(bound));
    return Rows.sent(sink -> table.scan(selection, sink));
  }
}
