package io.serai.sql.planner.setop;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rex.RexNode;

/** What the rules for INTERSECT and EXCEPT build, from an operation on two inputs. */
final class SetOperations {
  private SetOperations() {}

  /** A join of the distinct left rows with the right ones on all columns, where NULLs are equal. */
  static RelNode matched(MatchJoin.Kind kind, SetOp operation) {
    RelNode left = operation.getInput(0);
    RelNode right = operation.getInput(1);
    int width = left.getRowType().getFieldCount();
    List<RexNode> equalities = new ArrayList<>();
    for (RexNode column : Rexes.columns(left)) {
      equalities.add(Keys.notDistinct(column, Scalars.move(column, at -> at + width)));
    }
    return new MatchJoin(kind, Rels.distinct(left), right, equalities);
  }

  /**
   * Each distinct row of both inputs, followed by sums.
   *
   * @param ofLeft what a left row adds to each sum
   */
  static RelNode counted(SetOp operation, List<Integer> ofLeft, List<Integer> ofRight) {
    RelNode both =
        Rels.union(
            List.of(tagged(operation.getInput(0), ofLeft), tagged(operation.getInput(1), ofRight)));
    int width = operation.getRowType().getFieldCount();
    Grouping.Builder groups =
        new Grouping.Builder(Select.from(both), Rexes.columns(both).subList(0, width));
    for (int i = 0; i < ofLeft.size(); i++) {
      groups.add(Grouping.Call.keepingType(Aggregation.SUM, Rexes.column(width + i, Type.BIGINT)));
    }
    return groups.build();
  }

  private static RelNode tagged(RelNode rows, List<Integer> amounts) {
    List<RexNode> outputs = Rexes.columns(rows);
    amounts.forEach(amount -> outputs.add(Scalars.bigint(amount)));
    return Rels.project(rows, outputs);
  }
}
