package io.serai.maintenance.demand;

import java.util.List;

/** What one node of a plan needs of the old rows of its inputs. */
interface Rule {
  /** The node's change, given that of each input, of which one at least is not empty. */
  Supply change(Part part, List<Rows> changes, Round round);

  /** Old rows of the node. Those that are wanted are all there; the others may be wrong. */
  Supply old(Part part, Wanted wanted, Round round);

  /** Whether the node's own operator can raise a row error. */
  default boolean canFail() {
    return false;
  }
}
