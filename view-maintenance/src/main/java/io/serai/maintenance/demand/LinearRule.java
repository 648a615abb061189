package io.serai.maintenance.demand;

import io.serai.core.type.Type;
import io.serai.sql.plan.ExpandNode;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.UnnestNode;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes for which Δf(R) = f(ΔR). Their change needs no old row.
 *
 * @param outputs each column over the row of any input; null if it depends on more than that
 * @param conditions what an input row meets if it gives any output
 */
record LinearRule(IntFunction<@Nullable Expr> outputs, List<Expr> conditions, boolean canFail)
    implements Rule {

  static Rule of(PlanNode.Compute plan) {
    boolean canFail =
        Stream.concat(plan.conditions().stream(), plan.outputs().stream()).anyMatch(Expr::canFail);
    return new LinearRule(plan.outputs()::get, plan.conditions(), canFail);
  }

  static Rule of(UnnestNode plan) {
    List<Type> types = plan.input().types();
    return new LinearRule(
        columns(types.subList(0, types.size() - plan.zones().size())), List.of(), true);
  }

  static Rule of(ExpandNode plan) {
    return new LinearRule(
        position -> {
          List<Expr> forms =
              plan.projections().stream().map(it -> it.get(position)).distinct().toList();
          return forms.size() == 1 ? forms.get(0) : null;
        },
        List.of(),
        false);
  }

  static Rule keepingColumns(PlanNode plan) {
    return new LinearRule(columns(plan.types()), List.of(), false);
  }

  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    return round.space().evaluate(part.node(), changes, round::addError);
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    Wanted below =
        wanted
            .through(outputs, round.space())
            .and(Conditions.restrictions(conditions, round.space()));
    return round.run(part, part.inputs().stream().map(input -> round.old(input, below)).toList());
  }

  private static IntFunction<@Nullable Expr> columns(List<Type> types) {
    return position ->
        position < types.size() ? new Expr.Input(position, types.get(position)) : null;
  }
}
