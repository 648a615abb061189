package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * The side whose rows are kept carries the outer values, and the other must agree in them if it
 * reads any. A full join takes them from whichever side has a row.
 *
 * <pre>D ⧑ (Q ⟕[p] Q′) = (D ⧑ Q) ⟕[d, p] (D ⧑ Q′)</pre>
 */
public final class DomainMatchRule extends DomainRule<MatchJoin> {
  public DomainMatchRule() {
    super(MatchJoin.class);
  }

  @Override
  RelNode push(DomainJoin join, MatchJoin match) {
    boolean isFull = match.kind() == MatchJoin.Kind.FULL;
    boolean isBoth = isFull || join.isNeededBy(match.right());
    int second = join.width() + match.leftWidth();
    int gap = isBoth ? join.width() : 0;
    List<RexNode> conditions = new ArrayList<>(isBoth ? join.same(0, second) : List.of());
    for (RexNode condition : match.conditions()) {
      conditions.add(Scalars.move(join.bind(condition), at -> at < second ? at : at + gap));
    }
    RelNode right = isBoth ? join.with(match.right()) : match.right();
    RelNode joined = match.with(join.with(match.left()), right, conditions);
    if (!match.kind().isOuter()) {
      return joined;
    }
    List<RexNode> outputs = Rexes.columns(joined);
    for (int i = 0; isFull && i < gap; i++) {
      List<RexNode> either = List.of(outputs.get(i), outputs.get(second + i));
      outputs.set(i, Rexes.coalesce(RelTypes.typeOf(outputs.get(i)), either));
    }
    outputs.subList(second, second + gap).clear();
    return Rels.project(joined, outputs);
  }
}
