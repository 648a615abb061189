package io.serai.sql.function;

import static java.lang.invoke.MethodType.methodType;

import com.google.common.base.Throwables;
import io.serai.core.column.Heap;
import io.serai.sql.plan.Expr;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/**
 * Computes calls on one value or two at a time, without allocating. With it a routine applies a
 * cast or an operator to each member of an array or a record. It serves one thread.
 */
public final class Evaluator {
  private static final MethodHandle WORD;
  private static final MethodHandle HEAP;
  private static final MethodHandle TO_DOUBLE;
  private static final MethodHandle FROM_DOUBLE;

  static {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      WORD = lookup.findGetter(Cell.class, "word", long.class);
      HEAP = lookup.findGetter(Cell.class, "heap", Heap.class);
      TO_DOUBLE =
          lookup.findStatic(Double.class, "longBitsToDouble", methodType(double.class, long.class));
      FROM_DOUBLE =
          lookup.findStatic(Double.class, "doubleToLongBits", methodType(long.class, double.class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private final Cell[] inputs = {new Cell(), new Cell()};
  private final List<Step> steps = new ArrayList<>();
  private final Cell result;

  private static final class Cell {
    long word;
    Heap heap = new Heap();
  }

  /** A call, bound to the cells of its operands. */
  private record Step(MethodHandle call, boolean nullable, Cell target) {}

  /** Takes calls over inputs 0 and 1 and constants other than NULL. */
  public Evaluator(Expr expr) {
    result = compile(expr);
  }

  /** Computes the result, and returns false if it is NULL. */
  public boolean run(long a, Heap heapA) {
    inputs[0].word = a;
    inputs[0].heap = heapA;
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      step.target.heap.truncate(0);
      step.target.word = invoke(step.call);
      if (step.nullable && step.target.word == Routine.NULL) {
        return false;
      }
    }
    return true;
  }

  public boolean run(long a, Heap heapA, long b, Heap heapB) {
    inputs[1].word = b;
    inputs[1].heap = heapB;
    return run(a, heapA);
  }

  /** The last result, which lasts until the next run. */
  public long word() {
    return result.word;
  }

  public Heap heap() {
    return result.heap;
  }

  private Cell compile(Expr expr) {
    Expr value = Exprs.unlabelled(expr);
    if (value instanceof Expr.Input input) {
      return inputs[input.position()];
    }
    Cell target = new Cell();
    if (value instanceof Expr.Literal literal) {
      target.word = literal.value().word();
      target.heap = literal.value().heap();
      return target;
    }
    Expr.Call call = (Expr.Call) value;
    List<Cell> operands = call.operands().stream().map(this::compile).toList();
    steps.add(new Step(bind(call, operands, target), call.routine().nullable(), target));
    return target;
  }

  private static MethodHandle bind(Expr.Call call, List<Cell> operands, Cell target) {
    MethodHandle handle;
    try {
      handle = MethodHandles.publicLookup().unreflect(call.routine().method());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(call.routine() + " is not public", e);
    }
    for (Argument argument : Argument.of(call)) {
      MethodHandle supplier =
          switch (argument.role()) {
            case WORD -> WORD.bindTo(operands.get(argument.operand()));
            case FLOAT ->
                MethodHandles.filterReturnValue(
                    WORD.bindTo(operands.get(argument.operand())), TO_DOUBLE);
            case HEAP -> HEAP.bindTo(operands.get(argument.operand()));
            case OUT -> HEAP.bindTo(target);
            case HELPER -> MethodHandles.constant(argument.type(), argument.newHelper(call));
          };
      handle = MethodHandles.collectArguments(handle, 0, supplier);
    }
    return handle.type().returnType() == double.class
        ? MethodHandles.filterReturnValue(handle, FROM_DOUBLE)
        : MethodHandles.explicitCastArguments(handle, methodType(long.class));
  }

  private static long invoke(MethodHandle call) {
    try {
      return (long) call.invokeExact();
    } catch (Throwable thrown) {
      Throwables.throwIfUnchecked(thrown);
      throw new IllegalStateException(thrown);
    }
  }
}
