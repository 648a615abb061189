package io.serai.sql.planner.answer;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * The columns that a select's equalities make interchangeable, as 1.0 and 1.00 are not.
 *
 * @param firsts for each column that equals an earlier one, the first of them
 */
record EqualColumns(Map<Integer, RexInputRef> firsts) {
  static EqualColumns of(Select select) {
    EqualColumns equal = new EqualColumns(new HashMap<>());
    for (RexNode condition : select.conditions()) {
      List<RexInputRef> sides = sides(condition).stream().map(equal::first).toList();
      if (!sides.isEmpty() && !sides.get(0).equals(sides.get(1))) {
        int earlier = sides.get(0).getIndex() < sides.get(1).getIndex() ? 0 : 1;
        RexInputRef later = sides.get(1 - earlier);
        equal.firsts.replaceAll(
            (column, first) -> first.equals(later) ? sides.get(earlier) : first);
        equal.firsts.put(later.getIndex(), sides.get(earlier));
      }
    }
    return equal;
  }

  /** Whether all that are equal here are equal there too. */
  boolean holdIn(EqualColumns others) {
    for (Map.Entry<Integer, RexInputRef> pair : firsts.entrySet()) {
      RexInputRef there = others.firsts.get(pair.getKey());
      if (!others.first(pair.getValue()).equals(there)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a condition says no more than that two of these columns are equal. */
  boolean imply(RexNode condition) {
    List<RexInputRef> sides = sides(condition);
    return !sides.isEmpty() && first(sides.get(0)).equals(first(sides.get(1)));
  }

  /** The expression over the first column of each class. */
  RexNode canonical(RexNode expression) {
    if (firsts.isEmpty()) {
      return expression;
    }
    return expression instanceof RexInputRef column
        ? Rexes.relabel(first(column), RelTypes.typeOf(column))
        : Scalars.mapOperands(expression, this::canonical);
  }

  private RexInputRef first(RexInputRef column) {
    return firsts.getOrDefault(column.getIndex(), column);
  }

  /** The two columns that a condition makes interchangeable, or none. */
  private static List<RexInputRef> sides(RexNode condition) {
    return condition.isA(SqlKind.EQUALS)
            && Keys.unwrapped(Scalars.operands(condition).get(0)) instanceof RexInputRef a
            && Keys.unwrapped(Scalars.operands(condition).get(1)) instanceof RexInputRef b
            && !a.equals(b)
            && haveOneForm(RelTypes.typeOf(a), RelTypes.typeOf(b))
        ? List.of(a, b)
        : List.of();
  }

  private static boolean haveOneForm(Type a, Type b) {
    return (a.equals(b) && a.hasOneForm())
        || (a.kind().isInteger() && b.kind().isInteger())
        || (isPlainText(a) && isPlainText(b));
  }

  private static boolean isPlainText(Type type) {
    return type.kind() == Kind.TEXT || type.kind() == Kind.VARCHAR;
  }
}
