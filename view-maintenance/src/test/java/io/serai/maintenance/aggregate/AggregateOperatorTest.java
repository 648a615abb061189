package io.serai.maintenance.aggregate;

import static io.serai.maintenance.RandomTable.pick;
import static io.serai.sql.plan.AggregateCall.Function.ARRAY_AGG;
import static io.serai.sql.plan.AggregateCall.Function.BIT_AND;
import static io.serai.sql.plan.AggregateCall.Function.BIT_XOR;
import static io.serai.sql.plan.AggregateCall.Function.COUNT;
import static io.serai.sql.plan.AggregateCall.Function.MAX;
import static io.serai.sql.plan.AggregateCall.Function.MIN;
import static io.serai.sql.plan.AggregateCall.Function.PERCENTILE_CONT;
import static io.serai.sql.plan.AggregateCall.Function.PRODUCT_SUM;
import static io.serai.sql.plan.AggregateCall.Function.STRING_AGG;
import static io.serai.sql.plan.AggregateCall.Function.SUM;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Plans;
import io.serai.maintenance.Query;
import io.serai.maintenance.RandomTable;
import io.serai.maintenance.Room;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Room.class)
class AggregateOperatorTest {
  private final Room room;
  private final StateStore shared;

  AggregateOperatorTest(Room room) {
    this.room = room;
    this.shared = room.store();
  }

  @AfterEach
  void usedItsRoom() {
    room.assertUsedBy(shared);
  }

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

  @Test
  void distinctCallsOverOneValueEachKeepTheirFilter() {
    List<Type> input = List.of(Type.INTEGER, Type.TEXT, Type.BOOLEAN, Type.BOOLEAN);
    Expr value = new Expr.Input(1, Type.TEXT);
    List<Expr> columns = new ArrayList<>(List.of(new Expr.Input(0, Type.INTEGER)));
    List<AggregateCall> calls = new ArrayList<>();
    for (int filter = 2; filter <= 4; filter++) {
      List<Expr> branches =
          List.of(
              new Expr.Input(filter, Type.BOOLEAN),
              value,
              new Expr.Literal(Value.nullOf(Type.TEXT)));
      calls.add(
          new AggregateCall(
              AggregateCall.Function.COUNT, List.of(columns.size()), true, Type.BIGINT));
      columns.add(filter == 4 ? value : new Expr.Special(Expr.Form.CASE, branches, Type.TEXT));
    }
    PlanNode rows = new PlanNode.Compute(Plans.scan(1, input), List.of(), columns);
    Bag view = new Bag();
    Dataflow dataflow = new Dataflow(shared.child());
    dataflow.add(new PlanNode.Aggregate(rows, List.of(0), calls), view);
    RandomTable table =
        new RandomTable(
            new Random(7),
            r ->
                String.join(
                    "|",
                    pick(r, "0", "1"),
                    pick(r, "NULL", "a", "b", "c", "longer than a word", "just as long as it"),
                    pick(r, "t", "f", "NULL"),
                    pick(r, "t", "f")));
    for (int step = 0; step < 200; step++) {
      Batch change = table.change(12).toBatch(input);
      dataflow.step((id, selection, sink) -> sink.accept(change), Limit.NONE);

      Map<String, List<Set<String>>> groups = new TreeMap<>();
      for (String row : table.rows().weights().keySet()) {
        String[] cells = Bag.cells(row);
        List<Set<String>> sets =
            groups.computeIfAbsent(
                cells[0], key -> List.of(new HashSet<>(), new HashSet<>(), new HashSet<>()));
        for (int call = 0; call < 3 && !cells[1].equals("NULL"); call++) {
          if (call == 2 || cells[2 + call].equals("t")) {
            sets.get(call).add(cells[1]);
          }
        }
      }
      Bag expected = new Bag();
      groups.forEach(
          (key, sets) ->
              expected.add(key + sets.stream().map(it -> "|" + it.size()).collect(joining()), 1));
      assertThat(view).as("step %d", step).isEqualTo(expected);
    }
  }

  @Test
  void sumsOfProductsAreExact() {
    compareWithModel(
        Type.DOUBLE,
        new AggregateCall(PRODUCT_SUM, List.of(1, 1), false, Type.NUMERIC),
        random -> "" + Math.scalb(random.nextGaussian(), pickInt(random, -1080, -60, -9, 0, 31)),
        values ->
            exactSum(values, v -> new BigDecimal(Double.parseDouble(v)).pow(2))
                .stripTrailingZeros()
                .toPlainString());
  }

