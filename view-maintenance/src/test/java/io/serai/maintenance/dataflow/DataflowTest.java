package io.serai.maintenance.dataflow;

import static io.serai.maintenance.Plans.countBy;
import static io.serai.maintenance.Plans.join;
import static io.serai.maintenance.Plans.scan;
import static io.serai.maintenance.RandomTable.pick;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Query;
import io.serai.maintenance.RandomTable;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.LastingScan;
import io.serai.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataflowTest {
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.INTEGER, Type.TEXT);
  private static final PlanNode A = scan(1, TYPES);
  private static final PlanNode B = scan(2, TYPES);
  private static final PlanNode A_WITH_B = join(A, List.of(0), B, List.of(0));

  /** Shapes in which one batch reaches a join along several paths. */
  private static final List<PlanNode> PLANS =
      List.of(
          A_WITH_B,
          join(B, List.of(0), A, List.of(0)),
          join(A, List.of(0), A, List.of(0)),
          join(A, List.of(0), A, List.of(1)),
          join(A, List.of(1, 2), A_WITH_B, List.of(4, 5)),
          join(A_WITH_B, List.of(1), countBy(B, 1), List.of(0)),
          join(countBy(A), List.of(), B, List.of()),
          join(withTransientNegatives(A, B), List.of(2), countBy(B, 2), List.of(0)),
          countBy(withTransientNegatives(B, A), 2, 0));

  private final StateStore state = StateStore.onHeap(Long.MAX_VALUE);

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void plansThatJoinAndLeaveMidwayMatchNestedLoops(long seed) {
    Random random = new Random(seed);
    Map<Long, RandomTable> tables = Map.of(1L, table(random), 2L, table(random));
    Dataflow group = new Dataflow(state);
    Map<PlanNode, Output> outputs = new HashMap<>();
    Map<PlanNode, Bag> contents = new HashMap<>();
    for (int step = 0; step < 150; step++) {
      Map<Long, Bag> change = Map.of(1L, tables.get(1L).change(8), 2L, tables.get(2L).change(8));
      group.step(feed(change), Limit.NONE);
      Map<Long, Bag> rows = Map.of(1L, tables.get(1L).rows(), 2L, tables.get(2L).rows());

      PlanNode plan = PLANS.get(random.nextInt(PLANS.size()));
      if (!outputs.containsKey(plan)) {
        try (Dataflow fill = new Dataflow(state)) {
          contents.put(plan, new Bag());
          outputs.put(plan, fill.add(plan, contents.get(plan)));
          fill.step(feed(rows), Limit.NONE);
          group.adopt(fill, Comparator.comparing(Output::stateBytes));
        }
      } else if (random.nextInt(4) == 0) {
        group.remove(outputs.remove(plan));
      }

      for (PlanNode running : outputs.keySet()) {
        outputs.get(running).throwIfFailed();
        assertThat(contents.get(running)).as("step %d", step).isEqualTo(evaluate(running, rows));
      }
      Bag once = new Bag();
      Query.run(plan, feed(rows), once, () -> {});
      assertThat(once).as("step %d, run once", step).isEqualTo(evaluate(plan, rows));
    }
    outputs.values().forEach(group::remove);
    assertThat(state.bytes()).isZero();
  }

  @Test
  void aPartThatIsUsedManyTimesRunsOnce() {
    PlanNode plan = countBy(A);
    for (int i = 0; i < 50; i++) {
      plan = countBy(new PlanNode.Union(List.of(plan, plan)));
    }
    Bag result = new Bag();
    Query.run(plan, feed(Map.of(1L, new Bag())), result, () -> {});
    assertThat(result).isEqualTo(Bag.of("2"));
  }

  @Test
  void aDifferenceListsEachRowOnce() {
    Map<Long, Bag> rows = Map.of(1L, rows(100, i -> i + "|1|a"), 2L, new Bag());
    Batch sent = Batch.of(TYPES);
    PlanNode difference = Query.difference(new PlanNode.Union(List.of(A, A)), 2);
    Query.run(difference, feed(rows), sent::append, () -> {});
    assertThat(Arrays.copyOf(sent.weights(), sent.size())).hasSize(100).containsOnly(2);
  }

  @Test
  void aColumnThatComesBackIsReadAgain() {
    PlanNode plan = new LastingScan((PlanNode.Scan) A);
    Feed unchanged = (relation, selection, sink) -> {};
    Dataflow group = new Dataflow(state);
    group.add(plan, new Bag());
    group.step(
        new Feed() {
          @Override
          public void read(long relation, Selection selection, BatchSink sink) {}

          @Override
          public Layout layout(long relation) {
            return Layout.bag(TYPES.subList(0, 2));
          }
        },
        Limit.NONE);

    Bag later = new Bag();
    try (Dataflow fill = new Dataflow(state)) {
      fill.add(plan, later);
      fill.step(unchanged, Limit.NONE);
      group.adopt(fill, (a, b) -> 0);
    }
    group.step(feed(Map.of(1L, Bag.of("1|2|a"))), Limit.NONE);
    assertThat(later).isEqualTo(Bag.of("1|2|a"));
  }

  @Test
  void plansShareAnIndex() {
    Map<Long, Bag> rows = Map.of(1L, rows(20_000, i -> i + "|1|a"), 2L, new Bag());
    Dataflow group = new Dataflow(state);
    group.add(A_WITH_B, new Bag());
    group.step(feed(rows), Limit.NONE);
    long alone = state.bytes();

    try (Dataflow fill = new Dataflow(state)) {
      fill.add(join(B, List.of(1), A, List.of(0)), new Bag());
      fill.step(feed(rows), Limit.NONE);
      assertThat(state.bytes()).isGreaterThan(alone * 19 / 10);
      group.adopt(fill, (a, b) -> 0);
    }
    assertThat(state.bytes()).isLessThan(alone * 11 / 10);
  }

  @Test
  void stateDoesNotGrowWhileRowsComeAndGo() {
    Dataflow dataflow = new Dataflow(state);
    dataflow.add(countBy(A_WITH_B, 2), new Bag());
    dataflow.step(feed(Map.of(1L, new Bag(), 2L, Bag.of("0|0|b"))), Limit.NONE);
    Bag last = new Bag();
    List<Long> sizes = new ArrayList<>();
    for (int step = 0; step < 60; step++) {
      int base = 1_000_000 + 1000 * step;
      Bag next = rows(1000, i -> (i % 2 == 0 ? 0 : base + i) + "|1|a long text " + (base + i));
      dataflow.step(feed(Map.of(1L, last.negated().add(next), 2L, new Bag())), Limit.NONE);
      last = next;
      sizes.add(state.bytes());
    }
    assertThat(sizes.get(59)).isLessThan(2 * sizes.get(5));
  }

  @Test
  void runningOutOfMemoryStopsOnlyThePlanThatNeedsIt() {
    Dataflow dataflow = new Dataflow(StateStore.onHeap(200_000));
    Output large = dataflow.add(A_WITH_B, new Bag());
    Bag count = new Bag();
    Output small = dataflow.add(countBy(A), count);

    dataflow.step(feed(Map.of(1L, rows(20_000, i -> i + "|1|a"), 2L, new Bag())), Limit.NONE);

    assertThat(SeraiException.from(large.failure()).state()).isEqualTo(SqlState.OUT_OF_MEMORY);
    assertThat(small.failure()).isNull();
    assertThat(count).isEqualTo(Bag.of("20000"));
  }

  private static PlanNode withTransientNegatives(PlanNode rows, PlanNode noise) {
    return new PlanNode.Union(List.of(new PlanNode.Negate(noise), rows, noise));
  }

  private static RandomTable table(Random random) {
    return new RandomTable(
        random,
        r ->
            String.join(
                "|",
                pick(r, "0", "0", "0", "1", "2", "NULL"),
                pick(r, "0", "1", "2", "3", "4", "NULL"),
                pick(r, "", "a", "longer than a word", "longer than a ward", "NULL")));
  }

  private static Bag rows(int count, IntFunction<String> row) {
    Bag rows = new Bag();
    for (int i = 0; i < count; i++) {
      rows.add(row.apply(i), 1);
    }
    return rows;
  }

  private static Feed feed(Map<Long, Bag> rows) {
    return (relation, selection, sink) -> sink.accept(rows.get(relation).toBatch(TYPES));
  }

  private static Bag evaluate(PlanNode plan, Map<Long, Bag> tables) {
    List<Bag> inputs = plan.inputs().stream().map(input -> evaluate(input, tables)).toList();
    Bag result = new Bag();
    if (plan instanceof PlanNode.Scan scan) {
      result.add(tables.get(scan.relation()));
    } else if (plan instanceof PlanNode.Negate) {
      result.add(inputs.get(0).negated());
    } else if (plan instanceof PlanNode.Union) {
      inputs.forEach(result::add);
    } else if (plan instanceof PlanNode.Aggregate count) {
      Map<String, Long> counts = new HashMap<>(count.key().isEmpty() ? Map.of("", 0L) : Map.of());
      inputs
          .get(0)
          .weights()
          .forEach((row, n) -> counts.merge(key(row, count.key()), n, Long::sum));
      counts.forEach((key, n) -> result.add(key + n, 1));
    } else {
      var probe = ((PlanNode.Join) plan).terms().get(0).probes().get(0);
      for (var left : inputs.get(0).weights().entrySet()) {
        String key = key(left.getKey(), probe.key());
        for (var right : inputs.get(1).weights().entrySet()) {
          if (!key.contains("NULL")
              && key.equals(key(right.getKey(), probe.indexKey().positions()))) {
            result.add(left.getKey() + "|" + right.getKey(), left.getValue() * right.getValue());
          }
        }
      }
    }
    return result;
  }

  private static String key(String row, List<Integer> positions) {
    String[] cells = Bag.cells(row);
    return positions.stream().map(at -> cells[at] + "|").collect(Collectors.joining());
  }
}
