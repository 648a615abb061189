package io.serai.sql.function.set;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.core.value.Numerics;
import io.serai.core.value.Ordering;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.function.Evaluator;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Sql;
import io.serai.sql.plan.Expr;
import java.time.ZoneId;
import java.util.List;

/**
 * {@code generate_series}: each value is the one before plus the step, until the stop is passed.
 */
public final class SeriesGenerator implements Generator {
  private static final List<String> ARGUMENTS = List.of("start value", "stop value", "step size");

  private final Kind kind;
  private final Ordering order;
  private final Ordering stepOrder;
  private final Value zero;
  private final Value one;
  private final Evaluator sum;
  private final Heap currentHeap = new Heap();

  private Heap heap = new Heap();
  private long current;
  private long stop;
  private long step;
  private int direction;
  private boolean isFirst;

  SeriesGenerator(Type arguments, ZoneId zone) {
    Type type = Generator.rowOf(arguments);
    Type stepType = arguments.members().size() > 2 ? arguments.member(2) : type;
    kind = type.kind();
    order = Ordering.of(type);
    stepOrder = Ordering.of(stepType);
    zero = TextFormat.of(stepType.withoutModifiers(), zone).parse("0");
    one = TextFormat.of(stepType.withoutModifiers(), zone).parse("1");
    List<Expr> operands = List.of(new Expr.Input(0, type), new Expr.Input(1, stepType));
    sum = new Evaluator(Functions.resolve("+", List.of(type, stepType)).call(operands, zone));
  }

  @Sql({
    "generate_series(integer, integer) setof integer",
    "generate_series(integer, integer, integer) setof integer",
    "generate_series(bigint, bigint) setof bigint",
    "generate_series(bigint, bigint, bigint) setof bigint",
    "generate_series(numeric, numeric) setof numeric",
    "generate_series(numeric, numeric, numeric) setof numeric",
    "generate_series(timestamp, timestamp, interval) setof timestamp",
    "generate_series(timestamptz, timestamptz, interval) setof timestamptz"
  })
  public static void declarations() {}

  @Override
  public void start(long arguments, Heap argumentHeap) {
    direction = 0;
    if (arguments == Composites.EMPTY || Composites.hasNulls(arguments, argumentHeap)) {
      return;
    }
    heap = argumentHeap;
    int count = Composites.count(arguments, heap);
    for (int i = 0; kind == Kind.NUMERIC && i < count; i++) {
      requireFinite(Composites.get(arguments, heap, i), ARGUMENTS.get(i));
    }
    moveTo(Composites.get(arguments, heap, 0), heap);
    stop = Composites.get(arguments, heap, 1);
    step = count > 2 ? Composites.get(arguments, heap, 2) : one.word();
    direction = Integer.signum(stepOrder.compare(step, heap, zero.word(), zero.heap()));
    if (direction == 0) {
      throw SqlState.INVALID_PARAMETER_VALUE.error("step size cannot equal zero");
    }
    isFirst = true;
  }

  @Override
  public boolean advance() {
    if (direction == 0 || !(isFirst || step())) {
      return false;
    }
    isFirst = false;
    return Integer.signum(order.compare(current, currentHeap, stop, heap)) != direction;
  }

  @Override
  public void appendTo(Column column) {
    column.append(current, currentHeap);
  }

  /** Returns false if an integer overflows, which ends its series without an error. */
  private boolean step() {
    if (kind.isInteger()) {
      long before = current;
      current += step;
      return Long.compare(current, before) == direction;
    }
    sum.run(current, currentHeap, step, heap);
    moveTo(sum.word(), sum.heap());
    return true;
  }

  private void moveTo(long word, Heap from) {
    currentHeap.truncate(0);
    current = kind.isVariableWidth() ? Words.copy(word, from, currentHeap) : word;
  }

  private void requireFinite(long number, String what) {
    Numerics.Form form = Numerics.form(number, heap);
    if (form != Numerics.Form.FINITE) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          what + " cannot be " + (form == Numerics.Form.NAN ? "NaN" : "infinity"));
    }
  }
}
