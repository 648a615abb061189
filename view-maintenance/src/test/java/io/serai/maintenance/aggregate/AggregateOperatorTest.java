package io.serai.maintenance.aggregate;

import static io.serai.maintenance.RandomTable.pick;
import static io.serai.sql.plan.AggregateCall.Function.COUNT;
import static io.serai.sql.plan.AggregateCall.Function.MAX;
import static io.serai.sql.plan.AggregateCall.Function.MIN;
import static io.serai.sql.plan.AggregateCall.Function.SUM;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Plans;
import io.serai.maintenance.Query;
import io.serai.maintenance.RandomTable;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.PlanNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregateOperatorTest {
  @Test
  void numericSumsTakeTheScaleOfTheValuesThatRemain() {
    compareWithModel(
        Type.NUMERIC,
        call(SUM, Type.NUMERIC),
        random ->
            new BigDecimal(
                    new BigInteger(pickInt(random, 4, 55, 56, 200), random), random.nextInt(4))
                .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1))
                .toPlainString(),
        values -> exactSum(values, BigDecimal::new).toPlainString());
  }

  @Test
  void bigintSumsOutgrowAWordAndComeBack() {
    compareWithModel(
        Type.BIGINT,
        call(SUM, Type.NUMERIC),
        random -> pick(random, "1", "-7", "" + Long.MAX_VALUE, "" + Long.MIN_VALUE),
        values -> exactSum(values, BigDecimal::new).toPlainString());
  }

  @Test
  void floatSumsAreTheExactSumRoundedOnce() {
    compareWithModel(
        Type.DOUBLE,
        call(SUM, Type.DOUBLE),
        random -> "" + Math.scalb(random.nextGaussian(), pickInt(random, -1060, -40, 0, 3, 900)),
        values -> "" + exactSum(values, v -> new BigDecimal(Double.parseDouble(v))).doubleValue());
  }

  @Test
  void extremesSurviveTheirRemoval() {
    Function<Random, String> text =
        random -> "value".repeat(random.nextInt(3)) + random.nextInt(60);
    compareWithModel(Type.TEXT, call(MIN, Type.TEXT), text, Collections::min);
    compareWithModel(
        Type.INTEGER,
        call(MAX, Type.INTEGER),
        random -> "" + (random.nextInt(400) - 200),
        values -> Collections.max(values, Comparator.comparing(Integer::valueOf)));
  }

  @Test
  void anExtremeAmongEqualValuesDoesNotDependOnTheirOrder() {
    compareWithModel(
        Type.NUMERIC,
        call(MAX, Type.NUMERIC),
        random -> pick(random, "1", "1.0", "1.00"),
        Collections::min);
  }

  @Test
  void distinctCountsEachValueOnce() {
    compareWithModel(
        Type.INTEGER,
        new AggregateCall(SUM, List.of(1), true, Type.BIGINT),
        random -> "" + random.nextInt(12),
        values -> "" + values.stream().distinct().mapToLong(Long::parseLong).sum());
  }

  @ParameterizedTest
  @CsvSource({
    "NUMERIC, NaN, 1.50, NaN",
    "NUMERIC, Infinity, -Infinity, NaN",
    "NUMERIC, -Infinity, 3, -Infinity",
    "DOUBLE, Infinity, -Infinity, NaN",
    "DOUBLE, 1e+100, 1, 1e+100",
    "DOUBLE, 0, -0, 0",
    "DOUBLE, 2, -2, 0",
    "REAL, 1.6777216e+07, 1.5, 1.6777218e+07",
    "INTERVAL, 1 mon 02:00:00, 3 days, 1 mon 3 days 02:00:00"
  })
  void aValueLeavesNoTrace(Kind kind, String goes, String stays, String both) {
    Running sum = new Running(Type.of(kind), List.of(), call(SUM, Type.of(kind)));
    assertThat(sum.after(Bag.of("1|" + goes, "1|" + stays))).isEqualTo(Bag.of(both));
    assertThat(sum.after(Bag.of("1|" + goes).negated())).isEqualTo(Bag.of(stays));
    assertThat(sum.after(Bag.of("1|" + stays).negated())).isEqualTo(Bag.of("NULL"));
  }

  @Test
  void anOverflowIsARowErrorUntilItsCauseGoes() {
    Running sum = new Running(Type.DOUBLE, List.of(0), call(SUM, Type.DOUBLE));
    sum.after(Bag.of("1|1e308", "1|1.5e308"));
    assertThat(sum.output.rowError().state()).isEqualTo(SqlState.NUMERIC_VALUE_OUT_OF_RANGE);

    assertThat(sum.after(Bag.of("1|1.5e308").negated())).isEqualTo(Bag.of("1|1e+308"));
    assertThat(sum.output.rowError()).isNull();
  }

  @Test
  void withoutAKeyThereIsOneRowEvenForNoInput() {
    Running count = new Running(Type.TEXT, List.of(), call(COUNT, Type.BIGINT));
    assertThat(count.after(new Bag())).isEqualTo(Bag.of("0"));
    assertThat(count.after(Bag.of("1|a", "1|a", "1|NULL"))).isEqualTo(Bag.of("2"));
  }

  private static void compareWithModel(
      Type type,
      AggregateCall call,
      Function<Random, String> value,
      Function<List<String>, String> model) {
    Running running = new Running(type, List.of(0), call);
    RandomTable table =
        new RandomTable(
            new Random(7),
            r ->
                pick(r, "0", "1", "2", "NULL")
                    + "|"
                    + (r.nextInt(8) == 0 ? "NULL" : value.apply(r)));
    for (int step = 0; step < 200; step++) {
      Bag maintained = running.after(table.change(40));

      Bag expected = new Bag();
      valuesByGroup(table.rows())
          .forEach(
              (key, values) ->
                  expected.add(key + "|" + (values.isEmpty() ? "NULL" : model.apply(values)), 1));
      Bag asPrinted = new Bag();
      asPrinted.accept(expected.toBatch(running.plan.types()));
      assertThat(maintained).as("step %d", step).isEqualTo(asPrinted);

      Bag once = new Bag();
      Query.run(
          running.plan,
          (id, selection, sink) -> sink.accept(table.rows().toBatch(running.input)),
          once,
          () -> {});
      assertThat(once).as("step %d, run once", step).isEqualTo(asPrinted);
    }
  }

  private static Map<String, List<String>> valuesByGroup(Bag rows) {
    Map<String, List<String>> groups = new TreeMap<>();
    rows.weights()
        .forEach(
            (row, weight) -> {
              String[] cells = Bag.cells(row);
              int copies = cells[1].equals("NULL") ? 0 : weight.intValue();
              groups
                  .computeIfAbsent(cells[0], key -> new ArrayList<>())
                  .addAll(Collections.nCopies(copies, cells[1]));
            });
    return groups;
  }

  private static BigDecimal exactSum(List<String> values, Function<String, BigDecimal> parse) {
    return values.stream().map(parse).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static int pickInt(Random random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static AggregateCall call(AggregateCall.Function function, Type result) {
    return new AggregateCall(function, List.of(1), false, result);
  }

  /** One call over rows of a group number and a value. */
  private static final class Running {
    final List<Type> input;
    final PlanNode plan;
    final Bag contents = new Bag();
    final Dataflow dataflow = new Dataflow(StateStore.onHeap(Long.MAX_VALUE));
    final Output output;

    Running(Type type, List<Integer> key, AggregateCall call) {
      input = List.of(Type.INTEGER, type);
      plan = new PlanNode.Aggregate(Plans.scan(1, input), key, List.of(call));
      output = dataflow.add(plan, contents);
    }

    Bag after(Bag change) {
      dataflow.step((id, selection, sink) -> sink.accept(change.toBatch(input)), Limit.NONE);
      output.throwIfFailed();
      return contents;
    }
  }
}
