package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.table.Filter;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.table.WordSet;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How much a filter saves, in chunks of the real size. */
class SkippingTest {
  private static final int CHUNK = 32_768;

  private FolderStore store;
  private int read;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = FolderStore.open(folder);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void zonesAreSkippedInMemoryAsTheTableGrows() {
    Filter ids =
        new Filter.Ranges(1, List.of(only(Type.BIGINT, "7"), only(Type.BIGINT, "5000")), false);
    assertThat(scan(add(0, 4096, id -> "a"), ids)).containsExactly("+1 7|a");
    assertThat(read).isEqualTo(1024);

    assertThat(scan(add(4096, 8200, id -> "b"), ids)).containsExactly("+1 7|a", "+1 5000|b");
    assertThat(read).as("two zones, and the rows after the last").isEqualTo(2 * 1024 + 8);
  }

  @Test
  void aChunkIsSkippedByItsDictionaryThoughItsExtremesSpanTheValue() {
    TableVersion table =
        add(0, 2 * CHUNK, id -> id == CHUNK + 1 ? "middle of the road" : id % 2 == 0 ? "a" : "z");
    store.checkpoint();

    Filter name = new Filter.Ranges(2, List.of(only(Type.TEXT, "middle of the road")), false);
    assertThat(scan(table, name)).containsExactly("+1 32769|middle of the road");
    assertThat(read).isEqualTo(CHUNK);
  }

  @Test
  void nullsAreFoundWithoutReadingTheZonesThatHaveNone() {
    TableVersion table = add(0, 4096, id -> id == 3000 ? "NULL" : "a");
    assertThat(scan(table, new Filter.Ranges(2, List.of(), true))).containsExactly("+1 3000|NULL");
    assertThat(read).isEqualTo(1024);
  }

  @Test
  void keysAreFoundWhetherTheyLieCloseOrFarApart() {
    TableVersion table = add(0, 8192, id -> "a");
    assertThat(scan(table, keys(10, 8000))).containsExactly("+1 10|a", "+1 8000|a");
    assertThat(read).isEqualTo(2048);
    assertThat(scan(table, keys(Long.MIN_VALUE, 10, Long.MAX_VALUE)))
        .contains("+1 10|a")
        .hasSizeLessThan(1000);
    assertThat(scan(table, keys())).isEmpty();
  }

  @Test
  void aSeekForManyValuesBuildsNoIndex() {
    Layout bag = new Layout(List.of(1), List.of(Type.INTEGER), List.of());
    List<String> sought =
        IntStream.range(0, 2000).mapToObj(i -> i == 0 ? "+1 NULL" : "+1 " + 3 * i).toList();
    List<String> others = IntStream.range(0, 2000).mapToObj(i -> "+1 " + (3 * i + 1)).toList();
    TableVersion table =
        Stores.commit(
                store,
                commit -> {
                  commit.createTable(1, bag);
                  commit.apply(Rows.edit(1, bag, sought));
                  commit.apply(Rows.edit(1, bag, others));
                })
            .table(1);
    List<IndexKey> index = List.of(IndexKey.ascending(1));
    Seek seek = new Seek(index, Rows.edit(1, bag, sought).rows(), null, () -> {});

    assertThat(Rows.sent(sink -> table.scan(new Selection(List.of(1), List.of(), seek), sink)))
        .isEqualTo(sought);
    assertThat(table.indexBytes(index)).isZero();
  }

  @Test
  void theTakersOfASharedScanGetEachRowOnce() {
    TableVersion table = add(0, 2 * CHUNK + 5, id -> "a");
    SharedScan scan = table.share(Rows.all(table));
    List<String> rows = new ArrayList<>(Rows.sent(sink -> scan.send(sink, () -> false)));
    assertThat(rows).hasSize(CHUNK);
    assertThat(scan.isTaken()).isFalse();

    rows.addAll(Rows.sent(sink -> scan.send(sink, () -> true)));
    assertThat(rows).isEqualTo(Rows.scan(table));
    assertThat(scan.isTaken()).isTrue();
  }

  private TableVersion add(int from, int to, IntFunction<String> name) {
    List<String> rows =
        IntStream.range(from, to).mapToObj(id -> "+1 " + id + "|" + name.apply(id)).toList();
    return Stores.commit(
            store,
            commit -> {
              if (from == 0) {
                commit.createTable(1, NAMES);
              }
              commit.apply(Rows.edit(1, NAMES, rows));
            })
        .table(1);
  }

  private List<String> scan(TableVersion table, Filter filter) {
    read = 0;
    Selection selection =
        Rows.all(table)
            .withFilters(List.of(filter))
            .watchedBy((rows, skipped, kept) -> read += rows - skipped);
    return Rows.sent(sink -> table.scan(selection, sink));
  }

  private static Filter keys(long... words) {
    return new Filter.Keys(1, new WordSet(words, words.length), false);
  }

  private static Filter.Range only(Type type, String text) {
    Value value = Rows.value(type, text);
    return new Filter.Range(value, true, value, true);
  }
}
