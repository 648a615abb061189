package io.serai.cluster.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.AggregateCall.Function;
import io.serai.sql.plan.PlanNode;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An aggregate behind a combiner, against the same aggregate alone. */
class CombinerTest {
  private static final List<Type> TYPES =
      List.of(Type.TEXT, Type.INTEGER, Type.BIGINT, Type.NUMERIC, Type.TEXT, Type.SMALLINT);

  private static final List<AggregateCall> SUMS =
      List.of(
          call(Function.SUM, Type.BIGINT, 1),
          call(Function.SUM, Type.NUMERIC, 2),
          call(Function.SUM, Type.NUMERIC, 3),
          call(Function.COUNT, Type.BIGINT, 3),
          call(Function.COUNT, Type.BIGINT, 4),
          call(Function.COUNT, Type.BIGINT));

  private static final List<PlanNode.Aggregate> AGGREGATES =
      List.of(
          aggregate(List.of(0), SUMS),
          aggregate(List.of(), SUMS),
          aggregate(List.of(0, 5), List.of()),
          aggregate(List.of(5), List.of(call(Function.SUM, Type.BIGINT, 5), SUMS.get(2))),
          // A sum of partial sums, which can fail.
          aggregate(List.of(0), List.of(call(Function.SUM, Type.BIGINT, 2))),
          aggregate(
              List.of(),
              List.of(
                  call(Function.MIN, Type.SMALLINT, 5),
                  call(Function.SUM, Type.BIGINT, 5),
                  new AggregateCall(Function.COUNT, List.of(0), true, Type.BIGINT),
                  SUMS.get(2))));

  /** For each column, what it is drawn from. */
  private static final List<String> USUAL =
      List.of(
          "a,a key that lies in the heap,",
          "0,1,-7,2147483647,-2147483648",
          "0,5,-90000000000",
          "0.00,1.25,-1.25,99999.99",
          "x,a text that is only counted",
          "0,1,32767");

  private static final List<String> RARE =
      List.of(
          "NULL",
          "NULL",
          "NULL,9223372036854775807,-9223372036854775808,2251799813685247",
          "NULL,0,1.5,0.0001,NaN,Infinity,-Infinity,1e40,1e-130,360287970189639.67,"
              + "-360287970189639.68,360287970189639.68,10000000000000.00",
          "NULL",
          "NULL");

  private final StateStore state = StateStore.onHeap(64 << 20);

  @Test
  void randomChangesGiveTheSameResults() {
    int shrunk = 0;
    for (int seed = 0; seed < 120; seed++) {
      Random random = new Random(seed);
      PlanNode.Aggregate plan = AGGREGATES.get(seed % AGGREGATES.size());
      List<List<Value>> present = new ArrayList<>();
      try (Run alone = new Run(plan);
          Run combined = new Run(plan)) {
        for (int step = 0; step < 6; step++) {
          Batch batch = change(random, present, step == 5);
          List<Batch> sent = new ArrayList<>();
          new Combiner(plan, state, rows -> sent.add(rows.copy())).accept(batch);
          alone.step(List.of(batch));
          combined.step(sent);
          assertThat(combined.rows).as("seed %d, step %d", seed, step).isEqualTo(alone.rows);
          assertThat(combined.output.rowError()).isEqualTo(alone.output.rowError());
          shrunk += sent.stream().mapToInt(Batch::size).sum() < batch.size() ? 1 : 0;
        }
      }
    }
    assertThat(shrunk).isGreaterThan(300);
  }

  @Test
  void aGroupBecomesItsSumsAndItsZeros() {
    Batch batch = repeated(20, "a,1,2,1.50,x,3");
    batch.append(repeated(12, "b,NULL,0,0.0,NULL,3"));
    batch.append(repeated(8, "c,1,1,NaN,x,3"));
    Map<String, Long> sent = new HashMap<>();
    Combiner combiner = new Combiner(AGGREGATES.get(0), state, into(sent));

    combiner.accept(batch);
    combiner.accept(repeated(16, "a,2,2,0.5,x,3"));

    assertThat(sent)
        .isEqualTo(
            Map.of(
                "[a, 20, 40, 30.00, x, 3]", 1L,
                "[a, 0, 0, 0.00, x, 3]", 19L,
                "[b, NULL, 0, 0.0, NULL, 3]", 12L,
                "[c, 8, 8, NaN, x, 3]", 1L,
                "[c, 0, 0, NaN, x, 3]", 7L,
                "[a, 32, 32, 8.0, x, 3]", 1L,
                "[a, 0, 0, 0.0, x, 3]", 15L));
  }

  @Test
  void afterABatchThatDoesNotShrinkItRestsForAWhile() {
    Batch distinct = Batch.of(TYPES);
    IntStream.range(0, 32).forEach(key -> distinct.append(repeated(1, key + ",1,1,1,x,1")));
    Batch alike = repeated(32, "a,1,1,1,x,1");
    List<Integer> sizes = new ArrayList<>();
    Combiner combiner = new Combiner(AGGREGATES.get(0), state, rows -> sizes.add(rows.size()));

    combiner.accept(distinct);
    IntStream.range(0, 50).forEach(unused -> combiner.accept(alike));

    assertThat(sizes).startsWith(32, 32, 32).endsWith(2, 2);
  }

