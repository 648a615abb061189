package io.serai.core.value;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The binary form of one type in PostgreSQL's protocol. A format is immutable. */
public final class BinaryFormat implements ValueFormat {
  private static final byte JSONB_VERSION = 1;
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private final Type type;
  private final int width;
  private final TextFormat text;
  private final @Nullable CompositeBinary composite;

  private BinaryFormat(Type type) {
    this.type = type;
    this.width = width(type.kind());
    this.text = TextFormat.of(type, ZoneOffset.UTC);
    this.composite =
        type.isArray() || type.kind() == Kind.RECORD ? new CompositeBinary(type) : null;
  }

  public static BinaryFormat of(Type type) {
    return new BinaryFormat(type);
  }

  /** The bytes in every value of a kind, or -1 if they vary. */
  public static int width(Kind kind) {
    return switch (kind) {
      case BOOLEAN, BYTE_CHAR -> 1;
      case SMALLINT -> 2;
      case INTEGER, REAL, DATE, OID, REGCLASS, REGTYPE, REGNAMESPACE, REGPROC -> 4;
      case BIGINT, DOUBLE, TIME, TIMESTAMP, TIMESTAMPTZ -> 8;
      case INTERVAL, UUID -> 16;
      case NUMERIC, CHAR, VARCHAR, TEXT, BYTEA, JSON, JSONB, ENUM, NAME -> -1;
      case ARRAY, RECORD, INT2VECTOR, OIDVECTOR -> -1;
    };
  }

  @Override
  public long parse(byte[] bytes, int from, int length, Heap heap) {
    if (composite != null) {
      return composite.parse(bytes, from, length, heap);
    }
    if (width >= 0 && length != width) {
      throw malformed(type.kind());
    }
    long word =
        switch (type.kind()) {
          case CHAR, VARCHAR, TEXT, JSON, ENUM, NAME -> text.read(bytes, from, from + length, heap);
          case JSONB -> {
            if (length == 0 || bytes[from] != JSONB_VERSION) {
              throw malformed(Kind.JSONB);
            }
            yield text.read(bytes, from + 1, from + length, heap);
          }
          case BYTEA, INTERVAL, UUID -> Words.of(bytes, from, length, heap);
          case NUMERIC -> NumericBinary.read(bytes, from, length, heap);
          case REGCLASS, REGTYPE, REGNAMESPACE, REGPROC ->
              ObjectIds.unnamed(readInteger(bytes, from, length), heap);
          default -> fromWire(readInteger(bytes, from, length));
        };
    return Modifiers.apply(type, word, heap, heap, false);
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    if (composite != null) {
      composite.print(word, heap, out);
      return;
    }
    switch (type.kind()) {
      case CHAR, VARCHAR, TEXT, JSON, ENUM, BYTEA, INTERVAL, UUID, NAME ->
          Words.append(word, heap, out);
      case JSONB -> {
        appendInteger(out, JSONB_VERSION, 1);
        Words.append(word, heap, out);
      }
      case NUMERIC -> NumericBinary.print(word, heap, out);
      case REAL ->
          appendInteger(out, Float.floatToIntBits((float) Double.longBitsToDouble(word)), 4);
      case DATE ->
          appendInteger(out, Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, word)), 4);
      case REGCLASS, REGTYPE, REGNAMESPACE, REGPROC ->
          appendInteger(out, ObjectIds.oid(word, heap), width);
      default -> appendInteger(out, word, width);
    }
  }

  private long fromWire(long value) {
    return switch (type.kind()) {
      case BOOLEAN -> value == 0 ? 0 : 1;
      case OID -> value & ObjectIds.MAX;
      case BYTE_CHAR -> value & 0xFF;
      case REAL -> Double.doubleToLongBits(Float.intBitsToFloat((int) value));
      case DOUBLE -> Double.doubleToLongBits(Double.longBitsToDouble(value));
      case DATE -> {
        if (value == Integer.MIN_VALUE || value == Integer.MAX_VALUE) {
          yield value < 0 ? Dates.NEGATIVE_INFINITY : Dates.INFINITY;
        }
        yield Dates.checkDate(value);
      }
      case TIME -> {
        if (value < 0 || value > Dates.MICROS_PER_DAY) {
          throw SqlState.DATETIME_FIELD_OVERFLOW.error("time out of range");
        }
        yield value;
      }
      case TIMESTAMP, TIMESTAMPTZ -> Dates.isFinite(value) ? Dates.checkTimestamp(value) : value;
      default -> value;
    };
  }

  /**
   * Appends a row as the protocol and COPY frame one: a count, then each value after its length.
   */
  public static void appendRow(ValueFormat[] formats, Batch rows, int row, Heap out) {
    appendInteger(out, formats.length, Short.BYTES);
    for (int i = 0; i < formats.length; i++) {
      Column column = rows.column(i);
      int at = out.allocate(Integer.BYTES);
      int length = -1;
      if (!column.isNull(row)) {
        formats[i].print(column.word(row), column.heap(), out);
        length = out.size() - at - Integer.BYTES;
      }
      INT.set(out.bytes(), at, length);
    }
  }

  /** A signed integer, highest byte first. */
  public static long readInteger(byte[] bytes, int from, int length) {
    long value = bytes[from];
    for (int i = 1; i < length; i++) {
      value = value << 8 | (bytes[from + i] & 0xFF);
    }
    return value;
  }

  public static void appendInteger(Heap out, long value, int length) {
    int at = out.allocate(length);
    for (int i = 0; i < length; i++) {
      out.bytes()[at + i] = (byte) (value >> (8 * (length - 1 - i)));
    }
  }

  static SeraiException malformed(Kind kind) {
    return SqlState.INVALID_BINARY_REPRESENTATION.error(
        "incorrect binary data format for type " + kind.sqlName());
  }
}
