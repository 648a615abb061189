package io.serai.maintenance.demand;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.PlanNode;
import java.util.Arrays;
import java.util.List;

/**
 * Extremes, beside counts and exact sums. To take a row back, their operator would hold every value
 * of a group. So the touched groups are streamed through two that only add:
 *
 * <pre>Δγ(R) = γ(S + added) − γ(S + removed)      where S = R − removed</pre>
 */
record ExtremesRule(PlanNode.Aggregate plan) implements Rule {
  private static final int TO_GO = 0;

  static boolean serves(PlanNode.Aggregate plan) {
    return plan.calls().stream().anyMatch(ExtremesRule::isExtreme)
        && plan.calls().stream().allMatch(call -> isExtreme(call) || addsUp(call, plan));
  }

  static boolean isExtreme(AggregateCall call) {
    return call.function() == AggregateCall.Function.MIN
        || call.function() == AggregateCall.Function.MAX;
  }

  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    Rows change = changes.get(0);
    Supply old = round.old(part.input(0), GroupRule.of(plan).groupsOf(part, change, round));
    List<Supply> inputs =
        List.of(without(old, change.removed(), round.space()), change.added(), change.removed());
    PlanNode difference =
        new PlanNode.Union(List.of(resultsWith(1), new PlanNode.Negate(resultsWith(2))));
    return round.space().fill(difference, inputs, Workspace.IGNORED);
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    return GroupRule.of(plan).old(part, wanted, round);
  }

  /** The aggregate over the first input and another. */
  private PlanNode resultsWith(int other) {
    List<Type> types = plan.input().types();
    PlanNode rows =
        new PlanNode.Union(List.of(Workspace.input(0, types), Workspace.input(other, types)));
    return new PlanNode.Aggregate(rows, plan.key(), plan.calls());
  }

  /** To be sent once. */
  private Supply without(Supply rows, Supply removed, Workspace space) {
    KeyTable going = space.state().keyTable(plan.input().types(), 1);
    Records copies = going.records();
    removed.sendTo(
        batch -> {
          int[] ids = new int[batch.size()];
          going.findOrAdd(batch.columns(), ids.length, ids);
          for (int row = 0; row < ids.length; row++) {
            copies.addToSlot(ids[row], TO_GO, batch.weight(row));
          }
        });
    return rows.map(
            batch -> {
              int[] ids = new int[batch.size()];
              going.find(batch.columns(), ids.length, ids);
              long[] weights = Arrays.copyOf(batch.weights(), ids.length);
              for (int row = 0; row < ids.length; row++) {
                if (ids[row] != Records.NONE) {
                  long gone = Math.min(weights[row], copies.slot(ids[row], TO_GO));
                  copies.addToSlot(ids[row], TO_GO, -gone);
                  weights[row] -= gone;
                }
              }
              return new Batch(batch.columns(), weights, ids.length);
            })
        .added();
  }

  /**
   * Whether the total is exact and, short of billions of rows in a group, cannot overflow. A sum of
   * values with different scales would have to know which of them remain.
   */
  private static boolean addsUp(AggregateCall call, PlanNode.Aggregate plan) {
    return !call.distinct()
        && (call.function() == AggregateCall.Function.COUNT
            || (call.function() == AggregateCall.Function.SUM
                && plan.input().types().get(call.arguments().get(0)).hasOneForm()));
  }
}
