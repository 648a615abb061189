package io.serai.maintenance.sort;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Plans;
import io.serai.maintenance.Query;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortOperatorTest {
  private static final List<Type> TYPES = List.of(Type.INTEGER);
  private static final PlanNode SCAN = Plans.scan(1, TYPES);

  @ParameterizedTest
  @CsvSource({"0,,false", "0,0,true", "0,1,false", "7,40,true", "4990,100,false", "6000,,true"})
  void sendsASliceOfTheOrder(long offset, Long limit, boolean descending) {
    Random random = new Random(offset);
    List<Integer> values = new ArrayList<>();
    List<Batch> batches = new ArrayList<>();
    for (int batch = 0; batch < 50; batch++) {
      Bag rows = new Bag();
      for (int row = 0; row < 100; row++) {
        Integer value = random.nextInt(500) == 0 ? null : random.nextInt(700);
        values.add(value);
        rows.add(value == null ? "NULL" : value.toString(), 1);
      }
      batches.add(rows.toBatch(TYPES));
    }
    values.sort(
        Comparator.nullsFirst(
            descending ? Comparator.<Integer>reverseOrder() : Comparator.<Integer>naturalOrder()));

    PlanNode plan =
        new PlanNode.Sort(SCAN, List.of(new SortKey(0, descending, true)), offset, limit);
    assertThat(run(plan, (id, selection, sink) -> batches.forEach(sink::accept)))
        .isEqualTo(
            values.stream()
                .skip(offset)
                .limit(limit == null ? Long.MAX_VALUE : limit)
                .map(value -> value == null ? "NULL" : value.toString())
                .toList());
  }

  @Test
  void mergesRunsThatHaveSpilled() {
    List<Type> text = List.of(Type.TEXT);
    List<String> values =
        new Random(1).ints(200_000, 0, 150_000).mapToObj(i -> i + "-".repeat(i % 9)).toList();
    Feed feed =
        (id, selection, sink) -> {
          for (List<String> some : Lists.partition(values, 1000)) {
            sink.accept(Bag.of(some.toArray(String[]::new)).toBatch(text));
          }
        };
    PlanNode plan =
        new PlanNode.Sort(Plans.scan(1, text), List.of(new SortKey(0, false, true)), 3, null);
    StateStore state = StateStore.spilling(1 << 20);

    assertThat(run(plan, feed, state)).isEqualTo(values.stream().sorted().skip(3).toList());
    assertThat(state.spilledBytes()).isGreaterThan(3 << 20);
    assertThat(state.bytes()).isZero();
  }

  @Test
  void aLimitStopsTheScan() {
    Feed endless =
        (id, selection, sink) -> {
          while (!sink.isSatisfied()) {
            sink.accept(Bag.of("1", "1").toBatch(TYPES));
          }
        };
    assertThat(run(new PlanNode.Sort(SCAN, List.of(), 1, 3L), endless))
        .containsExactly("1", "1", "1");
  }

  @Test
  void rowsThatAreTakenBackDoNotCount() {
    PlanNode difference =
        new PlanNode.Union(List.of(SCAN, new PlanNode.Negate(Plans.scan(2, TYPES))));
    Feed feed =
        (id, selection, sink) ->
            sink.accept((id == 1 ? Bag.of("1", "2", "3") : Bag.of("1")).toBatch(TYPES));
    assertThat(run(new PlanNode.Sort(difference, List.of(), 0, 1L), feed)).containsExactly("2");
  }

  private static List<String> run(PlanNode plan, Feed feed) {
    return run(plan, feed, StateStore.shared());
  }

  private static List<String> run(PlanNode plan, Feed feed, StateStore state) {
    List<String> rows = new ArrayList<>();
    Query.run(
        plan,
        feed,
        batch -> {
          for (int row = 0; row < batch.size(); row++) {
            String value = Value.of(batch.column(0), row).toString();
            rows.addAll(Collections.nCopies((int) batch.weight(row), value));
          }
        },
        () -> {},
        state);
    return rows;
  }
}
