package io.serai.sql.planner.order;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.SortKeys;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.Window;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * {@code row_number() OVER ()} and its kin follow a sorted subquery, as in PostgreSQL.
 *
 * <pre>ω[](π(σ(ORDER BY o (R)))) = ω[ORDER BY o](π(σ(R)))    if no call asks which rows are peers
 * </pre>
 */
public final class WindowOfSortedRule extends Rule<Window> {
  public WindowOfSortedRule() {
    super(Window.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Window window) {
    boolean mayTakeOrder =
        window.partitioning().order().isEmpty()
            && window.calls().stream().anyMatch(WindowCall::seesOrderOfPeers)
            && window.calls().stream().noneMatch(WindowCall::seesPeers);
    SortedRows sorted = mayTakeOrder ? SortedRows.of(window.getInput(0)) : null;
    if (sorted == null) {
      return null;
    }
    Partitioning partitioning =
        new Partitioning(window.partitioning().partition(), SortKeys.of(sorted.keys()));
    Window ordered = new Window(sorted.rows(), partitioning, window.calls());
    List<RexNode> outputs = Rexes.columns(ordered);
    outputs.subList(window.firstResult(), ordered.firstResult()).clear();
    return Select.from(ordered).withOutputs(outputs).toRel();
  }
}
