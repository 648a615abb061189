package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every read through an index is compared with a scan of the same version. */
class IndexReadTest {
  private static final List<Type> TYPES =
      List.of(Type.INTEGER, Type.SMALLINT, Type.TEXT, Type.NUMERIC, Type.DOUBLE);
  private static final List<IndexKey> BY_NAME = List.of(IndexKey.ascending(2));

  private FolderStore store;
  private int scans;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = FolderStore.open(folder, Stores.MANUAL);
  }

  @AfterEach
  void close() {
    store.close();
  }

  static LongStream seeds() {
    return LongStream.range(0, Boolean.getBoolean("serai.long") ? 60 : 4);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void findsWhatAScanFindsInVersionsOfAnyAge(long seed) {
    Random random = new Random(seed);
    RandomRows rows = new RandomRows(random);
    Layout layout =
        new Layout(List.of(1, 2, 3, 4, 5), TYPES, seed % 2 == 0 ? List.of(1) : List.of());
    List<List<IndexKey>> indexes = List.of(randomIndex(random), randomIndex(random));
    ModelTable model = new ModelTable(layout);
    List<TableVersion> versions = new ArrayList<>();
    Stores.commit(store, commit -> commit.createTable(1, layout));
    for (int step = 0; step < 120; step++) {
      List<String> batch = rows.batch(model);
      model.apply(batch);
      versions.add(change(layout, batch));
      if (random.nextInt(30) == 0) {
        store.checkpoint();
      }
      TableVersion version =
          versions.get(random.nextBoolean() ? step : random.nextInt(versions.size()));
      if (random.nextInt(4) == 0) {
        version.tendIndexes(indexes, () -> {});
      }
      checkSeek(version, indexes.get(random.nextInt(2)), random, rows);
    }
    assertThat(scans).as("reads that found too many entries to fetch").isLessThan(30);
  }

  /** Large enough for the radix sort, and for a read to give up on the index. */
  @Test
  void aWalkStopsEarlyOrElseSendsEveryRowOnce() {
    List<String> shuffled = new ArrayList<>(names(1, 0, 5000));
    Collections.shuffle(shuffled, new Random(1));
    Stores.commit(store, commit -> commit.createTable(1, NAMES));
    change(NAMES, shuffled);
    TableVersion table = change(NAMES, names(-1, 2000, 2100));
    for (List<IndexKey> index : List.of(BY_NAME, List.of(new IndexKey(1, true, true)))) {
      Seek walk = seek(index, NAMES, List.of(List.of()), new Seek.Walk(0, 1, false, false));
      List<String> all = Rows.scan(table).stream().sorted(order(NAMES, index)).toList();
      assertThat(read(table, walk, List.of(), 10)).hasSize(16).containsAll(all.subList(0, 16));
      assertThat(read(table, walk, List.of(), 4000).stream().sorted(order(NAMES, index)).toList())
          .isEqualTo(all);
    }
  }

  @Test
  void aBuildThatIsStoppedLeavesTheIndexUsable() {
    Stores.commit(store, commit -> commit.createTable(1, NAMES));
    TableVersion table = change(NAMES, names(1, 0, 500));
    Runnable stop =
        () -> {
          throw new CancellationException();
        };
    assertThatThrownBy(() -> table.buildIndex(BY_NAME, stop))
        .isInstanceOf(CancellationException.class);
    assertThat(read(table, byName(77), List.of(), 1)).isEqualTo(names(1, 77, 78));
  }

  @Test
  void readersFindEachRowOnceWhileItIsRewrittenAndRunsAreMerged() {
    Stores.commit(store, commit -> commit.createDerivedTable(1, NAMES));
    change(NAMES, names(1, 0, 300));
    AtomicBoolean done = new AtomicBoolean();
    Random random = new Random(1);
    List<Runnable> chores =
        List.of(
            () -> {
              int from = random.nextInt(250);
              List<String> rows = new ArrayList<>(names(-1, from, from + 50));
              rows.addAll(names(1, from, from + 50));
              change(NAMES, rows);
            },
            () -> store.snapshot().table(1).tendIndexes(List.of(BY_NAME), () -> {}));
    List<CompletableFuture<Void>> running =
        chores.stream()
            .map(
                chore ->
                    CompletableFuture.runAsync(
                        () -> {
                          while (!done.get()) {
                            chore.run();
                          }
                        },
                        task -> new Thread(task).start()))
            .toList();
    try {
      for (int read = 0; read < 3000; read++) {
        int id = read % 300;
        assertThat(read(store.snapshot().table(1), byName(id), List.of(), 9))
            .isEqualTo(names(1, id, id + 1));
      }
    } finally {
      done.set(true);
      running.forEach(CompletableFuture::join);
    }
  }

  private void checkSeek(TableVersion table, List<IndexKey> index, Random random, RandomRows rows) {
    Layout layout = table.layout();
    int width = random.nextInt(index.size());
    List<List<String>> prefixes = new ArrayList<>();
    for (int left = width == 0 ? 1 : 1 + random.nextInt(20); left > 0; left--) {
      prefixes.add(index.stream().limit(width).map(key -> rows.cell(typeOf(key))).toList());
    }
    IndexKey next = index.get(width);
    String low = random.nextBoolean() ? "NULL" : rows.cell(typeOf(next));
    boolean exclusive = random.nextBoolean();
    List<Selection.Bound> bounds =
        low.equals("NULL")
            ? List.of()
            : List.of(
                new Selection.Bound(
                    next.columnId(), Rows.value(typeOf(next), low), null, exclusive));
    IndexKey rising = new IndexKey(next.columnId(), false, true);
    List<String> expected =
        Rows.scan(table).stream()
            .filter(row -> prefixes.stream().anyMatch(prefix -> startsWith(row, prefix, index)))
            .filter(
                row ->
                    bounds.isEmpty()
                        || compare(rising, cell(row, next), low) >= (exclusive ? 1 : 0))
            .toList();
    List<String> found =
        read(table, seek(index, layout, prefixes, null), bounds, Integer.MAX_VALUE);
    Set<String> wanted = Set.copyOf(expected);
    assertThat(found.stream().filter(wanted::contains).sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
    scans += found.size() > expected.size() ? 1 : 0;

    Seek.Walk walk =
        new Seek.Walk(random.nextInt(width + 1), width + 1, random.nextBoolean(), true);
    List<String> first =
        read(table, seek(index, layout, prefixes, walk), bounds, 5).stream()
            .filter(wanted::contains)
            .toList();
    Comparator<String> order = order(layout, index.subList(walk.from(), walk.to()));
    Comparator<String> walked = walk.backward() ? order.reversed() : order;
    String last = first.stream().max(walked).orElse(null);
    assertThat(first.size()).isGreaterThanOrEqualTo(Math.min(5, expected.size()));
    assertThat(first.stream().sorted().toList())
        .isEqualTo(expected.stream().filter(it -> walked.compare(it, last) <= 0).sorted().toList());
  }

  private static boolean startsWith(String row, List<String> prefix, List<IndexKey> index) {
    return IntStream.range(0, prefix.size())
        .allMatch(i -> compare(index.get(i), cell(row, index.get(i)), prefix.get(i)) == 0);
  }

  private static Comparator<String> order(Layout layout, List<IndexKey> keys) {
    Comparator<String> order = (a, b) -> 0;
    for (IndexKey key : keys) {
      Type type = layout.types().get(key.columnId() - 1);
      order = order.thenComparing((a, b) -> compare(type, key, cell(a, key), cell(b, key)));
    }
    return order;
  }

  private static int compare(IndexKey key, String a, String b) {
    return compare(typeOf(key), key, a, b);
  }

  private static int compare(Type type, IndexKey key, String textA, String textB) {
    Value a = Rows.value(type, textA);
    Value b = Rows.value(type, textB);
    if (a.isNull() || b.isNull()) {
      return Boolean.compare(a.isNull(), b.isNull()) * (key.nullsFirst() ? -1 : 1);
    }
    int order = Integer.signum(Ordering.of(type).compare(a.word(), a.heap(), b.word(), b.heap()));
    return key.descending() ? -order : order;
  }

  private static String cell(String row, IndexKey key) {
    return Rows.cells(row).get(key.columnId() - 1);
  }

  private static Type typeOf(IndexKey key) {
    return TYPES.get(key.columnId() - 1);
  }

  private static List<IndexKey> randomIndex(Random random) {
    return random
        .ints(2, 6)
        .distinct()
        .limit(3)
        .mapToObj(id -> new IndexKey(id, random.nextBoolean(), random.nextBoolean()))
        .toList();
  }

  private static Seek byName(int id) {
    return seek(BY_NAME, NAMES, List.of(List.of("name number " + id)), null);
  }

  private static Seek seek(
      List<IndexKey> index, Layout layout, List<List<String>> prefixes, Seek.@Nullable Walk walk) {
    List<Type> types =
        index.stream()
            .limit(prefixes.get(0).size())
            .map(key -> layout.types().get(key.columnId() - 1))
            .toList();
    List<String> rows = prefixes.stream().map(prefix -> Rows.row(1, prefix)).toList();
    return new Seek(index, Rows.edit(0, Layout.bag(types), rows).rows(), walk, () -> {});
  }

  private static List<String> read(
      TableVersion table, Seek seek, List<Selection.Bound> bounds, int enough) {
    List<String> rows = new ArrayList<>();
    table.scan(
        new Selection(table.layout().columnIds(), bounds, seek),
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            rows.addAll(Rows.of(batch));
          }

          @Override
          public boolean isSatisfied() {
            return rows.size() >= enough;
          }
        });
    return rows;
  }

  private TableVersion change(Layout layout, List<String> rows) {
    return Stores.commit(store, commit -> commit.apply(Rows.edit(1, layout, rows))).table(1);
  }
}
