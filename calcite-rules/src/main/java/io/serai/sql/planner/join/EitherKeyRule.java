package io.serai.sql.planner.join;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Splits a join on one key or another into a join for each key, where nothing else links the sides.
 *
 * <pre>R ⋈[p OR q] S = (R ⋈[p] S) + (R ⋈[q AND p IS NOT TRUE] S)</pre>
 */
public final class EitherKeyRule extends Rule<RelNode> {
  /** Each branch stores its own indexes. */
  private static final int MOST_BRANCHES = 4;

  public EitherKeyRule() {
    super(RelNode.class);
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    Select join = Select.of(node);
    if (join == null || join.inputs().size() < 2) {
      return null;
    }
    List<RexNode> choices = join.conditions().stream().filter(it -> givesKeys(join, it)).toList();
    // Several would multiply.
    if (choices.size() != 1) {
      return null;
    }
    List<RexNode> others = new ArrayList<>(join.conditions());
    others.remove(choices.get(0));
    List<RelNode> parts = new ArrayList<>();
    List<RexNode> notEarlier = new ArrayList<>();
    for (RexNode branch : Scalars.operands(choices.get(0))) {
      List<RexNode> conditions = new ArrayList<>(Conditions.conjuncts(branch));
      conditions.addAll(notEarlier);
      conditions.addAll(others);
      parts.add(join.withConditions(conditions).toRel());
      notEarlier.add(Rexes.coalesce(Type.BOOLEAN, List.of(Rexes.not(branch), Scalars.TRUE)));
    }
    return Rels.union(parts);
  }

  private static boolean givesKeys(Select join, RexNode condition) {
    if (!condition.isA(SqlKind.OR) || Scalars.canFail(condition)) {
      return false;
    }
    long read = join.inputsOf(condition);
    List<RexNode> branches = Scalars.operands(condition);
    return Long.bitCount(read) == 2
        && branches.size() <= MOST_BRANCHES
        && !areLinked(join, read)
        && branches.stream()
            .allMatch(branch -> areLinked(join.withConditions(Conditions.conjuncts(branch)), read));
  }

  /** Whether a chain of equalities leads from one to the other of two inputs, given as bits. */
  private static boolean areLinked(Select join, long pair) {
    List<? extends Map<Integer, RexNode>> classes = new Equalities(join).classes();
    Set<Integer> reached = new HashSet<>(Set.of(Long.numberOfTrailingZeros(pair)));
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Map<Integer, RexNode> members : classes) {
        grew |=
            !Collections.disjoint(reached, members.keySet()) && reached.addAll(members.keySet());
      }
    }
    return reached.contains(Long.numberOfTrailingZeros(Long.highestOneBit(pair)));
  }
}
