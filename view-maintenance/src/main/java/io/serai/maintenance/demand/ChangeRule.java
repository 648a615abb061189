package io.serai.maintenance.demand;

import java.util.List;

/** A way to the change of one node of a plan. */
@FunctionalInterface
interface ChangeRule {
  /** The node's change, given that of each input, of which one at least is not empty. */
  Supply change(Part part, List<Rows> changes, Round round);
}
