package io.serai.sql.planner.keep;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.planner.rel.Window;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of a view that reads a 'nothing' table, unless they all come from aggregates.
 *
 * <pre>V = K    where K keeps V</pre>
 *
 * <p>It is for the root alone, so what a top-N or a filter leaves out is not stored. A top-N is
 * kept with its sort keys, which show without a query that most changes miss it, and its ranks are
 * worked out from what is kept.
 */
public final class OwnRowsRule extends Rule<RelNode> {
  private final OwnState state;

  public OwnRowsRule(OwnState state) {
    super(RelNode.class);
    this.state = state;
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode root) {
    Traverser<RelNode> aboveAggregates =
        Traverser.forGraph(
            node ->
                node instanceof Aggregate && OwnState.mayKeep(node) ? List.of() : node.getInputs());
    if (!Iterables.any(aboveAggregates.depthFirstPreOrder(root), OwnState::isOutside)) {
      return null;
    }
    RelNode overTop = overKeptTop(root);
    return overTop != null ? overTop : state.rows(root);
  }

  /**
   * Null unless a node only projects a top-N, runs windows over it, and filters by their results.
   */
  private @Nullable RelNode overKeptTop(RelNode node) {
    Select shown = Select.merged(node);
    if (shown.inputs().size() != 1) {
      return null;
    }
    RelNode input = shown.inputs().get(0);
    RelNode kept = null;
    if (input instanceof TopN && shown.conditions().isEmpty()) {
      kept = state.rows(input);
    } else if (input instanceof Window window
        && !Scalars.columns(shown.conditions())
            .intersects(ImmutableBitSet.range(window.firstResult()))) {
      RelNode rows = overKeptTop(window.getInput(0));
      kept = rows == null ? null : window.copy(window.getTraitSet(), List.of(rows));
    }
    return kept == null
        ? null
        : new Select(List.of(kept), shown.conditions(), shown.outputs()).toRel();
  }
}
