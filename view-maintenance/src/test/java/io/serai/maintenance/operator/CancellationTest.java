package io.serai.maintenance.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Room;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CancellationTest {
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.TEXT);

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
}
