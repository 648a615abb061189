package io.serai.sql.planner.time;

import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.value.Value;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Moments;
import io.serai.sql.function.Routine;
import io.serai.sql.function.time.Field;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Scalars;
import java.util.Set;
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

  /** A truth, a date or a count of days, such as an age, which few rows change at a tick. */
  private static boolean isCoarse(RexNode value) {
    Routine routine = Rexes.routineOf(value);
    if (routine != null && Set.of("extract", "date_part").contains(routine.name())) {
      Value unit = Rexes.valueOf(Scalars.operands(value).get(0));
      return unit != null && !unit.isNull() && Field.isDayOrLonger(unit.toString());
    }
    Kind kind = RelTypes.typeOf(value).kind();
    return kind == Kind.BOOLEAN || kind == Kind.DATE;
  }

  private static boolean isRestless(RexNode value) {
    Expr.Moment moment = Rexes.momentOf(value);
    return moment != null
        ? Moments.changesAllTheTime(moment)
        : !isCoarse(value)
            && Scalars.operands(value).stream().anyMatch(RestlessResultRule::isRestless);
  }
}
