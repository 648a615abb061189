package io.serai.sql.function.number;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounds numerics, and reads and trims their scales. */
public final class NumericRounding {
  private NumericRounding() {}

  @Sql(value = "round(numeric) numeric", canFail = true)
  public static long round(long value, Heap heap, Heap out) {
    return roundTo(value, heap, 0, out);
  }

  @Sql(value = "round(numeric, integer) numeric", canFail = true)
  public static long roundTo(long value, Heap heap, long scale, Heap out) {
    return rescale(value, heap, scale, RoundingMode.HALF_UP, out);
  }

  @Sql("trunc(numeric) numeric")
  public static long truncate(long value, Heap heap, Heap out) {
    return truncateTo(value, heap, 0, out);
  }

  @Sql("trunc(numeric, integer) numeric")
  public static long truncateTo(long value, Heap heap, long scale, Heap out) {
    return rescale(value, heap, scale, RoundingMode.DOWN, out);
  }

  @Sql(
      value = {"ceil(numeric) numeric", "ceiling(numeric) numeric"},
      canFail = true)
  public static long ceiling(long value, Heap heap, Heap out) {
    return rescale(value, heap, 0, RoundingMode.CEILING, out);
  }

  @Sql(value = "floor(numeric) numeric", canFail = true)
  public static long floor(long value, Heap heap, Heap out) {
    return rescale(value, heap, 0, RoundingMode.FLOOR, out);
  }

  @Sql(value = "scale(numeric) integer", nullable = true)
  public static long scale(long value, Heap heap) {
    if (!Words.inHeap(value)) {
      return Numerics.scale(value);
    }
    return Wide.isFinite(value, heap) ? Numerics.toBigDecimal(value, heap).scale() : Routine.NULL;
  }

  @Sql(value = "min_scale(numeric) integer", nullable = true)
  public static long leastScale(long value, Heap heap, Heap scratch) {
    return scale(trimScale(value, heap, scratch), scratch);
  }

  @Sql({"trim_scale(numeric) numeric", ".canonical(numeric) numeric"})
  public static long trimScale(long value, Heap heap, Heap out) {
    if (Words.inHeap(value)) {
      return Wide.isFinite(value, heap)
          ? Numerics.of(withoutFractionalZeros(Numerics.toBigDecimal(value, heap)), out)
          : Words.copy(value, heap, out);
    }
    long unscaled = Numerics.unscaled(value);
    int scale = Numerics.scale(value);
    for (; scale > 0 && unscaled % 10 == 0; scale--) {
      unscaled /= 10;
    }
    return Numerics.inline(unscaled, scale);
  }

  /** Stripping is quadratic in the zeros, of which the whole part may have very many. */
  private static BigDecimal withoutFractionalZeros(BigDecimal value) {
    BigDecimal whole = value.setScale(0, RoundingMode.DOWN);
    return whole.compareTo(value) == 0 ? whole : value.stripTrailingZeros();
  }

  private static long rescale(long value, Heap heap, long scale, RoundingMode mode, Heap out) {
    if (!Words.inHeap(value) && scale >= 0 && scale <= Numerics.MAX_INLINE_SCALE) {
      int dropped = Numerics.scale(value) - (int) scale;
      long unscaled =
          dropped <= 0
              ? Decimals.unscaledAt(value, (int) scale)
              : Decimals.dropDigits(Numerics.unscaled(value), dropped, mode);
      if (unscaled != Decimals.TOO_WIDE) {
        return Numerics.of(unscaled, (int) scale, out);
      }
    }
    if (!Wide.isFinite(value, heap)) {
      return Words.copy(value, heap, out);
    }
    BigDecimal exact = Numerics.toBigDecimal(value, heap);
    // Every place above this one rounds to zero alike.
    int least = -Math.max(0, Wide.exponent(exact) + 2);
    return Numerics.of(
        exact.setScale((int) Math.max(least, Math.min(scale, Numerics.MAX_SCALE)), mode), out);
  }
}
