package io.serai.sql.planner.aggregate;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Signature;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.scalar.Scalars;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The scalar expressions that turn sums into the results of other aggregates. */
public final class Formulas {
  private Formulas() {}

  /** A call of a SQL function or operator, whose operands are cast as SQL would cast them. */
  static RexNode call(String name, RexNode... operands) {
    Signature signature =
        Functions.resolve(
            name, new ArrayList<>(Stream.of(operands).map(RelTypes::typeOf).toList()));
    List<Expr> arguments = new ArrayList<>();
    for (RexNode operand : operands) {
      Type parameter = signature.parameters().get(arguments.size());
      arguments.add(Exprs.toExpr(Scalars.cast(operand, parameter)));
    }
    return Exprs.toRex(signature.call(arguments, ZoneOffset.UTC));
  }

  /** A call of a routine that SQL cannot name. */
  public static RexNode internal(String name, Type result, RexNode... operands) {
    return Exprs.toRex(
        Functions.internal(name, result, Stream.of(operands).map(Exprs::toExpr).toList()));
  }

  public static RexNode times(RexNode left, RexNode right) {
    return call("*", left, right);
  }

  public static RexNode minus(RexNode left, RexNode right) {
    return call("-", left, right);
  }

  static RexNode nullIfZero(RexNode number) {
    return call("nullif", number, Scalars.bigint(0));
  }

  /** One result if a number is zero, and otherwise another of the same type. */
  static RexNode ifZero(RexNode number, RexNode result, RexNode otherwise) {
    Type type = RelTypes.typeOf(otherwise);
    return Rexes.caseOf(
        type, List.of(call("=", number, Scalars.bigint(0)), Scalars.cast(result, type), otherwise));
  }

  /** The float nearest to the quotient of two numerics; NULL if the divisor is zero. */
  static RexNode ratio(RexNode dividend, RexNode divisor) {
    return internal("ratio", Type.DOUBLE, dividend, nullIfZero(divisor));
  }
}
