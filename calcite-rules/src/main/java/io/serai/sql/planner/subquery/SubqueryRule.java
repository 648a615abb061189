package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Subquery;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Replaces the first subquery of a select by a dependent join with the select's rows. */
abstract class SubqueryRule extends Rule<RelNode> {
  private final Subquery.Form form;

  /**
   * A join that keeps each row once.
   *
   * @param kind null for an inner join
   * @param value of the subquery, over its outer values and the columns that the join adds
   */
  record Replacement(MatchJoin.@Nullable Kind kind, RelNode query, RexNode value) {}

  SubqueryRule(Subquery.Form form) {
    super(RelNode.class);
    this.form = form;
  }

  abstract Replacement replace(RelNode query);

  /**
   * An equal select over one input, whose first condition, if it has any, holds a subquery. The
   * conditions without one go below: they may be what keeps a subquery from failing. Null for a
   * node without subqueries.
   */
  static @Nullable Select subqueriesFirst(RelNode node) {
    Select select = Select.of(node);
    if (select == null
        || !(Occurrence.isIn(select.conditions()) || Occurrence.isIn(select.outputs()))) {
      return null;
    }
    List<RexNode> plain = new ArrayList<>();
    List<RexNode> rest = new ArrayList<>();
    for (RexNode condition : select.conditions()) {
      // In turn, a subquery that cannot fail may be the guard of a later condition.
      boolean waits =
          Occurrence.isIn(condition)
              || (!rest.isEmpty() && Failures.canFail(condition) && !Failures.canFail(rest));
      (waits ? rest : plain).add(condition);
    }
    RelNode rows = new Select(select.inputs(), plain, select.columns()).toRel();
    return new Select(List.of(rows), rest, select.outputs());
  }

  @Override
  protected final @Nullable RelNode rewrite(RelNode node) {
    Select select = subqueriesFirst(node);
    if (select == null) {
      return null;
    }
    List<RexNode> expressions = new ArrayList<>(select.conditions());
    expressions.addAll(select.outputs());
    int at = 0;
    while (!Occurrence.isIn(expressions.get(at))) {
      at++;
    }
    Occurrence occurrence = Objects.requireNonNull(Occurrence.first(expressions.get(at)));
    Subquery subquery = occurrence.subquery();
    if (subquery.form() != form) {
      return null;
    }
    Replacement replacement = replace(subquery.query());
    boolean canFail =
        Failures.canFail(replacement.query()) || Failures.canFail(subquery.arguments());
    RexNode reach = canFail ? occurrence.reach() : Scalars.TRUE;
    DependentJoin join =
        new DependentJoin(
            replacement.kind(),
            select.inputs().get(0),
            replacement.query(),
            subquery.arguments(),
            reach);
    RexNode value =
        OuterValues.replace(
            Scalars.move(replacement.value(), column -> column + join.width()),
            subquery.arguments()::get);
    expressions.set(at, occurrence.replace().apply(value));
    if (reach.equals(Scalars.TRUE)) {
      RexNode written = subquery.toRex();
      expressions.replaceAll(expression -> replaceEach(expression, written, value));
    }
    int conditions = select.conditions().size();
    return new Select(
            List.of(join),
            expressions.subList(0, conditions),
            expressions.subList(conditions, expressions.size()))
        .toRel();
  }

  private static RexNode replaceEach(RexNode expression, RexNode subquery, RexNode value) {
    return expression.equals(subquery)
        ? value
        : Scalars.mapOperands(expression, operand -> replaceEach(operand, subquery, value));
  }
}
