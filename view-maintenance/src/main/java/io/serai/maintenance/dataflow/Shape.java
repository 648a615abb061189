package io.serai.maintenance.dataflow;

import io.serai.sql.plan.JoinPart;
import io.serai.sql.plan.PlanNode;
import java.util.List;

/**
 * What makes two operators the same one. Inputs compare by identity, so that a plan whose parts are
 * used many times is not walked once for each use.
 */
record Shape(Class<?> kind, List<?> parameters, List<Node> inputs) {
  static Shape of(PlanNode plan, List<Node> inputs) {
    // A part has the same rows whichever input it has.
    return new Shape(
        plan.getClass(),
        plan.parameters(),
        plan instanceof JoinPart ? List.of() : List.copyOf(inputs));
  }
}
