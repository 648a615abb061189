package io.serai.maintenance.operator;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Room;
import io.serai.maintenance.state.StateStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CancellationTest {
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.TEXT);
  private static final List<Type> NUMBERS = List.of(Type.BIGINT);
  private static final int MANY = 1_200_000;

  @ParameterizedTest
  @EnumSource
  void sendsTheNetChangeWithRemovalsFirstAndNoRowAsBoth(Room room) {
    Random random = new Random(1);
    List<Batch> sent = new ArrayList<>();
    Operator operator = new Cancellation(TYPES, room.store(), batch -> sent.add(batch.copy()));
    for (int step = 0; step < 12; step++) {
      Bag net = new Bag();
      for (int batch = 0; batch < 4; batch++) {
        Bag rows = new Bag();
        for (int row = random.nextInt(300); row >= 0; row--) {
          String text = random.nextBoolean() ? "NULL" : "some long text";
          rows.add(random.nextInt(200) + "|" + text, step % 3 == 0 ? 1 : random.nextInt(2) * 3 - 1);
        }
        net.add(rows);
        operator.accept(0, rows.toBatch(TYPES));
      }
      sent.clear();
      operator.finish();

      Batch all = Batch.of(TYPES);
      sent.forEach(all::append);
      assertThat(Arrays.stream(all.weights(), 0, all.size()).mapToInt(Long::signum).toArray())
          .isSorted();
      assertThat(Arrays.stream(all.weights(), 0, all.size()).map(Math::abs).sum())
          .isEqualTo(net.weights().values().stream().mapToLong(Math::abs).sum());
      Bag total = new Bag();
      total.accept(all);
      assertThat(total).isEqualTo(net);
    }
  }

  @Test
  void manyDistinctAdditionsTakeNoMoreRoomThanTheirBatches() {
    StateStore state = Room.HEAP.store();
    Bag kinds = new Bag();
    Operator operator = new Cancellation(NUMBERS, state, batch -> countByWeight(batch, kinds));
    long bytes = 0;
    for (int from = 0; from < MANY; from += 1000) {
      Batch rows = numbers(from, 1);
      bytes += rows.copy().bytes();
      operator.accept(0, rows);
    }
    assertThat(state.bytes()).isLessThan(bytes * 11 / 10);

    operator.accept(0, numbers(MANY - 1000, -3));
    operator.finish();
    assertThat(kinds).isEqualTo(new Bag().add("1", MANY - 1000).add("-2", 1000));
  }

  @Test
  void fewAdditionsThatComeOftenAreAddedUp() {
    StateStore state = Room.HEAP.store();
    Bag kinds = new Bag();
    Operator operator = new Cancellation(NUMBERS, state, batch -> countByWeight(batch, kinds));
    for (int given = 0; given < MANY; given += 1000) {
      operator.accept(0, numbers(0, 1));
    }
    assertThat(state.bytes()).isLessThan(9 << 20);

    operator.finish();
    assertThat(kinds).isEqualTo(new Bag().add(Integer.toString(MANY / 1000), 1000));
  }

  /** A thousand numbers in a row. */
  private static Batch numbers(int from, long weight) {
    Batch rows = Batch.of(NUMBERS);
    for (int number = from; number < from + 1000; number++) {
      rows.column(0).append(number);
      rows.endRow(weight);
    }
    return rows;
  }

  private static void countByWeight(Batch batch, Bag counts) {
    Arrays.stream(batch.weights(), 0, batch.size())
        .boxed()
        .collect(groupingBy(String::valueOf, counting()))
        .forEach(counts::add);
  }
}
