package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** What is certain of the matches that a left row has. */
final class Matches {
  private Matches() {}

  /** Whether the join's equalities cover a unique key of its right side. */
  static boolean isAtMostOne(MatchJoin join) {
    Select pairs = join.pairs();
    ImmutableBitSet.Builder key = ImmutableBitSet.builder();
    for (Map<Integer, RexNode> members : new Equalities(pairs).classes()) {
      int column = Keys.columnOf(Objects.requireNonNull(members.get(1)));
      if (column >= 0) {
        key.set(column - join.leftWidth());
      }
    }
    return Constraints.isUnique(join.right(), key.build());
  }
}
