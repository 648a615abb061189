package io.serai.sql.function.conversion;

import static io.serai.core.type.Kind.JSONB;
import static io.serai.sql.function.Coercion.ASSIGNMENT;
import static io.serai.sql.function.Coercion.EXPLICIT;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Jsonb;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Cast;
import io.serai.sql.function.Sql;
import io.serai.sql.function.number.NumberCasts;

/** Casts between json and jsonb, and from jsonb's scalars. */
public final class JsonCasts {
  private JsonCasts() {}

  @Cast(from = Kind.JSON, to = JSONB, context = ASSIGNMENT, canFail = true)
  public static long toJsonb(long json, Heap heap, Heap out) {
    return Jsonb.of(json, heap).toWord(out);
  }

  @Cast(from = JSONB, to = Kind.JSON, context = ASSIGNMENT)
  public static long toJson(long jsonb, Heap heap, Heap out) {
    return Words.copy(jsonb, heap, out);
  }

  @Sql(".canonical(jsonb) jsonb")
  public static long canonical(long jsonb, Heap heap, Heap out) {
    return Words.of(Jsonb.of(jsonb, heap).normalizedText(), out);
  }

  @Cast(from = JSONB, to = Kind.BOOLEAN, context = EXPLICIT, canFail = true)
  public static boolean toBoolean(long jsonb, Heap heap) {
    Jsonb value = Jsonb.of(jsonb, heap);
    if (value instanceof Jsonb.Bool truth) {
      return truth.value();
    }
    throw mismatch(value, Kind.BOOLEAN);
  }

  @Cast(from = JSONB, to = Kind.NUMERIC, context = EXPLICIT, canFail = true)
  public static long toNumeric(long jsonb, Heap heap, Heap out) {
    return number(jsonb, heap, Kind.NUMERIC, out);
  }

  @Cast(from = JSONB, to = Kind.SMALLINT, context = EXPLICIT, canFail = true)
  public static long toSmallint(long jsonb, Heap heap, Heap scratch) {
    return NumberCasts.numericToSmallint(number(jsonb, heap, Kind.SMALLINT, scratch), scratch);
  }

  @Cast(from = JSONB, to = Kind.INTEGER, context = EXPLICIT, canFail = true)
  public static long toInteger(long jsonb, Heap heap, Heap scratch) {
    return NumberCasts.numericToInteger(number(jsonb, heap, Kind.INTEGER, scratch), scratch);
  }

  @Cast(from = JSONB, to = Kind.BIGINT, context = EXPLICIT, canFail = true)
  public static long toBigint(long jsonb, Heap heap, Heap scratch) {
    return NumberCasts.numericToBigint(number(jsonb, heap, Kind.BIGINT, scratch), scratch);
  }

  @Cast(from = JSONB, to = Kind.REAL, context = EXPLICIT, canFail = true)
  public static double toReal(long jsonb, Heap heap, Heap scratch) {
    return NumberCasts.numericToReal(number(jsonb, heap, Kind.REAL, scratch), scratch);
  }

  @Cast(from = JSONB, to = Kind.DOUBLE, context = EXPLICIT, canFail = true)
  public static double toDouble(long jsonb, Heap heap, Heap scratch) {
    return NumberCasts.numericToDouble(number(jsonb, heap, Kind.DOUBLE, scratch), scratch);
  }

  private static long number(long jsonb, Heap heap, Kind target, Heap out) {
    Jsonb value = Jsonb.of(jsonb, heap);
    if (value instanceof Jsonb.Decimal number) {
      return Numerics.of(number.value(), out);
    }
    throw mismatch(value, target);
  }

  private static SeraiException mismatch(Jsonb value, Kind target) {
    String found =
        switch (value.text().charAt(0)) {
          case '{' -> "object";
          case '[' -> "array";
          case '"' -> "string";
          case 'n' -> "null";
          case 't', 'f' -> "boolean";
          default -> "numeric";
        };
    return SqlState.INVALID_PARAMETER_VALUE.error(
        "cannot cast jsonb " + found + " to type " + target.sqlName());
  }
}
