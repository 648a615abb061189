package io.serai.sql.planner.rel;

import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/**
 * A Calcite rule that is one function of a node. It looks at the node's inputs through {@link
 * RelNode#stripped}, so it works alike inside and outside a planner.
 */
public abstract class Rule<R extends RelNode> extends RelRule<RelRule.Config> {
  private final Class<R> root;

  protected Rule(Class<R> root) {
    super(new AnyInputs(root));
    this.root = root;
  }

  /** An equivalent node with the same types, or null if the rule does not apply. */
  protected abstract @Nullable RelNode rewrite(R node);

  /** As {@link #rewrite}, for a node of any class. */
  public final @Nullable RelNode apply(RelNode node) {
    return root.isInstance(node) ? rewrite(root.cast(node)) : null;
  }

  /** False only if the rule does not apply. A rule that is costly to try answers sooner. */
  public boolean mayApply(RelNode node) {
    return apply(node) != null;
  }

  @Override
  public final void onMatch(RelOptRuleCall call) {
    RelNode rewritten = apply(call.rel(0));
    if (rewritten != null) {
      call.transformTo(rewritten);
    }
  }

  /** Matches a class of node. Calcite's own rules have settings; these have none to change. */
  private record AnyInputs(Class<? extends RelNode> root) implements RelRule.Config {
    @Override
    public OperandTransform operandSupplier() {
      return operand -> operand.operand(root).anyInputs();
    }

    @Override
    public @Nullable String description() {
      return null;
    }

    @Override
    public RelOptRule toRule() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Config withRelBuilderFactory(RelBuilderFactory factory) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Config withDescription(@Nullable String description) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Config withOperandSupplier(OperandTransform transform) {
      throw new UnsupportedOperationException();
    }
  }
}
