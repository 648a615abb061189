package io.serai.core.value;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Values as Java objects, in the classes that PostgreSQL's JDBC driver gives for {@code java.time}.
 *
 * <p>An infinite date or timestamp is its class's {@code MIN} or {@code MAX}, and 24:00 is {@link
 * LocalTime#MAX}. A numeric that is not finite is a {@link Double}. Intervals and JSON are text. An
 * array is a list, of lists if it has several dimensions; a record is the list of its fields.
 */
public final class JavaValues {
  private static final Temporal<LocalDate> DATE =
      new Temporal<>(LocalDate.MIN, LocalDate.MAX, Dates::toLocalDate, Dates::of);
  private static final Temporal<LocalDateTime> TIMESTAMP =
      new Temporal<>(LocalDateTime.MIN, LocalDateTime.MAX, Dates::toLocalDateTime, Dates::of);
  private static final Temporal<OffsetDateTime> TIMESTAMPTZ =
      new Temporal<>(
          OffsetDateTime.MIN,
          OffsetDateTime.MAX,
          micros -> Dates.toInstant(micros).atOffset(ZoneOffset.UTC),
          time -> Dates.of(time.toInstant()));

  /** The classes whose {@code toString} is the text of a value. */
  private static final List<Map.Entry<Class<?>, Type>> SPELLED =
      List.of(
          Map.entry(CharSequence.class, Type.TEXT),
          Map.entry(Character.class, Type.TEXT),
          Map.entry(Enum.class, Type.TEXT),
          Map.entry(Boolean.class, Type.BOOLEAN),
          Map.entry(Byte.class, Type.SMALLINT),
          Map.entry(Short.class, Type.SMALLINT),
          Map.entry(BigInteger.class, Type.NUMERIC),
          Map.entry(Float.class, Type.REAL),
          Map.entry(UUID.class, Type.UUID),
          Map.entry(Duration.class, Type.INTERVAL),
          Map.entry(Period.class, Type.INTERVAL));

  private record Temporal<T>(T min, T max, LongFunction<T> finite, ToLongFunction<T> finiteWord) {
    T toJava(long word) {
      return Dates.isFinite(word) ? finite.apply(word) : word < 0 ? min : max;
    }

    long toWord(T time) {
      if (time.equals(min)) {
        return Dates.NEGATIVE_INFINITY;
      }
      return time.equals(max) ? Dates.INFINITY : finiteWord.applyAsLong(time);
    }
  }

  private JavaValues() {}

  public static @Nullable Object toJava(Column column, int row) {
    return column.isNull(row) ? null : toJava(column.type(), column.word(row), column.heap());
  }

  public static @Nullable Object toJava(Value value) {
    return value.isNull() ? null : toJava(value.type(), value.word(), value.heap());
  }

  static Object toJava(Type type, long word, Heap heap) {
    return switch (type.kind()) {
      case BOOLEAN -> word != 0;
      case SMALLINT -> (short) word;
      case INTEGER -> (int) word;
      case BIGINT, OID -> word;
      case REAL -> (float) Double.longBitsToDouble(word);
      case DOUBLE -> Double.longBitsToDouble(word);
      case NUMERIC ->
          switch (Numerics.form(word, heap)) {
            case FINITE -> Numerics.toBigDecimal(word, heap);
            case NAN -> Double.NaN;
            case POSITIVE_INFINITY -> Double.POSITIVE_INFINITY;
            case NEGATIVE_INFINITY -> Double.NEGATIVE_INFINITY;
          };
      case CHAR, VARCHAR, TEXT, JSON, JSONB, ENUM, NAME -> Words.toString(word, heap);
      case BYTEA -> Words.toBytes(word, heap);
      case DATE -> DATE.toJava(word);
      case TIME ->
          word == Dates.MICROS_PER_DAY ? LocalTime.MAX : LocalTime.ofNanoOfDay(word * 1000);
      case TIMESTAMP -> TIMESTAMP.toJava(word);
      case TIMESTAMPTZ -> TIMESTAMPTZ.toJava(word);
      case INTERVAL, BYTE_CHAR, REGCLASS, REGTYPE, REGNAMESPACE, REGPROC ->
          TextFormat.of(type, ZoneOffset.UTC).toString(word, heap);
      case ARRAY, RECORD, INT2VECTOR, OIDVECTOR -> JavaLists.toJava(type, word, heap);
      case UUID -> {
        ByteBuffer bytes = ByteBuffer.wrap(Words.toBytes(word, heap));
        yield new UUID(bytes.getLong(), bytes.getLong());
      }
    };
  }

