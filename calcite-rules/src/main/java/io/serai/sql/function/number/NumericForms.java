package io.serai.sql.function.number;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Sql;
import java.math.BigDecimal;

/** What a stored sum must know of its numerics, so that any of them can be taken back. */
public final class NumericForms {
  /** Fewer than 10²⁰ rows are ever added up. */
  public static final int SPARE_DIGITS = 20;

  private NumericForms() {}

  /**
   * Zero with the value's scale. NaN and the infinities, which absorb any sum, stay as they are.
   */
  @Sql(".form(numeric) numeric")
  public static long form(long value, Heap heap, Heap out) {
    return Words.inHeap(value) && !Wide.isFinite(value, heap)
        ? Words.copy(value, heap, out)
        : Numerics.of(0, (int) NumericRounding.scale(value, heap), out);
  }

  /** Whether a sum of such values could overflow. */
  @Sql(".is_vast(numeric) boolean")
  public static boolean isVast(long value, Heap heap) {
    if (!Words.inHeap(value) || !Wide.isFinite(value, heap)) {
      return false;
    }
    BigDecimal number = Numerics.toBigDecimal(value, heap);
    return number.precision() - number.scale() > Numerics.MAX_INTEGER_DIGITS - SPARE_DIGITS;
  }
}
