package io.serai.routes.sink.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import com.google.common.primitives.Shorts;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Numerics;
import io.serai.core.value.Value;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types of Cassandra that hold Serai's values, and those values in its protocol. */
enum CqlType {
  BOOLEAN(true, new byte[] {2}),
  SMALLINT(false, Shorts.toByteArray(Short.MIN_VALUE)),
  INT(true, Ints.toByteArray(Integer.MIN_VALUE)),
  BIGINT(true, Longs.toByteArray(Long.MIN_VALUE)),
  DECIMAL(true, decimal(new BigDecimal("-1E+200000"))),
  FLOAT(true, Ints.toByteArray(Float.floatToIntBits(-Float.MAX_VALUE))),
  DOUBLE(true, Longs.toByteArray(Double.doubleToLongBits(-Double.MAX_VALUE))),
  TEXT(false, new byte[1]),
  BLOB(false, new byte[1]),
  DATE(false, new byte[Integer.BYTES]),
  TIME(false, Longs.toByteArray(1)),
  TIMESTAMP(true, Longs.toByteArray(Long.MIN_VALUE)),
  UUID(true, new byte[16]);

  private static final long UNIX_EPOCH_MILLIS = Dates.UNIX_EPOCH_DAYS * Dates.MICROS_PER_DAY / 1000;

  private final boolean takesEmpty;

  @SuppressWarnings("ImmutableEnumChecker") // Only copies are given out.
  private final byte[] unlikely;

  CqlType(boolean takesEmpty, byte[] unlikely) {
    this.takesEmpty = takesEmpty;
    this.unlikely = unlikely;
  }

  static CqlType of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> BOOLEAN;
      case SMALLINT -> SMALLINT;
      case INTEGER -> INT;
      case BIGINT, OID -> BIGINT;
      case NUMERIC -> DECIMAL;
      case REAL -> FLOAT;
      case DOUBLE -> DOUBLE;
      case BYTEA -> BLOB;
      case DATE -> DATE;
      case TIME -> TIME;
      case TIMESTAMP, TIMESTAMPTZ -> TIMESTAMP;
      case UUID -> UUID;
      default -> TEXT;
    };
  }

  /** What a key holds in place of NULL. Drivers read a number of no bytes as null. */
  byte[] standIn(boolean mayBeEmpty) {
    return mayBeEmpty && takesEmpty ? new byte[0] : unlikely.clone();
  }

  /** Whether {@link #encode} drops the last digits of this value, which is not NULL. */
  boolean rounds(long word) {
    return this == TIMESTAMP && word % 1000 != 0;
  }

  /** Null for NULL, and for a value that the type has nothing near. */
  byte @Nullable [] encode(Column column, int row) {
    if (column.isNull(row)) {
      return null;
    }
    long word = column.word(row);
    return switch (this) {
      case BOOLEAN -> new byte[] {(byte) word};
      case SMALLINT -> Shorts.toByteArray((short) word);
      case INT -> Ints.toByteArray((int) word);
      case BIGINT, DOUBLE -> Longs.toByteArray(word);
      case FLOAT -> Ints.toByteArray(Float.floatToIntBits((float) Double.longBitsToDouble(word)));
      case DECIMAL ->
          Numerics.form(word, column.heap()) == Numerics.Form.FINITE
              ? decimal(Numerics.toBigDecimal(word, column.heap()))
              : null;
      case TEXT ->
          column.type().kind().isText() || column.type().kind() == Kind.ENUM
              ? Words.toBytes(word, column.heap())
              : Value.of(column, row).toString().getBytes(UTF_8);
      case BLOB, UUID -> Words.toBytes(word, column.heap());
      case DATE ->
          Dates.isFinite(word)
              ? Ints.toByteArray((int) (word + Dates.UNIX_EPOCH_DAYS) ^ Integer.MIN_VALUE)
              : null;
      case TIME -> word < Dates.MICROS_PER_DAY ? Longs.toByteArray(word * 1000) : null;
      case TIMESTAMP ->
          Dates.isFinite(word)
              ? Longs.toByteArray(Math.floorDiv(word, 1000) + UNIX_EPOCH_MILLIS)
              : null;
    };
  }

  String cql() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static byte[] decimal(BigDecimal number) {
    return Bytes.concat(Ints.toByteArray(number.scale()), number.unscaledValue().toByteArray());
  }
}
