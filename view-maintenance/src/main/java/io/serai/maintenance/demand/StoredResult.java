package io.serai.maintenance.demand;

import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.TopNNode;
import java.util.List;
import java.util.stream.IntStream;

/** The old rows of a part, where the kept table holds them all with all their columns. */
record StoredResult(PlanNode.Scan scan) {
  private static final int NOT_HELD = -1;

  /** Lets the part whose rows a table holds, if there is one, use them. */
  static void use(KeptTable table, Part root) {
    if (table.upkeep() instanceof PlanNode.Scan) {
      use(table.id(), root, table.layout().columnIds());
    }
  }

  Rows fetch(Wanted wanted, Round round) {
    return round.space().net(scan.types(), wanted.of(round.fetches().read(scan, wanted)));
  }

  /**
   * @param columnIds where the table holds each of the part's columns
   */
  private static void use(long table, Part part, List<Integer> columnIds) {
    PlanNode node = part.node();
    if (node instanceof PlanNode.Compute projection
        && projection.conditions().isEmpty()
        && !part.rule().canFail()) {
      use(table, part.input(0), idsOfInput(projection, columnIds));
    } else if (!columnIds.contains(NOT_HELD)) {
      StoredResult stored =
          new StoredResult(new PlanNode.Scan(table, Selection.of(columnIds), part.types()));
      if (node instanceof PlanNode.Aggregate aggregate && ExtremesRule.serves(aggregate)) {
        part.follow(new StoredExtremesRule(aggregate, stored));
      } else if (node instanceof TopNNode top && StoredTopRule.serves(top)) {
        part.follow(new StoredTopRule(top, stored));
      }
    }
  }

  private static List<Integer> idsOfInput(PlanNode.Compute projection, List<Integer> columnIds) {
    List<Type> types = projection.input().types();
    return IntStream.range(0, types.size())
        .map(
            position -> projection.outputs().indexOf(new Expr.Input(position, types.get(position))))
        .mapToObj(output -> output < 0 ? NOT_HELD : columnIds.get(output))
        .toList();
  }
}
