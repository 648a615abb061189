package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.maintenance.state.Records;
import java.math.BigInteger;
import java.util.List;

/**
 * {@code sum} of floats: the exact sum, rounded once. It depends on neither the order of the rows
 * nor on rows that have gone.
 *
 * <p>Unit {@code n} is 2⁸ⁿ times the least double. The values that have no amount are negative
 * units.
 */
record FloatSum(Argument argument, Tally tally) implements Sum {
  private static final int FRACTION_BITS = 52;
  private static final int BITS_PER_UNIT = 8;
  private static final int LEAST_EXPONENT = Double.MIN_EXPONENT - FRACTION_BITS;
  private static final double[] WITHOUT_AMOUNT = {
    -0.0, 0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  @Override
  public void add(Grouping groups, Batch rows) {
    Column values = argument.in(rows);
    for (int row = 0; row < rows.size(); row++) {
      if (!values.isNull(row)) {
        add(groups.groupOfRow(row), values.word(row), rows.weight(row));
      }
    }
  }

  @Override
  public void addStored(int group, Records rows, int row, long weight) {
    add(group, rows.word(row, argument.position()), weight);
  }

  @Override
  public void appendResult(int group, Column out) {
    if (tally.isEmpty(group)) {
      out.appendNull();
    } else {
      double sum = sum(tally.totals(group), out.type().kind() == Kind.REAL);
      out.append(Double.doubleToLongBits(sum));
    }
  }

  /** The power of two of a finite value's last bit. */
  static int exponent(double value) {
    return Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - FRACTION_BITS;
  }

  /** A finite value in units of its last bit. */
  static long significand(double value) {
    return (long) Math.scalb(value, -exponent(value));
  }

  private void add(int group, long bits, long weight) {
    double value = Double.longBitsToDouble(bits);
    if (value == 0 || !Double.isFinite(value)) {
      int which = 0;
      while (Double.compare(WITHOUT_AMOUNT[which], value) != 0) {
        which++;
      }
      tally.add(group, ~which, 0, weight);
      return;
    }
    int shift = exponent(value) - LEAST_EXPONENT;
    tally.add(group, shift / BITS_PER_UNIT, significand(value) << shift % BITS_PER_UNIT, weight);
  }

  private static double sum(List<Tally.Total> totals, boolean isReal) {
    int least = Integer.MAX_VALUE;
    double withoutAmount = -0.0;
    for (Tally.Total total : totals) {
      if (total.unit() < 0) {
        withoutAmount += WITHOUT_AMOUNT[~total.unit()];
      } else {
        least = Math.min(least, total.unit());
      }
    }
    if (least == Integer.MAX_VALUE || withoutAmount != 0) {
      return withoutAmount;
    }
    BigInteger exact = BigInteger.ZERO;
    for (Tally.Total total : totals) {
      if (total.unit() >= 0) {
        exact = exact.add(total.amount().shiftLeft(BITS_PER_UNIT * (total.unit() - least)));
      }
    }
    return round(exact, LEAST_EXPONENT + BITS_PER_UNIT * least, isReal);
  }

  /** The float nearest to {@code exact × 2^exponent}. */
  private static double round(BigInteger exact, int exponent, boolean isReal) {
    BigInteger magnitude = exact.abs();
    int dropped = Math.max(0, magnitude.bitLength() - (Long.SIZE - 2));
    // The lowest bit stands for all that is dropped, so that no tie is made up.
    long sticky = dropped > 0 && magnitude.getLowestSetBit() < dropped ? 1 : 0;
    long top = exact.signum() * (magnitude.shiftRight(dropped).longValue() | sticky);
    double rounded =
        isReal
            ? Math.scalb((float) top, exponent + dropped)
            : Math.scalb((double) top, exponent + dropped);
    if (Double.isInfinite(rounded)) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("value out of range: overflow");
    }
    return rounded;
  }
}
