package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.planner.recursion.WorkingTable;
import org.apache.calcite.rel.RelNode;

/**
 * A recursion runs for all outer values at once, so each of its rows has one already.
 *
 * <pre>D ⧑ W = W[d]</pre>
 */
public final class DomainWorkingTableRule extends DomainRule<WorkingTable> {
  public DomainWorkingTableRule() {
    super(WorkingTable.class);
  }

  @Override
  RelNode push(DomainJoin join, WorkingTable table) {
    return table.after(RelTypes.typesOf(join.domain()));
  }
}
