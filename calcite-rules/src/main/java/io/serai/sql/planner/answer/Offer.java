package io.serai.sql.planner.answer;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Which rows of some inputs a view has seen, and which expressions over them it stores. */
final class Offer {
  private final List<Leaf> leaves;
  private final int width;
  private final EqualColumns equalColumns;
  private final List<Condition> conditions;
  private final List<Condition> fallible;
  private final Map<RexNode, Stored> stored = new HashMap<>();

  /**
   * A column of the view.
   *
   * @param byValue whether it is a group's key that stands for rows with 1.0 as well as 1.00
   */
  record Stored(int column, boolean byValue) {}

  Offer(Select rows) {
    leaves = Leaf.of(rows.inputs());
    width = rows.offset(leaves.size());
    equalColumns = EqualColumns.of(rows);
    conditions = Alignment.same(rows).conditionsGiven(equalColumns);
    fallible = conditions.stream().filter(Condition::canFail).toList();
  }

  /** Only while the view's shape is made. */
  void add(RexNode expression, Stored column) {
    stored.putIfAbsent(unlabelled(equalColumns.canonical(expression)), column);
  }

  List<Leaf> leaves() {
    return leaves;
  }

  /** How many columns the inputs have. */
  int width() {
    return width;
  }

  RexNode canonical(RexNode expression) {
    return equalColumns.canonical(expression);
  }

  /** Takes a {@link #canonical} expression. */
  @Nullable Stored find(RexNode expression) {
    return stored.get(unlabelled(expression));
  }

  /**
   * The conditions that a query adds to the view's, in canonical form. Null unless the view has all
   * the rows that the query needs, and testing the rest on those meets the same errors.
   */
  @Nullable List<RexNode> residue(Alignment query) {
    if (!equalColumns.holdIn(query.equalColumns())) {
      return null;
    }
    List<Condition> asked = query.conditionsGiven(equalColumns);
    for (Condition own : conditions) {
      if (!isImplied(own, asked)) {
        return null;
      }
    }
    if (!failsAlike(asked.stream().filter(Condition::canFail).toList(), query.select())) {
      return null;
    }
    List<RexNode> residue = new ArrayList<>();
    for (Condition condition : asked) {
      if (!isImplied(condition, conditions)) {
        residue.add(condition.rex());
      }
    }
    return residue;
  }

  /**
   * Conditions that can fail guard each other, so they must be the view's own, in its order. Only
   * if it has none may there be others, and then no join key, which meets unjoined rows too.
   */
  private boolean failsAlike(List<Condition> asked, Select query) {
    if (fallible.isEmpty()) {
      return asked.stream()
          .noneMatch(
              it ->
                  query.inputs().size() > 1
                      && it.rex().isA(SqlKind.EQUALS)
                      && Scalars.operands(it.rex()).stream()
                          .noneMatch(side -> Scalars.columns(side).isEmpty()));
    }
    boolean same = asked.size() == fallible.size();
    for (int i = 0; same && i < asked.size(); i++) {
      same = asked.get(i).isSameAs(fallible.get(i));
    }
    return same;
  }

  private static boolean isImplied(Condition condition, List<Condition> known) {
    for (int i = 0; i < known.size(); i++) {
      if (known.get(i).implies(condition)) {
        return true;
      }
    }
    return false;
  }

  static RexNode unlabelled(RexNode expression) {
    return Rexes.isRelabel(expression) ? Scalars.operands(expression).get(0) : expression;
  }
}
