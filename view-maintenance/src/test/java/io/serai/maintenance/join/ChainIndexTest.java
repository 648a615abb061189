package io.serai.maintenance.join;

import static io.serai.maintenance.Plans.equalOn;
import static io.serai.maintenance.Plans.join;
import static io.serai.maintenance.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChainIndexTest {
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.TEXT);
  private static final List<Type> KEY_TYPES = List.of(Type.INTEGER);
  private static final int KEYS = 20;

  /** No entry fits the heap, some do, or all. */
  @ParameterizedTest
  @ValueSource(longs = {0, 400_000, Long.MAX_VALUE})
  void longChainsKeepTheirRowsThroughLargeSteps(long budget) {
    Random random = new Random(budget);
    StateStore state = StateStore.spilling(budget);
    Bag held = new Bag();
    Bag found = new Bag();
    try (Dataflow dataflow = new Dataflow(state)) {
      Output output =
          dataflow.add(join(scan(1, TYPES), List.of(0), scan(2, KEY_TYPES), List.of(0)), found);
      for (int round = 0; round < 4; round++) {
        Bag removed = new Bag();
        held.weights().forEach((row, copies) -> removed.add(row, -random.nextLong(copies + 1)));
        Bag added = rows(6000, i -> random.nextInt(KEYS) + "|long text " + random.nextInt(900));
        step(dataflow, 1, TYPES, removed, added);
        held.add(removed).add(added);

        Bag keys = rows(KEYS, Integer::toString);
        step(dataflow, 2, KEY_TYPES, keys);
        output.throwIfFailed();
        Bag expected = new Bag();
        held.weights().forEach((row, copies) -> expected.add(row + "|" + key(row), copies));
        assertThat(found).isEqualTo(expected);
        step(dataflow, 2, KEY_TYPES, keys.negated());
      }
      assertThat(state.spilledBytes() > 0).isEqualTo(budget < Long.MAX_VALUE);
    }
  }

  /** Ids are used again in the reverse order of their freeing, which shows that order. */
  @Test
  void spilledEntriesAreFreedInTheirOrder() {
    try (Index index = Index.of(TYPES, equalOn(List.of(0)), StateStore.spilling(0))) {
      Bag rows = rows(1000, i -> i % KEYS + "|" + i);
      index.add(rows.toBatch(TYPES));
      index.add(rows.negated().toBatch(TYPES));
      index.finish();

      assertThat(index.isEmpty()).isTrue();
      int limit = index.entries().idLimit();
      for (int id = limit - 1; id > 0; id--) {
        assertThat(index.entries().add()).isEqualTo(id);
      }
    }
  }

  private static void step(Dataflow dataflow, long changed, List<Type> types, Bag... changes) {
    dataflow.step(
        (relation, selection, sink) -> {
          for (int i = 0; relation == changed && i < changes.length; i++) {
            sink.accept(changes[i].toBatch(types));
          }
        },
        Limit.NONE);
  }

  private static String key(String row) {
    return Bag.cells(row)[0];
  }

  private static Bag rows(int count, IntFunction<String> row) {
    return Bag.of(IntStream.range(0, count).mapToObj(row).toArray(String[]::new));
  }
}