  /**
   * An object as a value of the given type. An object of another type goes through its text, so a
   * string can stand for any value, and a fraction is never silently rounded to an integer.
   */
  public static Value fromJava(@Nullable Object object, Type type, ZoneId zone) {
    if (object == null) {
      return Value.nullOf(type);
    }
    if (object instanceof String || (object instanceof Boolean && type.kind() != Kind.BOOLEAN)) {
      return TextFormat.of(type, zone).parse(object.toString());
    }
    if (type.isArray() && JavaLists.isList(object)) {
      return JavaLists.fromJava(object, type, zone);
    }
    if (object instanceof Timestamp time && type.kind() == Kind.TIMESTAMPTZ) {
      return fromJava(time.toInstant(), type, zone);
    }
    Value own =
        fromJava(
            object instanceof BigDecimal number && type.kind().isInteger()
                ? number.stripTrailingZeros()
                : object);
    if (own.type().kind() != type.kind()) {
      String text = TextFormat.of(own.type(), zone).toString(own.word(), own.heap());
      return TextFormat.of(type, zone).parse(text);
    }
    Heap heap = new Heap();
    return Value.of(type, Modifiers.apply(type, own.word(), own.heap(), heap, false), heap);
  }

  /** An object as a value of the type that suits its class. */
  public static Value fromJava(Object object) {
    if (JavaLists.isList(object)) {
      return JavaLists.fromJava(object);
    }
    Heap heap = new Heap();
    if (object instanceof Integer number) {
      return Value.of(Type.INTEGER, number);
    }
    if (object instanceof Long number) {
      return Value.of(Type.BIGINT, number);
    }
    if (object instanceof Double number) {
      return Value.of(Type.DOUBLE, Double.doubleToLongBits(number));
    }
    if (object instanceof BigDecimal number) {
      return Value.of(Type.NUMERIC, Numerics.of(number, heap), heap);
    }
    if (object instanceof byte[] bytes) {
      return Value.of(Type.BYTEA, Words.of(bytes, heap), heap);
    }
    for (Map.Entry<Class<?>, Type> spelled : SPELLED) {
      if (spelled.getKey().isInstance(object)) {
        return TextFormat.of(spelled.getValue(), ZoneOffset.UTC).parse(object.toString());
      }
    }
    return fromTemporal(object instanceof Date legacy ? modern(legacy) : object);
  }

  private static Value fromTemporal(Object object) {
    if (object instanceof LocalDate date) {
      return Value.of(Type.DATE, DATE.toWord(date));
    }
    if (object instanceof LocalTime time) {
      return Value.of(Type.TIME, Dates.of(time));
    }
    if (object instanceof LocalDateTime time) {
      return Value.of(Type.TIMESTAMP, TIMESTAMP.toWord(time));
    }
    if (object instanceof OffsetDateTime time) {
      return Value.of(Type.TIMESTAMPTZ, TIMESTAMPTZ.toWord(time));
    }
    if (object instanceof ZonedDateTime time) {
      return Value.of(Type.TIMESTAMPTZ, Dates.of(time.toInstant()));
    }
    if (object instanceof Instant time) {
      return Value.of(Type.TIMESTAMPTZ, Dates.of(time));
    }
    throw SqlState.DATATYPE_MISMATCH
        .error("no SQL type holds a " + object.getClass().getName())
        .hint("Pass the value's text instead.");
  }

  private static Object modern(Date legacy) {
    if (legacy instanceof Timestamp time) {
      return time.toLocalDateTime();
    }
    if (legacy instanceof java.sql.Date date) {
      return date.toLocalDate();
    }
    return legacy instanceof Time time ? time.toLocalTime() : legacy.toInstant();
  }
}
