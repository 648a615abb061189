package io.serai.sql.function.number;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Numerics;
import java.math.BigDecimal;

/** What the routines share for numerics that a long cannot hold. */
final class Wide {
  /** PostgreSQL stores decimal digits in groups of four, and its choice of scales shows it. */
  static final int GROUP_DIGITS = 4;

  static final int MAX_INEXACT_SCALE = 1000;

  private static final int INEXACT_DIGITS = 16;

  private Wide() {}

  static boolean isFinite(long word, Heap heap) {
    return Numerics.form(word, heap) == Numerics.Form.FINITE;
  }

  /**
   * NaN, an infinity or a finite value's sign: enough for float arithmetic to settle special cases.
   */
  static double outline(long word, Heap heap) {
    if (!Words.inHeap(word)) {
      return Long.signum(Numerics.unscaled(word));
    }
    return switch (Numerics.form(word, heap)) {
      case FINITE -> Numerics.toBigDecimal(word, heap).signum();
      case POSITIVE_INFINITY -> Double.POSITIVE_INFINITY;
      case NEGATIVE_INFINITY -> Double.NEGATIVE_INFINITY;
      case NAN -> Double.NaN;
    };
  }

  /** The numeric for what came of some {@link #outline}s. */
  static long of(double outline, Heap out) {
    if (Double.isFinite(outline)) {
      return Numerics.inline((long) outline, 0);
    }
    if (Double.isNaN(outline)) {
      return Numerics.of(Numerics.Form.NAN, out);
    }
    return Numerics.of(
        outline > 0 ? Numerics.Form.POSITIVE_INFINITY : Numerics.Form.NEGATIVE_INFINITY, out);
  }

  /**
   * The scale that gives a result near {@code 10^exponent} sixteen digits, and loses none given.
   */
  static int inexactScale(int exponent, int operandScale) {
    return Math.min(Math.max(INEXACT_DIGITS - exponent, operandScale), MAX_INEXACT_SCALE);
  }

  /** The power of ten of the first digit; 0 for zero. */
  static int exponent(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
  }

  /** The power of 10,000 of the first group. */
  static int weight(BigDecimal value) {
    return Math.floorDiv(exponent(value), GROUP_DIGITS);
  }
}
