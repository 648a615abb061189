package io.serai.sql.planner;

import io.serai.core.remote.Keep;
import io.serai.core.table.Statistics;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.cost.FetchOrderRule;
import io.serai.sql.planner.cost.LookupCost;
import io.serai.sql.planner.keep.AuxiliaryGroupsRule;
import io.serai.sql.planner.keep.AuxiliaryRowsRule;
import io.serai.sql.planner.keep.AuxiliaryTotalsRule;
import io.serai.sql.planner.keep.EarlyValueRule;
import io.serai.sql.planner.keep.ForeignKeyRule;
import io.serai.sql.planner.keep.InnerTotalsRule;
import io.serai.sql.planner.keep.OwnRowsRule;
import io.serai.sql.planner.keep.OwnState;
import io.serai.sql.planner.keep.OwnTotalsRule;
import io.serai.sql.planner.keep.RemoteLookups;
import io.serai.sql.planner.keep.SharedAuxiliaryRule;
import io.serai.sql.planner.lower.Lowering;
import io.serai.sql.planner.pushdown.ColumnPruner;
import org.apache.calcite.rel.RelNode;

/** The stages by which one view comes to scan kept tables in place of those that are not stored. */
final class KeepStages implements OwnState.Inputs {
  private final Keeping keeping;
  private final Estimator estimator;

  KeepStages(Keeping keeping, Estimator estimator) {
    this.keeping = keeping;
    this.estimator = estimator;
  }

  /** Needs no statistics, and follows the join with the clock, so that no value of it is stored. */
  static RelNode deriveAuxiliary(RelNode root, Keeping keeping) {
    if (!keeping.isReadBy(root, Keep.AUXILIARY)) {
      return root;
    }
    RelNode totalled = new Stage(new AuxiliaryTotalsRule(keeping)).descend(root);
    RelNode narrowed = ColumnPruner.prune(new Stage(new EarlyValueRule(keeping)).descend(totalled));
    RelNode kept =
        new Stage(new AuxiliaryGroupsRule(keeping), new AuxiliaryRowsRule(keeping))
            .descend(narrowed);
    RelNode shared = new Stage(new SharedAuxiliaryRule(kept, keeping)).descend(kept);
    return ColumnPruner.prune(
        new Stage(new ForeignKeyRule(shared, keeping.promises())).descend(shared));
  }

  /** A view that reads a 'nothing' table then scans only its own state and the clock. */
  RelNode keepOwnState(RelNode root) {
    if (!keeping.isReadBy(root, Keep.NOTHING)) {
      return root;
    }
    OwnState state = new OwnState(keeping, this);
    RelNode rows = new OwnRowsRule(state).apply(root);
    return rows != null ? rows : new Stage(new OwnTotalsRule(state)).descend(root);
  }

  @Override
  public RelNode plan(RelNode input, OwnState state) {
    Stage inner = new Stage(new InnerTotalsRule(input, state, estimator, keeping));
    return finish(inner.descend(input), estimator, new RemoteLookups(keeping, estimator));
  }

  @Override
  public PlanNode identify(RelNode input) {
    Estimator blind = new Estimator(input, relation -> Statistics.EMPTY);
    return Lowering.lower(finish(input, blind, (rows, key, lookups) -> 0));
  }

  private static RelNode finish(RelNode input, Estimator estimator, LookupCost cost) {
    return new Stage(new FetchOrderRule(estimator, cost)).run(Stages.DERIVE_DELTA.derive(input));
  }
}
