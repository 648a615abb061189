package io.serai.maintenance.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillingTest {
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.TEXT, Type.TEXT);
  private static final int MEGABYTE = 1 << 20;

  /** Nothing fits, or a part of the pages, values and buckets. */
  @ParameterizedTest
  @ValueSource(longs = {0, 100_000, 1_000_000})
  void keysComeAndGoOnBothSidesOfTheBudget(long budget) {
    StateStore state = StateStore.spilling(budget);
    KeyTable table = state.keyTable(TYPES, 1);
    Random random = new Random(budget);
    Map<String, Integer> known = new HashMap<>();
    long halfway = 0;
    for (int round = 0; round < 12; round++) {
      Bag rows = rows(5000, random);
      int[] ids = new int[rows.weights().size()];
      table.findOrAdd(rows.toBatch(TYPES).columns(), ids.length, ids);
      int row = 0;
      for (String key : rows.weights().keySet()) {
        int id = ids[row++];
        assertThat(known.computeIfAbsent(key, first -> id)).isEqualTo(id);
      }
      for (String key : List.copyOf(known.keySet())) {
        if (random.nextInt(3) == 0) {
          table.remove(known.remove(key));
        }
      }
      int[] live = known.values().stream().mapToInt(Integer::intValue).toArray();
      assertThat(read(table.records(), live)).containsExactlyElementsOf(known.keySet());
      halfway = round == 6 ? state.bytes() : halfway;
    }

    assertThat(state.scratchBytes()).isPositive();
    assertThat(state.bytes() - state.scratchBytes()).isLessThanOrEqualTo(budget);
    assertThat(state.bytes()).isLessThan(halfway * 8 / 5);
    state.close();
    assertThat(state.bytes()).isZero();
  }

  @Test
  void clearingGivesTheDiskBack() {
    StateStore state = StateStore.spilling(MEGABYTE);
    LongList list = state.longList();
    for (int round = 0; round < 2; round++) {
      IntStream.range(0, 300_000).forEach(i -> list.add(i * 7L % 300_000));
      list.sort();
      assertThat(IntStream.range(0, 300_000).allMatch(i -> list.get(i) == i)).isTrue();
      assertThat(state.scratchBytes()).isGreaterThan(MEGABYTE);
      list.clear();
      assertThat(state.scratchBytes()).isZero();
    }
  }

  @Test
  void batchesComeBackAsTheyWere() {
    StateStore state = StateStore.spilling(50_000);
    List<Batch> batches = state.batchList();
    List<Bag> given = IntStream.range(0, 9).mapToObj(i -> rows(77 * i, new Random(i))).toList();
    given.forEach(rows -> batches.add(rows.negated().toBatch(TYPES)));

    assertThat(state.scratchBytes()).isPositive();
    for (int i = 0; i < given.size(); i++) {
      Bag found = new Bag();
      found.accept(batches.get(i));
      assertThat(found).isEqualTo(given.get(i).negated());
    }
  }

  @Test
  void smallOwnersStayOnTheHeapBesideLargeOnes() {
    StateStore state = StateStore.spilling(8 * MEGABYTE);
    for (int large = 0; large < 5; large++) {
      state.longList().reset(MEGABYTE);
    }
    StateStore small = state.child();
    for (int owner = 0; owner < 200; owner++) {
      small.child().longList().reset(500);
    }

    assertThat(state.scratchBytes()).isGreaterThan(30 * MEGABYTE);
    assertThat(small.spilledBytes()).isZero();
    state.close();
  }

  @Test
  void theLargestIsRefusedFirstAndReadersBeforeViews() {
    StateStore state = StateStore.spilling(0).limitedTo(() -> OptionalLong.of(4 * MEGABYTE));
    long ofReader;
    try (StateStore reader = state.forReaders()) {
      assertThat(runAway(reader)).isEqualTo(SqlState.CONFIGURATION_LIMIT_EXCEEDED);
      ofReader = reader.scratchBytes();
    }
    assertThat(runAway(state.child())).isEqualTo(SqlState.CONFIGURATION_LIMIT_EXCEEDED);
    assertThat(state.scratchBytes()).isBetween(ofReader, 4L * MEGABYTE);

    LongList other = state.child().longList();
    other.reset(10_000);
    assertThat(other.size()).isEqualTo(10_000);
  }

  @Test
  void whatMustStayOnTheHeapIsRefusedInstead() {
    StateStore state = new BudgetedStore(new HeapBudget(MEGABYTE, 2 * MEGABYTE), true);
    StateStore secret = state.onHeapIf(() -> true).forReaders().child();

    assertThat(runAway(secret)).isEqualTo(SqlState.OUT_OF_MEMORY);
    assertThat(state.spilledBytes()).isZero();
  }

  private static SqlState runAway(StateStore state) {
    return catchThrowableOfType(SeraiException.class, () -> state.longList().reset(MEGABYTE))
        .state();
  }

  private static Bag rows(int count, Random random) {
    Bag rows = new Bag();
    for (int row = 0; row < count; row++) {
      int key = random.nextInt(30_000);
      rows.add(
          (key % 7 == 0 ? "NULL" : key)
              + "|"
              + (key % 5 == 0 ? "NULL" : (key + "-").repeat(key % 9))
              + "|"
              + "z".repeat(key % 13),
          1 + key % 3);
    }
    return rows;
  }

  private static List<String> read(Records records, int[] ids) {
    Batch batch = Batch.of(TYPES);
    Arrays.fill(records.read(ids, ids.length, batch), 1);
    Bag rows = new Bag();
    rows.accept(batch);
    return new ArrayList<>(rows.weights().keySet());
  }
}
