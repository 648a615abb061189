package io.serai.sql.planner.time;

import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;

/**
 * The time is a table of one row, so a tick is a change like any other.
 *
 * <pre>σ[r.t &gt; f(now())](R) = σ[r.t &gt; c](R × π[f(now) AS c](Clock))</pre>
 */
public final class ClockRule extends SelectRule {
  @Override
  protected Select rewrite(Select select) {
    return ClockJoin.of(select);
  }
}
