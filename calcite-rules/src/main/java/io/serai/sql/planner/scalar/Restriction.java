package io.serai.sql.planner.scalar;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * A comparison with a constant that is not known to be NULL, whichever way round it was written.
 *
 * @param subject {@linkplain Keys#unwrapped unwrapped}
 */
public record Restriction(RexNode subject, Comparison comparison, Expr.Constant constant) {

  public static @Nullable Restriction of(RexNode condition) {
    if (Comparison.of(condition.getKind()) == null) {
      return null;
    }
    List<RexNode> operands = Scalars.operands(condition);
    int subject = Rexes.constantOf(operands.get(0)) == null ? 0 : 1;
    Expr.Constant constant = Rexes.constantOf(operands.get(1 - subject));
    Comparison comparison =
        Comparison.of(subject == 0 ? condition.getKind() : condition.getKind().reverse());
    boolean isNull = constant instanceof Expr.Literal literal && literal.value().isNull();
    return constant == null || isNull || comparison == null
        ? null
        : new Restriction(Keys.unwrapped(operands.get(subject)), comparison, constant);
  }

  /** The restrictions on one subject that a condition is the OR of; none if it is anything else. */
  public static List<Restriction> alternatives(RexNode condition) {
    List<Restriction> alternatives = new ArrayList<>();
    for (RexNode operand : Conditions.split(SqlKind.OR, condition)) {
      Restriction restriction = of(operand);
      if (restriction == null
          || !(alternatives.isEmpty() || alternatives.get(0).subject.equals(restriction.subject))) {
        return List.of();
      }
      alternatives.add(restriction);
    }
    return alternatives;
  }

  /** The position of the subject if it is a column, or -1. */
  public int column() {
    return Keys.columnOf(subject);
  }

  /** Whether no value below the constant meets it. */
  public boolean boundsBelow() {
    return comparison == Comparison.EQUAL
        || comparison == Comparison.GREATER
        || comparison == Comparison.GREATER_OR_EQUAL;
  }

  /** Whether no value above the constant meets it. */
  public boolean boundsAbove() {
    return comparison == Comparison.EQUAL
        || comparison == Comparison.LESS
        || comparison == Comparison.LESS_OR_EQUAL;
  }

  /** The same condition on something that equals the subject. */
  public RexNode on(RexNode other) {
    Type type = Keys.commonType(List.of(constant.type(), RelTypes.typeOf(other)));
    return Rexes.compare(
        comparison, Rexes.relabel(other, type), Rexes.relabel(Rexes.constant(constant), type));
  }
}
