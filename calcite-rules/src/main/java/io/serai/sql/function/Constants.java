package io.serai.sql.function;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions that read no column, without compiling them. */
public final class Constants {
  private Constants() {}

  /**
   * Replaces constant subtrees by their values, and marks the calls that this shows to be safe. A
   * subtree that raises an error is left in place, since no row may ever reach it.
   */
  public static Expr fold(Expr expr) {
    if (expr instanceof Expr.Input || expr instanceof Expr.Constant) {
      return expr;
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      operands.add(fold(operand));
    }
    Expr folded = withOperands(expr, operands);
    Expr moment = Moments.of(folded);
    if (moment != null) {
      return moment;
    }
    boolean isConstant = isConstant(folded);
    if (isConstant && operands.stream().anyMatch(Expr.Deferred.class::isInstance)) {
      return Deferrals.of(folded);
    }
    Value value = isConstant ? valueOf(folded) : null;
    if (value != null) {
      return new Expr.Literal(value);
    }
    return folded instanceof Expr.Call call
        ? Operators.withoutWidening(Safety.prove(call))
        : folded;
  }

  /** The value of an expression that reads no column; null if it raises an error. */
  static @Nullable Value valueOf(Expr expr) {
    try {
      return evaluate(expr);
    } catch (SeraiException raised) {
      return null;
    }
  }

  /** Whether it reads no column. */
  public static boolean isConstant(Expr expr) {
    for (Expr operand : expr.operands()) {
      if (!isConstant(operand)) {
        return false;
      }
    }
    if (expr instanceof Expr.Call call && call.routine().isPerRow()) {
      return false;
    }
    return !(expr instanceof Expr.Input || expr instanceof Expr.Moment || Volatiles.isCall(expr));
  }

  /** The value of an expression that reads no column. Throws the error that it raises. */
  public static Value evaluate(Expr expr) {
    if (expr instanceof Expr.Constant constant) {
      return constant.value();
    }
    if (expr instanceof Expr.Call call) {
      return evaluateCall(call);
    }
    if (expr instanceof Expr.Special special) {
      return as(special.type(), evaluateSpecial(special));
    }
    throw new IllegalArgumentException("not a constant: " + expr);
  }

  /** The same call or special form over other operands. */
  public static Expr withOperands(Expr expr, List<Expr> operands) {
    if (expr instanceof Expr.Call call) {
      return new Expr.Call(call.routine(), List.copyOf(operands), call.type());
    }
    return expr instanceof Expr.Special special
        ? new Expr.Special(special.form(), List.copyOf(operands), special.type())
        : expr;
  }

  /** The same expression of columns that lie at other positions. */
  public static Expr moved(Expr expr, IntUnaryOperator place) {
    return expr instanceof Expr.Input input
        ? new Expr.Input(place.applyAsInt(input.position()), input.type())
        : withOperands(expr, expr.operands().stream().map(it -> moved(it, place)).toList());
  }

  private static Value evaluateSpecial(Expr.Special special) {
    List<Expr> operands = special.operands();
    return switch (special.form()) {
      case AND -> untilOneIs(Value.FALSE, operands);
      case OR -> untilOneIs(Value.TRUE, operands);
      case NOT -> not(evaluate(operands.get(0)));
      case IS_NULL -> evaluate(operands.get(0)).isNull() ? Value.TRUE : Value.FALSE;
      case CASE -> evaluate(chosenResult(operands));
      case COALESCE -> firstPresent(operands);
      case TRY -> Objects.requireNonNullElse(valueOf(operands.get(0)), evaluate(operands.get(1)));
      case COMPOSE -> compose(special.type(), operands);
      case RELABEL -> evaluate(operands.get(0));
    };
  }

  private static Value untilOneIs(Value decisive, List<Expr> operands) {
    Value result = not(decisive);
    for (Expr operand : operands) {
      Value value = evaluate(operand);
      if (value.equals(decisive)) {
        return value;
      }
      result = value.isNull() ? value : result;
    }
    return result;
  }

  private static Value not(Value value) {
    return value.isNull() ? value : Value.of(Type.BOOLEAN, value.word() ^ 1);
  }

  private static Expr chosenResult(List<Expr> operands) {
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      if (evaluate(operands.get(i)).equals(Value.TRUE)) {
        return operands.get(i + 1);
      }
    }
    return operands.get(operands.size() - 1);
  }

  private static Value firstPresent(List<Expr> operands) {
    Value value = evaluate(operands.get(0));
    for (int i = 1; value.isNull() && i < operands.size(); i++) {
      value = evaluate(operands.get(i));
    }
    return value;
  }

  private static Value compose(Type type, List<Expr> operands) {
    CompositeBuilder builder = new CompositeBuilder(type);
    operands.forEach(operand -> builder.add(evaluate(operand)));
    Heap heap = new Heap();
    return Value.of(type, builder.finish(heap), heap);
  }

  private static Value as(Type type, Value value) {
    return value.isNull() ? Value.nullOf(type) : Value.of(type, value.word(), value.heap());
  }

  private static Value evaluateCall(Expr.Call call) {
    List<Value> values = new ArrayList<>();
    for (Expr operand : call.operands()) {
      values.add(evaluate(operand));
    }
    if (values.stream().anyMatch(Value::isNull)) {
      return Value.nullOf(call.type());
    }
    Heap out = new Heap();
    List<Object> arguments = new ArrayList<>();
    for (Argument argument : Argument.of(call)) {
      arguments.add(
          switch (argument.role()) {
            case WORD -> Long.valueOf(values.get(argument.operand()).word());
            case FLOAT -> Double.longBitsToDouble(values.get(argument.operand()).word());
            case HEAP -> values.get(argument.operand()).heap();
            case OUT -> out;
            case HELPER -> argument.newHelper(call);
          });
    }
    long word = toWord(invoke(call.routine(), arguments));
    return call.routine().nullable() && NullFlag.meansNull(word, arguments)
        ? Value.nullOf(call.type())
        : Value.of(call.type(), word, out);
  }

  private static Object invoke(Routine routine, List<Object> arguments) {
    try {
      return routine.method().invoke(null, arguments.toArray());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SeraiException raised ? raised : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(routine + " is not public", e);
    }
  }

  private static long toWord(Object result) {
    if (result instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    return result instanceof Double number ? Double.doubleToLongBits(number) : (Long) result;
  }
}
