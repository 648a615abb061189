package io.serai.sql.planner.rel;

import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A join's equalities, as classes of expressions that are all equal. From a = b and b = c, any two
 * of the three inputs can be joined directly.
 */
public final class Equalities {
  private final Select join;
  private final List<SortedMap<Integer, RexNode>> classes = new ArrayList<>();
  private final List<RexNode> otherConditions = new ArrayList<>();
  private final Set<RexNode> neverNull = new HashSet<>();

  public Equalities(Select join) {
    this.join = join;
    for (RexNode condition : join.conditions()) {
      boolean isStrict = condition.isA(SqlKind.EQUALS);
      List<RexNode> sides =
          isStrict
              ? Scalars.operands(condition).stream().map(Keys::unwrapped).toList()
              : Keys.notDistinctSides(condition);
      if (sides.isEmpty() || !add(sides.get(0), sides.get(1))) {
        otherConditions.add(condition);
      } else if (isStrict) {
        neverNull.addAll(sides);
      }
    }
  }

  /** Each class has at most one {@linkplain Keys#unwrapped unwrapped} member for each input. */
  public List<SortedMap<Integer, RexNode>> classes() {
    return classes;
  }

  /** Whether the members of a class may all be NULL in a joined row. */
  public boolean isNullSafe(Map<Integer, RexNode> members) {
    return Collections.disjoint(neverNull, members.values())
        && members.values().stream().noneMatch(member -> Constraints.isNotNull(join, member));
  }

  /** Whether the classes that span some inputs cover a unique key of one of them. */
  public boolean identify(int input, List<Integer> among) {
    List<RexNode> key =
        classes.stream()
            .filter(members -> members.keySet().containsAll(among))
            .map(members -> join.within(input, Objects.requireNonNull(members.get(input))))
            .toList();
    return Constraints.isUnique(
        Rels.project(join.inputs().get(input), key), ImmutableBitSet.range(key.size()));
  }

  /** What a comparison of one member with constants says of the other members of its class. */
  public List<RexNode> inferred(RexNode condition) {
    List<Restriction> alternatives = Restriction.alternatives(condition);
    if (alternatives.isEmpty()) {
      return List.of();
    }
    RexNode subject = alternatives.get(0).subject();
    return classOf(subject).values().stream()
        .filter(member -> !member.equals(subject) && !Scalars.canFail(member))
        .map(member -> Rexes.or(alternatives.stream().map(each -> each.on(member)).toList()))
        .toList();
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
