package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies the conditions of an outer, semi, anti or mark join as those of an inner join are.
 *
 * <pre>R ⟕[p] S = R ⟕[q] S    if R ⋈[p] S = R ⋈[q] S</pre>
 */
public final class MatchConditionsRule extends Rule<MatchJoin> {
  private final List<SelectRule> rules;

  /** Takes rules that leave a select's inputs as they are. */
  public MatchConditionsRule(SelectRule... rules) {
    super(MatchJoin.class);
    this.rules = List.of(rules);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    RelNode pairs = new Select(join.getInputs(), join.conditions(), List.of()).toRel();
    for (SelectRule rule : rules) {
      pairs = Objects.requireNonNullElse(rule.apply(pairs), pairs);
    }
    List<RexNode> conditions = Objects.requireNonNull(Select.of(pairs)).conditions();
    Scalars.requireKnown(conditions);
    return conditions.equals(join.conditions())
        ? null
        : join.with(join.left(), join.right(), conditions);
  }
}
