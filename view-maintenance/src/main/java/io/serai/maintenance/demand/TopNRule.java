package io.serai.maintenance.demand;

import com.google.common.math.LongMath;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.TopNNode;
import java.util.List;

/**
 * A change that removes k rows needs the first n + k old rows of each partition that it touches.
 * All their rows are read, and only those are held.
 */
record TopNRule(TopNNode plan) implements Rule {
  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    Rows change = changes.get(0);
    return step(part, firstRows(part, change, change.removals(), round), change, round);
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    return partitions().old(part, wanted, round);
  }

  GroupRule partitions() {
    return GroupRule.of(plan.partitioning(), false);
  }

  /** The old rows up to the end of the cut, and some more, in the partitions of the given rows. */
  Supply firstRows(Part part, Supply of, long more, Round round) {
    Part input = part.input(0);
    Supply all = round.old(input, partitions().groupsOf(part, of, round));
    Cut cut = new Cut(0, LongMath.saturatedAdd(plan.cut().end(), more), plan.cut().unit());
    PlanNode first = new TopNNode(plan.input(), plan.partitioning(), cut);
    return input.removesRows() ? all : round.space().fill(first, List.of(all), Workspace.IGNORED);
  }

  /** The change, given old rows that hold the cut as it was and, with the change, as it will be. */
  Supply step(Part part, Supply first, Rows change, Round round) {
    Rows held = round.space().net(part.types(), first);
    Supply removedLater = round.space().net(part.types(), held.plus(change)).removed();
    return round.step(part, List.of(held.plus(removedLater)), List.of(change));
  }
}
