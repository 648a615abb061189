package io.serai.sql.planner.delta;

import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** The equation that gives one operator's change from the changes of its inputs. */
public abstract class DeltaRule<R extends RelNode> extends Rule<Delta> {
  private final Class<R> operator;

  protected DeltaRule(Class<R> operator) {
    super(Delta.class);
    this.operator = operator;
  }

  protected abstract @Nullable RelNode changeOf(R node);

  /** The same operator, fed with the changes of its inputs. */
  protected static RelNode overChanges(RelNode node) {
    return node.copy(
        node.getTraitSet(), node.getInputs().stream().<RelNode>map(Delta::new).toList());
  }

  @Override
  protected final @Nullable RelNode rewrite(Delta delta) {
    RelNode node = delta.getInput(0).stripped();
    return operator.isInstance(node) ? changeOf(operator.cast(node)) : null;
  }
}
