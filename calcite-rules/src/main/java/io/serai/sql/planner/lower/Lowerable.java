package io.serai.sql.planner.lower;

import io.serai.sql.plan.PlanNode;
import java.util.List;

/** A node that the engine runs as it is. */
public interface Lowerable {
  PlanNode lower(List<PlanNode> inputs);
}
