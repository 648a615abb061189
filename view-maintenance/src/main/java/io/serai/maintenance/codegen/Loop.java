package io.serai.maintenance.codegen;

import io.serai.core.column.Column;

/** Generated code that calls one routine for many rows. It has no state, so threads share it. */
public interface Loop {
  /**
   * Computes a value for each row, or selects the rows for which that value is true.
   *
   * @param operands with no NULL at the rows
   * @param result where a loop that computes writes, at each row's own position
   * @param selected where a loop that selects writes; it may be {@code rows}
   * @return how many rows it selected
   */
  int run(
      Column[] operands,
      Object[] helpers,
      int[] rows,
      int count,
      Column result,
      int[] selected,
      Frame frame);
}
