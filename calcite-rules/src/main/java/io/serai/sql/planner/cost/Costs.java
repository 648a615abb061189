package io.serai.sql.planner.cost;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;

/** What the engine's operators cost for one row. The unit is about one step of a join's output. */
public final class Costs {
  /** Looking a key up in an index. */
  public static final double PROBE = 2;

  /** Running a row through conditions and expressions. */
  public static final double COMPUTE = 0.5;

  /** Passing a stored row in a scan. */
  public static final double SCAN = 0.25;

  /** Reading a stored row that an index has found. */
  public static final double FETCH = 12;

  /** Sending a key to a source, or getting a row from it. */
  public static final double REMOTE = 200;

  /** Up to so many rows of one key, visiting them all costs less than keeping them in order. */
  public static final double FEW_ROWS = 64;

  private static final double INDEX = 5;
  private static final double ACCUMULATE = 2;
  private static final double GROUP = 5;
  private static final double WORD = 0.25;

  private Costs() {}

  /** Entering a row into an index. */
  public static double index(double width) {
    return INDEX + 2 * WORD * width;
  }

  /** Putting a joined row together. */
  public static double match(double width) {
    return 1 + WORD * width;
  }

  /** Finding a row's group and adding the row to it. */
  public static double accumulate(Aggregate aggregate) {
    List<Type> types = RelTypes.typesOf(aggregate);
    double key = width(types.subList(0, aggregate.getGroupCount()));
    return ACCUMULATE + WORD * (2 * key + aggregate.getAggCallList().size());
  }

  /** Keeping a group and sending its changes. */
  static double group(Aggregate aggregate) {
    return GROUP + 2 * WORD * width(aggregate);
  }

  /** About how many words a row takes. */
  public static double width(RelNode node) {
    return width(RelTypes.typesOf(node));
  }

  public static double width(Type type) {
    return switch (type.kind()) {
      case NUMERIC -> 1;
      case CHAR, VARCHAR ->
          type.precision() == Type.UNLIMITED ? 4 : 1 + Math.min(64, type.precision()) / 8.0;
      default -> type.kind().isVariableWidth() ? 4 : 1;
    };
  }

  private static double width(List<Type> types) {
    return types.stream().mapToDouble(Costs::width).sum();
  }
}
