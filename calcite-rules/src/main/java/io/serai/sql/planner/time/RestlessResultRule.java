package io.serai.sql.planner.time;

import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Moments;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Scalars;
import org.apache.calcite.rex.RexNode;

/** Refuses a view in which every row would change at every tick. It rewrites nothing. */
public final class RestlessResultRule extends SelectRule {
  @Override
  protected Select rewrite(Select select) {
    if (select.outputs().stream().anyMatch(RestlessResultRule::isRestless)
        && !Constraints.hasAtMostOneRow(select.toRel())) {
      throw SeraiException.unsupported("now() in a value of each row of a materialized view")
          .detail("Every row would change all the time.")
          .hint(
              "Compare it with a column, use current_date or date_trunc('minute', now()), or"
                  + " compute the value in a plain view over the materialized one.");
    }
    return select;
  }

  private static boolean isRestless(RexNode value) {
    Expr.Moment moment = Rexes.momentOf(value);
    return moment != null
        ? Moments.changesAllTheTime(moment)
        : RelTypes.typeOf(value).kind() != Kind.BOOLEAN
            && Scalars.operands(value).stream().anyMatch(RestlessResultRule::isRestless);
  }
}
