package io.serai.maintenance.aggregate;

import io.serai.core.type.Type;
import io.serai.maintenance.aggregate.SortedRows.Layout;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chooses the accumulator for each call, and gives it slots of the groups' records. */
final class Accumulators {
  private final List<AggregateCall> calls;
  private final List<Expr> columns;
  private final List<Type> input;
  private final Records groups;
  private final OperatorContext context;
  private final StateStore state;
  private final Map<Layout, SortedRows> ranked = new HashMap<>();
  private final Map<Expr, DistinctValues> distinct = new HashMap<>();
  private int slot;

  private Accumulators(
      List<AggregateCall> calls,
      List<Expr> columns,
      Records groups,
      int slot,
      OperatorContext context) {
    this.calls = calls;
    this.columns = columns;
    this.input = columns.stream().map(Expr::type).toList();
    this.groups = groups;
    this.slot = slot;
    this.context = context;
    this.state = context.state();
  }

  /** How many slots of a group's record the calls take. */
  static int slots(List<AggregateCall> calls) {
    return calls.stream().mapToInt(Accumulators::slots).sum();
  }

  /** Columns of which nothing is known but their types. */
  static List<Expr> unrelated(List<Type> types) {
    return IntStream.range(0, types.size())
        .<Expr>mapToObj(i -> new Expr.Input(i, types.get(i)))
        .toList();
  }

  /** Takes how each column of the input has been computed. */
  static Accumulator[] of(
      List<AggregateCall> calls,
      List<Expr> columns,
      Records groups,
      int firstSlot,
      OperatorContext context) {
    Accumulators factory = new Accumulators(calls, columns, groups, firstSlot, context);
    Accumulator[] accumulators = new Accumulator[calls.size()];
    for (int i = 0; i < accumulators.length; i++) {
      accumulators[i] = factory.of(calls.get(i));
      factory.slot += slots(calls.get(i));
    }
    return accumulators;
  }

  private static int slots(AggregateCall call) {
    return switch (call.function()) {
      case SUM, PRODUCT_SUM, EXACT_SUM -> Tally.SLOTS;
      case MIN, MAX -> RetractableExtreme.SLOTS;
      case PERCENTILE_CONT, PERCENTILE_DISC -> 1 + RetractableExtreme.SLOTS;
      default -> call.arguments().isEmpty() ? 0 : 1;
    };
  }

  private Accumulator of(AggregateCall call) {
    if (call.arguments().isEmpty()) {
      return new Count.OfRows(groups);
    }
    Argument first = argument(call, 0);
    if (!takesEachOnce(call)) {
      return over(call, first);
    }
    Expr value = unfiltered(call);
    long sharing =
        calls.stream().filter(it -> takesEachOnce(it) && unfiltered(it).equals(value)).count();
    return distinct
        .computeIfAbsent(value, unused -> new DistinctValues(first.type(), (int) sharing, state))
        .serve(first, over(call, new Argument(0, first.type())));
  }

  private static boolean takesEachOnce(AggregateCall call) {
    return call.distinct() && call.order().isEmpty() && !call.arguments().isEmpty();
  }

  /** A call's first argument without its FILTER, which the planner writes as a CASE. */
  private Expr unfiltered(AggregateCall call) {
    Expr argument = columns.get(call.arguments().get(0));
    List<Expr> operands = argument.operands();
    boolean isFiltered =
        argument instanceof Expr.Special special
            && special.form() == Expr.Form.CASE
            && operands.size() == 3
            && operands.get(1).type().equals(argument.type())
            && operands.get(2) instanceof Expr.Literal otherwise
            && otherwise.value().isNull();
    return isFiltered ? operands.get(1) : argument;
  }

  private Accumulator over(AggregateCall call, Argument first) {
    return switch (call.function()) {
      case COUNT -> new Count.OfValues(first, groups, slot);
      case SUM -> sum(first, new Tally(groups, slot, state));
      case PRODUCT_SUM -> new ProductSum(first, argument(call, 1), new Tally(groups, slot, state));
      case EXACT_SUM -> new ExactSum(first, new Tally(groups, slot, state));
      case MIN -> extreme(first, 1, slot);
      case MAX -> extreme(first, -1, slot);
      case BIT_AND, BIT_OR, BIT_XOR -> new BitCounts(call.function(), first, groups, slot, state);
      case STRING_AGG -> new JoinedStrings(call, sorted(Layout.of(call, 0, 1)));
      case ARRAY_AGG ->
          new CollectedArray(call, argument(call, 1).type().isArray(), sorted(Layout.of(call, 1)));
      case PERCENTILE_CONT, PERCENTILE_DISC -> percentile(call);
    };
  }

  private Argument argument(AggregateCall call, int index) {
    int position = call.arguments().get(index);
    return new Argument(position, input.get(position));
  }

  private SortedRows sorted(Layout layout) {
    return new SortedRows(layout, input, groups, slot, context);
  }

  private Accumulator percentile(AggregateCall call) {
    Layout layout = Layout.of(call, 0);
    boolean isFirst = !ranked.containsKey(layout);
    SortedRows values = ranked.computeIfAbsent(layout, this::sorted);
    Argument fraction = argument(call, 1);
    return new Percentile(call, values, isFirst, extreme(fraction, 1, slot + 1), fraction.type());
  }

  private Accumulator extreme(Argument argument, int sign, int at) {
    Preference preference = Preference.of(argument.type(), sign);
    return context.isInsertOnly()
        ? new RunningExtreme(argument, preference, groups, at, state)
        : new RetractableExtreme(argument, preference, groups, at, state);
  }

  static Sum sum(Argument argument, Tally tally) {
    return switch (argument.type().kind()) {
      case SMALLINT, INTEGER, BIGINT -> new IntegerSum(argument, tally);
      case NUMERIC -> new NumericSum(argument, tally);
      case REAL, DOUBLE -> new FloatSum(argument, tally);
      case INTERVAL -> new IntervalSum(argument, tally);
      default -> throw new IllegalArgumentException("no sum of " + argument.type());
    };
  }
}
