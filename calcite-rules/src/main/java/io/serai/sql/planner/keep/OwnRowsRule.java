package io.serai.sql.planner.keep;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.TopN;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of a view that reads a 'nothing' table, unless they all come from aggregates.
 *
 * <pre>V = K    where K keeps V</pre>
 *
 * <p>It is for the root alone, so what a top-N or a filter leaves out is not stored. A top-N is
 * kept with its sort keys, which show without a query that most changes miss it.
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
    Select shown = Select.merged(root);
    return shown.inputs().size() == 1
            && shown.conditions().isEmpty()
            && shown.inputs().get(0) instanceof TopN top
        ? new Select(List.of(state.rows(top)), List.of(), shown.outputs()).toRel()
        : state.rows(root);
  }
}
