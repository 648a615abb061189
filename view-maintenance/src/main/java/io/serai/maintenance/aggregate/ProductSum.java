package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.value.Numerics;
import io.serai.maintenance.state.Records;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/**
 * The exact sum of the products of two floats, as the shortest numeric that holds it.
 *
 * <p>Unit {@code n} is 2⁵⁶ⁿ, and a product spans three units. One more unit counts the products
 * that are not finite.
 */
record ProductSum(Argument left, Argument right, Tally tally) implements Sum {
  private static final int BITS_PER_UNIT = 56;
  private static final long DIGIT = (1L << BITS_PER_UNIT) - 1;
  private static final int NOT_FINITE = Integer.MAX_VALUE;
  private static final BigInteger FIVE = BigInteger.valueOf(5);

  @Override
  public void add(Grouping groups, Batch rows) {
    Column x = left.in(rows);
    Column y = right.in(rows);
    for (int row = 0; row < rows.size(); row++) {
      if (!x.isNull(row)) {
        add(
            groups.groupOfRow(row),
            Double.longBitsToDouble(x.word(row)),
            Double.longBitsToDouble(y.word(row)),
            rows.weight(row));
      }
    }
  }

  @Override
  public void addStored(int group, Records rows, int row, long weight) {
    add(
        group,
        Double.longBitsToDouble(rows.word(row, left.position())),
        Double.longBitsToDouble(rows.word(row, right.position())),
        weight);
  }

  @Override
  public void appendResult(int group, Column out) {
    List<Tally.Total> totals = tally.totals(group);
    if (totals.isEmpty()) {
      out.appendNull();
    } else if (totals.stream().anyMatch(total -> total.unit() == NOT_FINITE)) {
      out.append(Numerics.of(Numerics.Form.NAN, out.heap()));
    } else {
      out.append(Numerics.of(sum(totals), out.heap()));
    }
  }

  private void add(int group, double x, double y, long weight) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      tally.add(group, NOT_FINITE, 0, weight);
      return;
    }
    if (x == 0 || y == 0) {
      tally.add(group, 0, 0, weight);
      return;
    }
    long a = Math.abs(FloatSum.significand(x));
    long b = Math.abs(FloatSum.significand(y));
    int exponent = FloatSum.exponent(x) + FloatSum.exponent(y);
    int unit = Math.floorDiv(exponent, BITS_PER_UNIT);
    int shift = exponent - unit * BITS_PER_UNIT;
    long sign = (x < 0) == (y < 0) ? 1 : -1;
    long low = a * b;
    long high = Math.multiplyHigh(a, b);
    // The product above its lowest digit, which takes from 1 to 56 of its bits.
    int taken = BITS_PER_UNIT - shift;
    long restLow = low >>> taken | high << (Long.SIZE - taken);
    long restHigh = high >>> taken;
    addDigit(group, unit, sign * (low << shift & DIGIT), weight);
    addDigit(group, unit + 1, sign * (restLow & DIGIT), weight);
    long top = restLow >>> BITS_PER_UNIT | restHigh << (Long.SIZE - BITS_PER_UNIT);
    addDigit(group, unit + 2, sign * top, weight);
  }

  private void addDigit(int group, int unit, long digit, long weight) {
    if (digit != 0) {
      tally.add(group, unit, digit, weight);
    }
  }

  private static BigDecimal sum(List<Tally.Total> totals) {
    int least = Math.min(0, totals.stream().mapToInt(Tally.Total::unit).min().orElseThrow());
    BigInteger exact = BigInteger.ZERO;
    for (Tally.Total total : totals) {
      exact = exact.add(total.amount().shiftLeft(BITS_PER_UNIT * (total.unit() - least)));
    }
    if (exact.signum() == 0) {
      return BigDecimal.ZERO;
    }
    int fractionBits = -BITS_PER_UNIT * least;
    int scale = Math.max(0, fractionBits - exact.getLowestSetBit());
    return new BigDecimal(exact.shiftRight(fractionBits - scale).multiply(FIVE.pow(scale)), scale);
  }
}
