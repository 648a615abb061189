package io.serai.sql.function.jsonpath;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Jsonb;
import io.serai.core.value.Numerics;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.json.Sort;
import io.serai.sql.function.jsonpath.Path.Step;
import io.serai.sql.function.number.NumberCasts;
import io.serai.sql.function.number.NumericArithmetic;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The arithmetic and the methods of paths. */
final class Calculations {
  private Calculations() {}

  /** A routine of two numerics. */
  private interface Operation {
    long apply(long a, Heap heapA, long b, Heap heapB, Heap out);
  }

  static Path binary(Path left, String symbol, Path right) {
    Operation operation =
        switch (symbol) {
          case "+" -> NumericArithmetic::add;
          case "-" -> NumericArithmetic::subtract;
          case "*" -> NumericArithmetic::multiply;
          case "/" -> NumericArithmetic::divide;
          default -> NumericArithmetic::remainder;
        };
    return (run, sink) -> {
      List<Jsonb> a = left.unwrapped(run);
      List<Jsonb> b = right.unwrapped(run);
      Heap heap = new Heap();
      long result =
          operation.apply(single(a, symbol, heap), heap, single(b, symbol, heap), heap, heap);
      return sink.test(new Jsonb.Decimal(Numerics.toBigDecimal(result, heap)));
    };
  }

  static Path unary(String symbol, Path operand) {
    return (run, sink) ->
        run.each(
            operand.unwrapped(run),
            item -> {
              if (!(item instanceof Jsonb.Decimal number)) {
                throw SqlState.SQL_JSON_NUMBER_NOT_FOUND.error(
                    "operand of unary jsonpath operator " + symbol + " is not a numeric value");
              }
              return sink.test(
                  symbol.equals("-") ? new Jsonb.Decimal(number.value().negate()) : item);
            });
  }

  /** Null if there is no such method. */
  static @Nullable Step method(String name) {
    return switch (name) {
      case "type" -> (item, run, sink) -> sink.test(new Jsonb.Text(typeOf(item)));
      case "size" ->
          (item, run, sink) ->
              Accessors.isIndexable(item, run)
                  ? sink.test(
                      new Jsonb.Decimal(BigDecimal.valueOf(Accessors.elements(item).size())))
                  : Accessors.notAnArray(run);
      case "abs" -> numeric(name, BigDecimal::abs);
      case "floor" -> numeric(name, number -> number.setScale(0, RoundingMode.FLOOR));
      case "ceiling" -> numeric(name, number -> number.setScale(0, RoundingMode.CEILING));
      case "double" -> Accessors.unwrapping((item, run, sink) -> sink.test(asDouble(item)));
      case "datetime", "keyvalue" ->
          throw SeraiException.unsupported("the jsonpath method ." + name + "()")
              .hint("Use jsonb_each, or cast the path's result, in SQL.");
      default -> null;
    };
  }

  private static Step numeric(String name, UnaryOperator<BigDecimal> function) {
    return Accessors.unwrapping(
        (item, run, sink) -> {
          if (!(item instanceof Jsonb.Decimal number)) {
            throw notNumeric(name);
          }
          return sink.test(new Jsonb.Decimal(function.apply(number.value())));
        });
  }

  private static Jsonb asDouble(Jsonb item) {
    Heap heap = new Heap();
    try {
      String text = item instanceof Jsonb.Text string ? string.value() : item.text();
      double value =
          Double.longBitsToDouble(TextFormat.of(Type.DOUBLE, ZoneOffset.UTC).parse(text, heap));
      if (!Double.isFinite(value)) {
        throw notNumeric("double");
      }
      return item instanceof Jsonb.Decimal
          ? item
          : new Jsonb.Decimal(
              Numerics.toBigDecimal(NumberCasts.doubleToNumeric(value, heap), heap));
    } catch (SeraiException e) {
      throw notNumeric("double").causedBy(e);
    }
  }

  private static String typeOf(Jsonb item) {
    if (item instanceof Jsonb.Members || item instanceof Jsonb.Array) {
      return item instanceof Jsonb.Members ? "object" : "array";
    }
    Heap heap = new Heap();
    return Sort.of(Words.byteAt(item.toWord(heap), heap, 0)).label;
  }

  private static long single(List<Jsonb> items, String symbol, Heap heap) {
    if (items.size() == 1 && items.get(0) instanceof Jsonb.Decimal number) {
      return Numerics.of(number.value(), heap);
    }
    throw SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED.error(
        "operand of jsonpath operator " + symbol + " is not a single numeric value");
  }

  private static SeraiException notNumeric(String method) {
    return SqlState.NON_NUMERIC_SQL_JSON_ITEM.error(
        "jsonpath item method ." + method + "() can only be applied to a numeric value");
  }
}
