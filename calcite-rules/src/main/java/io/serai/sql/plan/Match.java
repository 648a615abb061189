package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An outer, semi, anti or mark join: a join in which it matters whether a row has any match.
 *
 * <p>With pairs, the columns are those of both sides, and a row that is shown by itself is padded
 * with NULLs. Without, they are those of the left side.
 *
 * @param conditions what else must hold of a left row followed by a right row; they may fail
 * @param isLeftSmaller a hint for a query: the left side is expected to have far fewer rows
 */
public record Match(
    Side left, Side right, List<Expr> conditions, boolean showsPairs, boolean isLeftSmaller)
    implements PlanNode {
  /** The right side is the first input, so that left rows mostly meet their final verdict. */
  public static final int RIGHT = 0;

  public static final int LEFT = 1;

  public Match(Side left, Side right, List<Expr> conditions, boolean showsPairs) {
    this(left, right, conditions, showsPairs, false);
  }

  /** Which rows of a side are in the result by themselves. */
  public enum Shown {
    NONE,
    MATCHED,
    UNMATCHED,
    /** All, each followed by whether it has a match. */
    MARKED
  }

  /** The keys of the two sides have their parts in the same order, and so probe each other. */
  public record Side(PlanNode rows, SearchKey key, Shown shown) {}

  public Side side(int input) {
    return input == LEFT ? left : right;
  }

  public static int other(int input) {
    return input == LEFT ? RIGHT : LEFT;
  }

  /** Whether all rows of a key have the same matches. */
  public boolean isDecidedByKey() {
    return conditions.isEmpty() && left.key().bounds().isEmpty();
  }

  @Override
  public List<SearchKey> indexKeys(int input) {
    Side side = side(input);
    boolean isShown = side.shown() != Shown.NONE;
    boolean isShared = isDecidedByKey() ? showsPairs || isShown : !isShown;
    return isShared ? List.of(side.key()) : List.of();
  }

  @Override
  public boolean pairsInputs() {
    return true;
  }

  @Override
  public List<Type> types() {
    List<Type> types = new ArrayList<>(left.rows().types());
    if (showsPairs) {
      types.addAll(right.rows().types());
    } else if (left.shown() == Shown.MARKED) {
      types.add(Type.BOOLEAN);
    }
    return types;
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(right.rows(), left.rows());
  }

  @Override
  public List<?> parameters() {
    return List.of(left.key(), left.shown(), right.key(), right.shown(), conditions, showsPairs);
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new Match(
        new Side(inputs.get(LEFT), left.key(), left.shown()),
        new Side(inputs.get(RIGHT), right.key(), right.shown()),
        expressions.apply(conditions),
        showsPairs,
        isLeftSmaller);
  }
}
