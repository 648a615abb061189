package io.serai.sql.algebra;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Makes and reads scalar expressions in Calcite's form, with none of its simplification.
 *
 * <p>AND, OR, NOT, IS NULL, CASE, COALESCE and comparisons of operands of one kind are Calcite's
 * own operators, so that its rules can split conditions and find join keys. Constants and routines
 * are opaque calls. {@link Exprs} converts to and from the engine's form.
 */
public final class Rexes {
  /** Has no state of its own, so every thread shares it. */
  static final RexBuilder BUILDER = new RexBuilder(RelTypes.FACTORY);

  private Rexes() {}

  public static RexNode column(int position, Type type) {
    return new RexInputRef(position, RelTypes.of(type));
  }

  public static RexNode column(RelNode input, int position) {
    return RexInputRef.of(position, input.getRowType());
  }

  /** A reference to each column of a node, in a list that may be changed. */
  public static List<RexNode> columns(RelNode input) {
    List<RexNode> columns = new ArrayList<>();
    for (int i = 0; i < input.getRowType().getFieldCount(); i++) {
      columns.add(column(input, i));
    }
    return columns;
  }

  public static RexNode literal(Value value) {
    return constant(new Expr.Literal(value));
  }

  public static RexNode constant(Expr.Constant constant) {
    return call(new CarrierOperator(constant), constant.type(), List.of());
  }

  /** The constant, known or deferred, that an expression is; null for anything else. */
  public static Expr.@Nullable Constant constantOf(RexNode expression) {
    if (expression instanceof RexLiteral literal) {
      return new Expr.Literal(
          literal.isNull()
              ? Value.nullOf(RelTypes.typeOf(literal))
              : literal.isAlwaysTrue() ? Value.TRUE : Value.FALSE);
    }
    return payload(expression) instanceof Expr.Constant constant ? constant : null;
  }

  /** The value of a known constant, such as Calcite's own TRUE; null for anything else. */
  public static @Nullable Value valueOf(RexNode expression) {
    return constantOf(expression) instanceof Expr.Literal literal ? literal.value() : null;
  }

  public static RexNode call(Routine routine, Type result, List<RexNode> operands) {
    return call(new CarrierOperator(routine), result, operands);
  }

  static RexNode moment(Expr.Moment moment) {
    return call(new CarrierOperator(moment), moment.type(), List.of());
  }

  public static Expr.@Nullable Moment momentOf(RexNode expression) {
    return payload(expression) instanceof Expr.Moment moment ? moment : null;
  }

  /** The routine that an expression calls; null for any other expression. */
  public static @Nullable Routine routineOf(RexNode expression) {
    return payload(expression) instanceof Routine routine ? routine : null;
  }

  /** The operand under another type that has the same representation. */
  public static RexNode relabel(RexNode operand, Type type) {
    if (RelTypes.typeOf(operand).equals(type)) {
      return operand;
    }
    Expr constant = constantOf(operand);
    return constant == null
        ? call(new CarrierOperator(Expr.Form.RELABEL), type, List.of(operand))
        : Exprs.toRex(Constants.fold(new Expr.Special(Expr.Form.RELABEL, List.of(constant), type)));
  }

  public static boolean isRelabel(RexNode expression) {
    return payload(expression) == Expr.Form.RELABEL;
  }

  /** The array or the record of the operands. */
  public static RexNode compose(Type type, List<RexNode> operands) {
    return call(new CarrierOperator(Expr.Form.COMPOSE), type, operands);
  }

  public static boolean isComposition(RexNode expression) {
    return payload(expression) == Expr.Form.COMPOSE;
  }

  /** A value or, where that raises an error, a constant. */
  public static RexNode attempt(RexNode value, RexNode constant) {
    return call(
        new CarrierOperator(Expr.Form.TRY), RelTypes.typeOf(constant), List.of(value, constant));
  }

  public static boolean isAttempt(RexNode expression) {
    return payload(expression) == Expr.Form.TRY;
  }

  /** TRUE if there are no operands. */
  public static RexNode and(List<RexNode> operands) {
    return connect(SqlStdOperatorTable.AND, operands, true);
  }

  /** FALSE if there are no operands. */
  public static RexNode or(List<RexNode> operands) {
    return connect(SqlStdOperatorTable.OR, operands, false);
  }

  public static RexNode not(RexNode operand) {
    return call(SqlStdOperatorTable.NOT, Type.BOOLEAN, List.of(operand));
  }

  public static RexNode isNull(RexNode operand) {
    return call(SqlStdOperatorTable.IS_NULL, Type.BOOLEAN, List.of(operand));
  }

  /** A comparison of two operands of one kind. */
  public static RexNode compare(Comparison comparison, RexNode left, RexNode right) {
    return call(comparison.operator(), Type.BOOLEAN, List.of(left, right));
  }

  /** Conditions and results in turn, then the result for no match. */
  public static RexNode caseOf(Type type, List<RexNode> operands) {
    return call(SqlStdOperatorTable.CASE, type, operands);
  }

  public static RexNode coalesce(Type type, List<RexNode> operands) {
    return call(SqlStdOperatorTable.COALESCE, type, operands);
  }

  /** Within a {@link Subquery}, the argument of this number. */
  public static RexNode outerValue(int index, Type type) {
    return new RexDynamicParam(RelTypes.of(type), index);
  }

  /** Calcite's filters want AND and OR flat. */
  private static RexNode connect(SqlOperator connective, List<RexNode> operands, boolean identity) {
    if (operands.size() < 2) {
      return operands.isEmpty() ? literal(identity ? Value.TRUE : Value.FALSE) : operands.get(0);
    }
    List<RexNode> flat = new ArrayList<>(operands.size());
    for (RexNode operand : operands) {
      if (operand.isA(connective.getKind())) {
        flat.addAll(((RexCall) operand).getOperands());
      } else {
        flat.add(operand);
      }
    }
    return call(connective, Type.BOOLEAN, flat);
  }

  static RexNode call(SqlOperator operator, Type type, List<RexNode> operands) {
    return BUILDER.makeCall(RelTypes.of(type), operator, operands);
  }

  static @Nullable Object payload(RexNode expression) {
    return expression instanceof RexCall call
            && call.getOperator() instanceof CarrierOperator carrier
        ? carrier.payload()
        : null;
  }
}
