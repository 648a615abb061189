package io.serai.sql.planner.rel;

import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * A join's equalities, as classes of expressions that are all equal. From a = b and b = c, any two
 * of the three inputs can be joined directly.
 */
public final class Equalities {
  private final Select join;
  private final List<SortedMap<Integer, RexNode>> classes = new ArrayList<>();
  private final List<RexNode> otherConditions = new ArrayList<>();

  public Equalities(Select join) {
    this.join = join;
    for (RexNode condition : join.conditions()) {
      List<RexNode> sides = Scalars.operands(condition);
      if (!(condition.isA(SqlKind.EQUALS)
          && add(Keys.unwrapped(sides.get(0)), Keys.unwrapped(sides.get(1))))) {
        otherConditions.add(condition);
      }
    }
  }

  /** Each class has at most one {@linkplain Keys#unwrapped unwrapped} member for each input. */
  public List<SortedMap<Integer, RexNode>> classes() {
    return classes;
  }

  /** The conditions that the classes do not imply. */
  public List<RexNode> otherConditions() {
    return otherConditions;
  }

  /** The members, by input, of the class of an expression; none if it is in no class. */
  public Map<Integer, RexNode> classOf(RexNode member) {
    for (Map<Integer, RexNode> members : classes) {
      if (members.containsValue(member)) {
        return members;
      }
    }
    return Map.of();
  }

  private boolean add(RexNode a, RexNode b) {
    int inputA = join.onlyInputOf(a);
    int inputB = join.onlyInputOf(b);
    if (inputA == inputB || !mayBeKey(inputA, a) || !mayBeKey(inputB, b)) {
      return false;
    }
    SortedMap<Integer, RexNode> left = new TreeMap<>(classOf(a));
    SortedMap<Integer, RexNode> right = new TreeMap<>(classOf(b));
    left.put(inputA, a);
    right.put(inputB, b);
    if (!Collections.disjoint(left.keySet(), right.keySet())) {
      return left.equals(right);
    }
    classes.remove(left);
    classes.remove(right);
    left.putAll(right);
    classes.add(left);
    return true;
  }

  /**
   * A key is computed for every row of its input, as in PostgreSQL's hash join. A single row needs
   * no key, so if it can fail it waits for a row to be compared with, as a subquery does there.
   */
  private boolean mayBeKey(int input, RexNode member) {
    return input >= 0
        && !(Scalars.canFail(member) && Constraints.hasAtMostOneRow(join.inputs().get(input)));
  }
}
