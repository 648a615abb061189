package io.serai.sql.algebra;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/** An operator that can stand in a correlated subquery. It must hold no expressions. */
public interface Separable {
  /**
   * The same, but separately for each value of some added columns, among which NULLs are equal.
   *
   * @param inputs each with the added columns in front of its own, as the result must have them
   */
  RelNode separately(List<RelNode> inputs, int added);

  /** Whether what it makes of a row depends on no other row. */
  default boolean isRowWise() {
    return false;
  }

  /** Whether it gives rows even if its one input is empty. */
  default boolean hasRowsForNoInput() {
    return false;
  }

  /** Whether some input could make it raise an error. */
  default boolean canFail() {
    return false;
  }
}