  @Test
  void sumsThatDoNotFitAWordAreNotMade() {
    Batch heavy = repeated(16, "a,0,0,0,x,0");
    Arrays.fill(heavy.weights(), Long.MAX_VALUE / 4);
    for (Batch batch :
        List.of(
            heavy,
            repeated(16, "a,0,4611686018427387904,0,x,0"),
            repeated(16, "a,0,0,30000000000000.00,x,0"))) {
      List<Batch> sent = new ArrayList<>();
      new Combiner(AGGREGATES.get(0), state, sent::add).accept(batch);
      assertThat(sent).containsExactly(batch);
    }
  }

  @Test
  void listsAndFloatsDoNotSuit() {
    assertThat(AGGREGATES).allMatch(Combiner::suits);
    assertThat(
            List.of(
                aggregate(List.of(), List.of(call(Function.STRING_AGG, Type.TEXT, 0, 4))),
                new PlanNode.Aggregate(
                    scan(List.of(Type.DOUBLE)),
                    List.of(),
                    List.of(call(Function.SUM, Type.DOUBLE, 0)))))
        .noneMatch(Combiner::suits);
  }

  /** Adds rows and removes some that are there, or else removes them all. */
  private static Batch change(Random random, List<List<Value>> present, boolean empties) {
    List<List<Value>> choices = new ArrayList<>();
    for (int column = 0; column < TYPES.size(); column++) {
      List<Value> values = new ArrayList<>(values(column, USUAL));
      List<Value> rare = values(column, RARE);
      for (int i = random.nextInt(3); i > 0; i--) {
        values.add(rare.get(random.nextInt(rare.size())));
      }
      choices.add(values);
    }
    Batch batch = Batch.of(TYPES);
    for (int left = empties ? present.size() : random.nextInt(900); left > 0; left--) {
      if (empties || (!present.isEmpty() && random.nextInt(3) == 0)) {
        append(present.remove(random.nextInt(present.size())), -1, batch);
      } else {
        List<Value> row = choices.stream().map(it -> it.get(random.nextInt(it.size()))).toList();
        int copies = 1 + random.nextInt(2);
        IntStream.range(0, copies).forEach(unused -> present.add(row));
        append(row, copies, batch);
      }
    }
    return batch;
  }

  private static List<Value> values(int column, List<String> texts) {
    return Arrays.stream(texts.get(column).split(",", -1)).map(it -> parse(column, it)).toList();
  }

  private static Batch repeated(int copies, String text) {
    String[] cells = text.split(",", -1);
    List<Value> row = IntStream.range(0, cells.length).mapToObj(i -> parse(i, cells[i])).toList();
    Batch batch = Batch.of(TYPES);
    IntStream.range(0, copies).forEach(unused -> append(row, 1, batch));
    return batch;
  }

  private static Value parse(int column, String text) {
    Type type = TYPES.get(column);
    return text.equals("NULL")
        ? Value.nullOf(type)
        : TextFormat.of(type, ZoneOffset.UTC).parse(text);
  }

  private static void append(List<Value> row, long weight, Batch batch) {
    for (int column = 0; column < row.size(); column++) {
      row.get(column).appendTo(batch.column(column));
    }
    batch.endRow(weight);
  }

  private static BatchSink into(Map<String, Long> rows) {
    return batch -> {
      for (int row = 0; row < batch.size(); row++) {
        int at = row;
        rows.merge(
            Arrays.stream(batch.columns()).map(it -> Value.of(it, at)).toList().toString(),
            batch.weight(row),
            (a, b) -> a + b == 0 ? null : a + b);
      }
    };
  }

  private static AggregateCall call(Function function, Type type, Integer... arguments) {
    return new AggregateCall(function, List.of(arguments), false, type);
  }

  private static PlanNode.Aggregate aggregate(List<Integer> key, List<AggregateCall> calls) {
    return new PlanNode.Aggregate(scan(TYPES), key, calls);
  }

  private static PlanNode scan(List<Type> types) {
    return new PlanNode.Scan(1, Selection.of(Layout.bag(types).columnIds()), types);
  }

  private final class Run implements AutoCloseable {
    final Map<String, Long> rows = new HashMap<>();
    final Output output;
    private final Dataflow dataflow = new Dataflow(state);

    Run(PlanNode plan) {
      this.output = dataflow.add(plan, into(rows));
    }

    void step(List<Batch> changes) {
      dataflow.step(
          (relation, selection, sink) ->
              changes.stream().filter(it -> !it.isEmpty()).forEach(sink::accept),
          Limit.NONE);
      assertThat(output.failure()).isNull();
    }

    @Override
    public void close() {
      dataflow.close();
    }
  }
}
