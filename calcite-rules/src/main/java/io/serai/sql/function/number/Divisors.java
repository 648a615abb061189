package io.serai.sql.function.number;

import com.google.common.math.BigIntegerMath;
import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Slow;
import io.serai.sql.function.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.BinaryOperator;

/** Common divisors and multiples, and factorials. */
@Slow
public final class Divisors {
  /** The last whose factorial a numeric can hold. */
  private static final int MAX_FACTORIAL = 32_177;

  private Divisors() {}

  @Sql(value = "gcd(integer, integer) integer", canFail = true)
  public static long gcdOfIntegers(long a, long b) {
    return IntegerArithmetic.toInteger(gcd(a, b));
  }

  @Sql(value = "lcm(integer, integer) integer", canFail = true)
  public static long lcmOfIntegers(long a, long b) {
    return IntegerArithmetic.toInteger(lcm(a, b));
  }

  @Sql(value = "gcd(bigint, bigint) bigint", canFail = true)
  public static long gcd(long a, long b) {
    return b == 0 ? IntegerArithmetic.absOfBigint(a) : gcd(b, a % b);
  }

  @Sql(value = "lcm(bigint, bigint) bigint", canFail = true)
  public static long lcm(long a, long b) {
    return a == 0 || b == 0
        ? 0
        : IntegerArithmetic.absOfBigint(IntegerArithmetic.multiplyBigints(a / gcd(a, b), b));
  }

  @Sql("gcd(numeric, numeric) numeric")
  public static long gcdOfNumerics(long a, Heap heapA, long b, Heap heapB, Heap out) {
    return onDigits(a, heapA, b, heapB, BigInteger::gcd, out);
  }

  @Sql(value = "lcm(numeric, numeric) numeric", canFail = true)
  public static long lcmOfNumerics(long a, Heap heapA, long b, Heap heapB, Heap out) {
    return onDigits(
        a,
        heapA,
        b,
        heapB,
        (x, y) -> x.signum() == 0 ? x : x.divide(x.gcd(y)).multiply(y).abs(),
        out);
  }

  @Sql(value = "factorial(bigint) numeric", canFail = true)
  public static long factorial(long number, Heap out) {
    if (number < 0) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error(
          "factorial of a negative number is undefined");
    }
    if (number > MAX_FACTORIAL) {
      throw Numerics.overflow();
    }
    return Numerics.of(new BigDecimal(BigIntegerMath.factorial((int) number)), out);
  }

  private static long onDigits(
      long a, Heap heapA, long b, Heap heapB, BinaryOperator<BigInteger> operation, Heap out) {
    if (!Wide.isFinite(a, heapA) || !Wide.isFinite(b, heapB)) {
      return Numerics.of(Numerics.Form.NAN, out);
    }
    BigDecimal x = Numerics.toBigDecimal(a, heapA);
    BigDecimal y = Numerics.toBigDecimal(b, heapB);
    int scale = Math.max(x.scale(), y.scale());
    BigInteger digits =
        operation.apply(x.setScale(scale).unscaledValue(), y.setScale(scale).unscaledValue());
    return Numerics.of(new BigDecimal(digits, scale), out);
  }
}
