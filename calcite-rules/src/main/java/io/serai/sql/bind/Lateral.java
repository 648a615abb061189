package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.sql.planner.subquery.DependentJoin;
import io.serai.sql.planner.subquery.OuterValues;
import io.serai.sql.syntax.FromItem;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** The right side of a join, which may read the columns of the left. */
final class Lateral {
  private final Correlation correlation;

  /** For a left side whose names, and those that it may itself read, are in a scope. */
  Lateral(Context context, Scope left) {
    this.correlation = new Correlation(new ExpressionBinder(context, left, Clause.JOIN));
  }

  /** A function needs no keyword to be lateral. */
  static boolean isIn(FromItem item) {
    if (item instanceof FromItem.Join join) {
      return isIn(join.left()) || isIn(join.right());
    }
    if (item instanceof FromItem.Aliased aliased) {
      return isIn(aliased.join());
    }
    return item instanceof FromItem.Derived derived
        ? derived.lateral()
        : !(item instanceof FromItem.Table);
  }

  /** A scope of the left side, for use on the right. */
  Scope across(Scope scope) {
    return scope.across(correlation);
  }

  /**
   * Joins the right side, now that it has been bound.
   *
   * @param offset where the left side's columns start in the FROM clause
   * @param join gives the ordinary join with a right side
   */
  From join(From right, FromItem.JoinType type, int offset, UnaryOperator<From> join) {
    Placeholders left = correlation.enclosing().placeholders();
    List<RexNode> arguments =
        correlation.arguments().stream().map(it -> left.lower(it, offset)).toList();
    Placeholders.Reference reference = left.firstReference();
    if (reference == null) {
      RelNode plain = OuterValues.replace(right.node(), (index, unused) -> arguments.get(index));
      return join.apply(new From(plain, right.ranges(), right.columns()));
    }
    if (type == FromItem.JoinType.RIGHT || type == FromItem.JoinType.FULL) {
      throw SqlState.INVALID_COLUMN_REFERENCE
          .error(
              "invalid reference to FROM-clause entry for table \"%s\""
                  .formatted(reference.field().table()))
          .detail("The combining JOIN type must be INNER or LEFT for a LATERAL reference.")
          .at(reference.position());
    }
    From joined = join.apply(right);
    return new From(
        DependentJoin.lateral(joined.node(), arguments), joined.ranges(), joined.columns());
  }
}
