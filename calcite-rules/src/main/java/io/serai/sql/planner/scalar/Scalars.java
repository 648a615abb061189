package io.serai.sql.planner.scalar;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.ValueNeeded;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Reads and rewrites scalar expressions without changing what they mean in PostgreSQL. */
public final class Scalars {
  public static final RexNode TRUE = Rexes.literal(Value.TRUE);
  public static final RexNode FALSE = Rexes.literal(Value.FALSE);
  public static final RexNode UNKNOWN = nullOf(Type.BOOLEAN);

  private Scalars() {}

  public static RexNode nullOf(Type type) {
    return Rexes.literal(Value.nullOf(type));
  }

  public static RexNode bigint(long value) {
    return Rexes.literal(Value.of(Type.BIGINT, value));
  }

  /** A cast that is known to exist and needs no time zone. */
  public static RexNode cast(RexNode operand, Type to) {
    return apply(
        operand,
        input ->
            Objects.requireNonNull(Functions.cast(input.type(), to, Coercion.ASSIGNMENT))
                .call(List.of(input), ZoneOffset.UTC));
  }

  /** Applies something that the function library builds over one operand. */
  public static RexNode apply(RexNode operand, UnaryOperator<Expr> function) {
    return Exprs.toRex(
        function.apply(new Expr.Input(0, RelTypes.typeOf(operand))), input -> operand);
  }

  public static List<RexNode> operands(RexNode expression) {
    return expression instanceof RexCall call ? call.getOperands() : List.of();
  }

  /** The same call over other operands. */
  public static RexNode withOperands(RexNode call, List<RexNode> operands) {
    if (call.isA(SqlKind.AND)) {
      return Rexes.and(operands);
    }
    if (call.isA(SqlKind.OR)) {
      return Rexes.or(operands);
    }
    if (Rexes.isRelabel(call)) {
      return relabel(operands.get(0), RelTypes.typeOf(call));
    }
    return ((RexCall) call).clone(call.getType(), operands);
  }

  /** As {@link Rexes#relabel}, but one label replaces another. */
  public static RexNode relabel(RexNode operand, Type type) {
    return Rexes.relabel(Rexes.isRelabel(operand) ? operands(operand).get(0) : operand, type);
  }

  /** The call with each operand rewritten; the same object if none changes. */
  public static RexNode mapOperands(RexNode expression, UnaryOperator<RexNode> rewrite) {
    List<RexNode> operands = new ArrayList<>(operands(expression));
    boolean changed = false;
    for (int i = 0; i < operands.size(); i++) {
      RexNode rewritten = rewrite.apply(operands.get(i));
      changed |= !rewritten.equals(operands.set(i, rewritten));
    }
    return changed ? withOperands(expression, operands) : expression;
  }

  /** Puts an expression in place of each column. */
  public static RexNode substitute(RexNode expression, IntFunction<RexNode> columns) {
    return replace(expression, column -> columns.apply(((RexInputRef) column).getIndex()));
  }

  public static List<RexNode> substitute(List<RexNode> expressions, IntFunction<RexNode> columns) {
    return expressions.stream().map(expression -> substitute(expression, columns)).toList();
  }

  /** Puts one expression wherever another occurs. */
  public static List<RexNode> replace(List<RexNode> expressions, RexNode old, RexNode with) {
    return expressions.stream().map(expression -> replace(expression, old, with)).toList();
  }

  public static RexNode replace(RexNode expression, RexNode old, RexNode with) {
    return expression.equals(old)
        ? with
        : mapOperands(expression, operand -> replace(operand, old, with));
  }

  /** Rewrites each part that has no operands. */
  public static RexNode replaceLeaves(RexNode expression, UnaryOperator<RexNode> leaf) {
    return operands(expression).isEmpty()
        ? leaf.apply(expression)
        : mapOperands(expression, operand -> replaceLeaves(operand, leaf));
  }

  /** Gives each column another position. */
  public static RexNode move(RexNode expression, IntUnaryOperator positions) {
    return replace(
        expression,
        column ->
            new RexInputRef(
                positions.applyAsInt(((RexInputRef) column).getIndex()), column.getType()));
  }

  public static List<RexNode> move(List<RexNode> expressions, IntUnaryOperator positions) {
    return expressions.stream().map(expression -> move(expression, positions)).toList();
  }

  /** The positions that an expression reads. */
  public static ImmutableBitSet columns(RexNode expression) {
    return columns(List.of(expression));
  }

  public static ImmutableBitSet columns(List<RexNode> expressions) {
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    collect(expressions, columns);
    return columns.build();
  }

  /** Whether some row could make it raise an error. */
  public static boolean canFail(RexNode expression) {
    Routine routine = Rexes.routineOf(expression);
    return expression instanceof RexSubQuery
        || (routine != null && routine.canFail())
        || (!Rexes.isAttempt(expression) && canFail(operands(expression)));
  }

  public static boolean canFail(List<RexNode> expressions) {
    for (RexNode expression : expressions) {
      if (canFail(expression)) {
        return true;
      }
    }
    return false;
  }

  /** Evaluates what is constant and marks what is safe, as {@link Constants#fold} does. */
  public static RexNode fold(RexNode expression) {
    if (operands(expression).isEmpty()) {
      return expression;
    }
    RexNode folded = mapOperands(expression, Scalars::fold);
    if (folded.isA(SqlKind.AND)) {
      return withoutConstants(folded, TRUE, FALSE);
    }
    if (folded.isA(SqlKind.OR)) {
      return withoutConstants(folded, FALSE, TRUE);
    }
    Routine routine = Rexes.routineOf(folded);
    boolean mayChange =
        (routine != null && routine.canFail())
            || operands(folded).stream()
                .allMatch(it -> Rexes.constantOf(it) != null || Rexes.momentOf(it) != null);
    return mayChange ? Exprs.toRex(Constants.fold(Exprs.toExpr(folded))) : folded;
  }

  /** A constant condition may decide what is read at all, so it cannot wait for a run. */
  public static void requireKnown(List<RexNode> conditions) {
    if (conditions.stream().anyMatch(it -> Rexes.constantOf(it) instanceof Expr.Deferred)) {
      throw new ValueNeeded();
    }
  }

  private static RexNode withoutConstants(RexNode connective, RexNode neutral, RexNode decisive) {
    List<RexNode> operands = new ArrayList<>(operands(connective));
    requireKnown(operands);
    if (operands.contains(decisive)) {
      return decisive;
    }
    return operands.removeIf(neutral::equals) ? withOperands(connective, operands) : connective;
  }

  private static RexNode replace(RexNode expression, UnaryOperator<RexNode> column) {
    return replaceLeaves(
        expression, leaf -> leaf instanceof RexInputRef ? column.apply(leaf) : leaf);
  }

  private static void collect(List<RexNode> expressions, ImmutableBitSet.Builder columns) {
    for (RexNode expression : expressions) {
      if (expression instanceof RexInputRef column) {
        columns.set(column.getIndex());
      }
      collect(operands(expression), columns);
    }
  }
}
