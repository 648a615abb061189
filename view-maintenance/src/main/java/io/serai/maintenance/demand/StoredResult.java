package io.serai.maintenance.demand;

import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.TopNNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The old rows of a part, where the kept table holds them all with all their columns. */
record StoredResult(PlanNode.Scan scan) {
  /** The rule of each part of a table's input, of which one may use what the table holds. */
  static Function<Part, ChangeRule> rules(KeptTable table, Part root) {
    List<Integer> columnIds = table.layout().columnIds();
    Part held = root;
    if (root.node() instanceof PlanNode.Compute projection
        && projection.conditions().isEmpty()
        && !root.rule().canFail()) {
      held = root.input(0);
      columnIds = idsOfInput(projection, columnIds);
    }
    if (!(table.upkeep() instanceof PlanNode.Scan) || columnIds.size() < held.types().size()) {
      return Part::rule;
    }
    Part stored = held;
    ChangeRule rule =
        new StoredResult(new PlanNode.Scan(table.id(), Selection.of(columnIds), held.types()))
            .ruleOf(held);
    return part -> part.equals(stored) ? rule : part.rule();
  }

  Rows fetch(Wanted wanted, Round round) {
    return round.space().net(scan.types(), wanted.of(round.fetches().read(scan, wanted)));
  }

  private ChangeRule ruleOf(Part part) {
    if (part.node() instanceof PlanNode.Aggregate aggregate
        && StoredExtremesRule.serves(aggregate)) {
      return new StoredExtremesRule(aggregate, this);
    }
    if (part.node() instanceof TopNNode top && StoredTopRule.serves(top)) {
      return new StoredTopRule(top, this);
    }
    return part.rule();
  }

  /** The stored column for each that the projection is given, apart from those that it drops. */
  private static List<Integer> idsOfInput(PlanNode.Compute projection, List<Integer> columnIds) {
    List<Type> types = projection.input().types();
    return IntStream.range(0, types.size())
        .map(
            position -> projection.outputs().indexOf(new Expr.Input(position, types.get(position))))
        .filter(output -> output >= 0 && output < columnIds.size())
        .mapToObj(columnIds::get)
        .toList();
  }
}