  @Test
  void bitsAreTakenBack() {
    Function<Random, String> value = random -> "" + ~(1L << random.nextInt(Long.SIZE));
    compareWithModel(
        Type.BIGINT,
        call(BIT_AND, Type.BIGINT),
        value,
        values -> "" + values.stream().mapToLong(Long::parseLong).reduce(-1, (a, b) -> a & b));
    compareWithModel(
        Type.BIGINT,
        call(BIT_XOR, Type.BIGINT),
        value,
        values -> "" + values.stream().mapToLong(Long::parseLong).reduce(0, (a, b) -> a ^ b));
  }

  @Test
  void stringsAreJoinedInOrderEachAfterItsOwnDelimiter() {
    compareWithModel(
        Type.TEXT,
        ordered(STRING_AGG, Type.TEXT),
        random -> "value".repeat(random.nextInt(3)) + random.nextInt(20),
        values -> {
          List<String> sorted = values.stream().sorted(Comparator.reverseOrder()).toList();
          return sorted.get(0) + sorted.stream().skip(1).map(v -> v + v).collect(joining());
        });
  }

  @Test
  void orderedCallsGiveBackTheMemoryOfRowsThatGo() {
    for (AggregateCall call :
        List.of(
            ordered(ARRAY_AGG, Type.arrayOf(Type.DOUBLE)),
            ordered(PERCENTILE_CONT, Type.DOUBLE),
            new AggregateCall(PRODUCT_SUM, List.of(1, 1), false, Type.NUMERIC))) {
      Running running = new Running(Type.DOUBLE, List.of(0), call);
      long afterFirstRounds = 0;
      for (int round = 0; round < 40; round++) {
        for (int weight : List.of(1, -1)) {
          Bag change = new Bag();
          for (int i = 0; i < 500; i++) {
            change.add(round + "|" + 1.0 / (1 + i), weight);
          }
          running.after(change);
        }
        afterFirstRounds = round < 20 ? running.state.bytes() : afterFirstRounds;
      }
      assertThat(running.contents).isEqualTo(new Bag());
      assertThat(running.state.bytes()).as(call.toString()).isLessThan(afterFirstRounds + 1000);
    }
  }

  @Test
  void aStringThatIsTooLongIsAnErrorUntilItsRowsGo() {
    Running joined = new Running(Type.TEXT, List.of(), ordered(STRING_AGG, Type.TEXT));
    String row = "1|" + "x".repeat(4096);
    Bag copies = Bag.of("1|a");
    copies.add(row, 1L << 40);
    joined.after(copies);
    assertThat(joined.output.rowError()).asString().contains("256 MB");
    Bag gone = new Bag();
    gone.add(row, -(1L << 40));
    assertThat(joined.after(gone)).isEqualTo(Bag.of("a"));
    assertThat(joined.output.rowError()).isNull();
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

  private void compareWithModel(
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

  /** A long key lies in the heap once for each row, so its group is numbered several times. */
  @Test
  void largeBatchesWithFewKeysAreCountedAndTakenBack() {
    AggregateCall sum =
        new AggregateCall(AggregateCall.Function.SUM, List.of(0), false, Type.BIGINT);
    Running running = new Running(Type.TEXT, List.of(1), sum);
    Bag all = new Bag();
    Bag most = new Bag();
    for (int i = 1; i <= 600; i++) {
      String row = i + "|" + (i <= 3 ? "longer than a word" : i % 2 == 0 ? "even" : "odd");
      all.add(row, 1);
      if (i > 4) {
        most.add(row, -1);
      }
    }
    assertThat(running.after(all))
        .isEqualTo(Bag.of("longer than a word|6", "even|90298", "odd|89996"));
    assertThat(running.after(most)).isEqualTo(Bag.of("longer than a word|6", "even|4"));
    assertThat(running.after(all))
        .isEqualTo(Bag.of("longer than a word|12", "even|90302", "odd|89996"));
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

  /** A call that takes the value as both of its arguments, in descending order. */
  private static AggregateCall ordered(AggregateCall.Function function, Type result) {
    List<PlanNode.SortKey> order = List.of(new PlanNode.SortKey(0, true, false));
    return new AggregateCall(function, List.of(1, 1), false, order, result);
  }

  /** One call over rows of a group number and a value. */
  private final class Running {
    final List<Type> input;
    final PlanNode plan;
    final Bag contents = new Bag();
    final StateStore state = shared.child();
    final Dataflow dataflow = new Dataflow(state);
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
