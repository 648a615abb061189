package io.serai.sql.planner.rel;

import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A rule for filters, projections and joins alike. */
public abstract class SelectRule extends Rule<RelNode> {
  protected SelectRule() {
    super(RelNode.class);
  }

  /** An equivalent; null or an equal one if the rule does not apply. */
  protected abstract @Nullable Select rewrite(Select select);

  @Override
  protected final @Nullable RelNode rewrite(RelNode node) {
    Select select = Select.of(node);
    Select rewritten = select == null ? null : rewrite(select);
    return rewritten == null || rewritten.equals(select) ? null : rewritten.toRel();
  }
}
