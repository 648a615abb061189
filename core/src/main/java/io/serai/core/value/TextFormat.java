package io.serai.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.time.ZoneId;
import java.util.OptionalLong;

/**
 * PostgreSQL's input and output functions for one type, with {@code DateStyle = 'ISO, MDY'}, {@code
 * IntervalStyle = postgres} and {@code bytea_output = hex}. The format of an array keeps buffers,
 * and so serves one thread; any other is immutable.
 */
public abstract class TextFormat implements ValueFormat {
  final Type type;

  TextFormat(Type type) {
    this.type = type;
  }

  /** A format that is a pure function of its text, and so refuses 'now', 'today' and the like. */
  public static TextFormat of(Type type, ZoneId zone) {
    return of(type, zone, OptionalLong.empty());
  }

  /** A format in which 'now' is the given {@code timestamptz}. */
  public static TextFormat at(Type type, ZoneId zone, long now) {
    return of(type, zone, OptionalLong.of(now));
  }

  private static TextFormat of(Type type, ZoneId zone, OptionalLong now) {
    return switch (type.kind()) {
      case BOOLEAN -> new BooleanText(type);
      case SMALLINT, INTEGER, BIGINT -> new IntegerText(type);
      case NUMERIC -> new NumericText(type);
      case REAL, DOUBLE -> new FloatText(type);
      case CHAR, VARCHAR, TEXT, JSON, JSONB, ENUM -> new VerbatimText(type);
      case BYTEA -> new ByteaText(type);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new DateTimeText(type, zone, now);
      case INTERVAL -> new IntervalText(type);
      case UUID -> new UuidText(type);
      case ARRAY -> new ArrayText(type, of(type.element(), zone, now));
      case INT2VECTOR, OIDVECTOR -> new VectorText(type, of(type.element(), zone, now));
      case RECORD ->
          new RecordText(type, type.members().stream().map(field -> of(field, zone, now)).toList());
      case OID, NAME, BYTE_CHAR, REGCLASS, REGTYPE, REGNAMESPACE, REGPROC -> new CatalogText(type);
    };
  }

  @Override
  public final long parse(byte[] utf8, int from, int length, Heap heap) {
    long word = read(utf8, from, from + length, heap);
    return Modifiers.apply(type, word, heap, heap, false);
  }

  public final long parse(String text, Heap heap) {
    byte[] utf8 = text.getBytes(UTF_8);
    return parse(utf8, 0, utf8.length, heap);
  }

  public final Value parse(String text) {
    Heap heap = new Heap();
    return Value.of(type, parse(text, heap), heap);
  }

  public final String toString(long word, Heap heap) {
    Heap out = new Heap();
    print(word, heap, out);
    return new String(out.bytes(), 0, out.size(), UTF_8);
  }

  /** Reads a value of the type's kind from the bytes before {@code end}. */
  abstract long read(byte[] text, int from, int end, Heap heap);

  final SeraiException invalid(byte[] text, int from, int end) {
    return SqlState.INVALID_TEXT_REPRESENTATION.error(
        "invalid input syntax for type " + type.kind().sqlName() + ": " + quote(text, from, end));
  }

  static String quote(byte[] text, int from, int end) {
    return '"' + Texts.decode(text, from, end - from) + '"';
  }
}
