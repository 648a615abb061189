package io.serai.maintenance.demand;

/** What one node of a plan needs of the old rows of its inputs. */
interface Rule extends ChangeRule {
  /** Old rows of the node. Those that are wanted are all there; the others may be wrong. */
  Supply old(Part part, Wanted wanted, Round round);

  /** Whether the node's own operator can raise a row error. */
  default boolean canFail() {
    return false;
  }
}
