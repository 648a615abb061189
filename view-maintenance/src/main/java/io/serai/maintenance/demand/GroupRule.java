package io.serai.maintenance.demand;

import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.WindowNode;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Aggregates and windows work on each group of rows by itself, so a change needs the old rows of
 * the groups that it touches.
 *
 * @param key the positions in the input that make a group
 * @param shown the position in the output of each
 */
record GroupRule(List<Integer> key, List<Integer> shown, boolean canFail) implements Rule {
  private static final Set<AggregateCall.Function> SAFE =
      Set.of(AggregateCall.Function.COUNT, AggregateCall.Function.MIN, AggregateCall.Function.MAX);

  static GroupRule of(PlanNode.Aggregate plan) {
    return new GroupRule(
        plan.key(),
        IntStream.range(0, plan.key().size()).boxed().toList(),
        !plan.calls().stream().map(AggregateCall::function).allMatch(SAFE::contains));
  }

  static GroupRule of(WindowNode plan) {
    return of(plan.partitioning(), true);
  }

  static GroupRule of(Partitioning partitioning, boolean canFail) {
    return new GroupRule(partitioning.partition(), partitioning.partition(), canFail);
  }

  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    Wanted groups = groupsOf(part, changes.get(0), round);
    return round.step(part, List.of(round.old(part.input(0), groups)), changes);
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    Part input = part.input(0);
    Wanted groups =
        wanted.from(
            at -> shown.contains(at) ? key.get(shown.indexOf(at)) : -1,
            input.types(),
            round.space());
    return round.run(part, List.of(round.old(input, groups)));
  }

  /** The rows of the input that are in a group with any of the given ones. */
  Wanted groupsOf(Part part, Supply rows, Round round) {
    return Wanted.keys(key, part.input(0).types(), rows.select(key), round.space());
  }
}
