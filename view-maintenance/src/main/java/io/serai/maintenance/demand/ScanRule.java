package io.serai.maintenance.demand;

import io.serai.sql.plan.PlanNode;
import java.util.List;

/** A scan's old rows are fetched. Its change is given. */
record ScanRule(PlanNode.Scan plan) implements Rule {
  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    throw new IllegalStateException("a scan has no input");
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    return round.fetches().read(plan, wanted);
  }
}
