package io.serai.sql.function.text;

import com.google.common.primitives.Doubles;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.Sql;
import io.serai.sql.function.number.NumberCasts;
import io.serai.sql.function.number.NumericArithmetic;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts of bytes in units that people read. */
public final class Sizes {
  private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
  private static final int UNIT_BITS = 10;

  /** A count stays in its unit while it would be under 10 of the next. */
  private static final int MOST = 10 << UNIT_BITS;

  private static final Pattern SIZE =
      Pattern.compile("\\s*+([-+]?[\\d.]++(?:[eE][-+]?\\d++)?)\\s*+(\\S*+)\\s*+");
  private static final TextFormat NUMBERS = TextFormat.of(Type.NUMERIC, ZoneOffset.UTC);

  private Sizes() {}

  @Sql("pg_size_pretty(bigint) text")
  public static long printInteger(long bytes, Heap out) {
    return print(Numerics.of(bytes, 0, out), out, out);
  }

  @Sql("pg_size_pretty(numeric) text")
  public static long print(long bytes, Heap heap, Heap out) {
    boolean finite = Numerics.form(bytes, heap) == Numerics.Form.FINITE;
    int unit = finite ? 0 : UNITS.size() - 1;
    String count = NUMBERS.toString(bytes, heap);
    if (finite
        && Numerics.toBigDecimal(bytes, heap).abs().compareTo(BigDecimal.valueOf(MOST)) >= 0) {
      BigDecimal rounded;
      do {
        BigDecimal size = new BigDecimal(BigInteger.ONE.shiftLeft(UNIT_BITS * ++unit));
        rounded = Numerics.toBigDecimal(bytes, heap).divide(size, 0, RoundingMode.HALF_UP);
      } while (unit < UNITS.size() - 1 && rounded.abs().compareTo(BigDecimal.valueOf(MOST)) >= 0);
      count = rounded.toPlainString();
    }
    return Words.of(count + " " + UNITS.get(unit), out);
  }

  @Sql(value = "pg_size_bytes(text) bigint", canFail = true)
  public static long read(long text, Heap heap, Heap scratch) {
    String size = Words.toString(text, heap);
    Matcher parts = SIZE.matcher(size);
    boolean isNumber = parts.matches() && Doubles.tryParse(parts.group(1)) != null;
    for (int unit = 0; isNumber && unit < UNITS.size(); unit++) {
      if (parts.group(2).isEmpty() || parts.group(2).equalsIgnoreCase(UNITS.get(unit))) {
        long count = NUMBERS.parse(parts.group(1), scratch);
        long factor = Numerics.inline(1L << (UNIT_BITS * unit), 0);
        return NumberCasts.numericToBigint(
            NumericArithmetic.multiply(count, scratch, factor, scratch, scratch), scratch);
      }
    }
    throw SqlState.INVALID_PARAMETER_VALUE
        .error("invalid size: \"" + size + '"')
        .hint("Valid units are " + String.join(", ", UNITS) + ".");
  }
}
