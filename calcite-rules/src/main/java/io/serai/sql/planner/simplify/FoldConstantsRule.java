package io.serai.sql.planner.simplify;

import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Scalars;

/**
 * Evaluates constant expressions by Serai's routines, never by Calcite's.
 *
 * <pre>x &lt; 1 + 2 = x &lt; 3</pre>
 */
public final class FoldConstantsRule extends SelectRule {
  @Override
  protected Select rewrite(Select select) {
    return new Select(
        select.inputs(),
        select.conditions().stream().map(Scalars::fold).toList(),
        select.outputs().stream().map(Scalars::fold).toList());
  }
}
