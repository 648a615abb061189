package io.serai.sql.system;

import static java.util.Objects.requireNonNull;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.BinaryFormat;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code pg_type} lists.
 *
 * @param type null for a pseudo-type
 * @param element the OID of an array's elements, or 0
 * @param array the OID of an array of it, or 0
 */
record TypeEntry(
    long oid, String schema, String name, @Nullable Type type, long element, long array) {
  private static final int NAME_BYTES = 64;
  private static final int DEFAULT_COLLATION = 100;
  private static final int C_COLLATION = 950;

  boolean is(Kind kind) {
    return type != null && type.kind() == kind;
  }

  /** Whether it is another type's array, which {@code int2vector} is not. */
  boolean isArray() {
    return element != 0 && array == 0;
  }

  /** As {@code typlen}: -1 if values vary in size. */
  int length() {
    if (is(Kind.NAME)) {
      return NAME_BYTES;
    }
    if (type == null) {
      return -1;
    }
    return is(Kind.ENUM) || type.kind().namesObject()
        ? Integer.BYTES
        : BinaryFormat.width(type.kind());
  }

  boolean isByValue() {
    return length() > 0 && length() <= Long.BYTES;
  }

  /** As {@code typtype}. */
  char sort() {
    if (type == null) {
      return 'p';
    }
    return is(Kind.ENUM) ? 'e' : 'b';
  }

  /** As {@code typcategory}. */
  char category() {
    if (type == null) {
      return 'P';
    }
    return switch (type.kind()) {
      case BOOLEAN -> 'B';
      case CHAR, VARCHAR, TEXT, NAME -> 'S';
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> 'D';
      case INTERVAL -> 'T';
      case ARRAY, INT2VECTOR, OIDVECTOR -> 'A';
      case ENUM -> 'E';
      case BYTE_CHAR -> 'Z';
      case BYTEA, UUID, JSON, JSONB -> 'U';
      default -> 'N';
    };
  }

  boolean isPreferred() {
    return Stream.of(
            Kind.BOOLEAN, Kind.TEXT, Kind.OID, Kind.DOUBLE, Kind.TIMESTAMPTZ, Kind.INTERVAL)
        .anyMatch(this::is);
  }

  /** As {@code typalign}. */
  char alignment() {
    int width =
        is(Kind.ARRAY) ? BinaryFormat.width(requireNonNull(type).element().kind()) : length();
    if (is(Kind.NAME) || is(Kind.UUID) || length() == 1) {
      return 'c';
    }
    if (length() == Short.BYTES) {
      return 's';
    }
    boolean isOfUuids = is(Kind.ARRAY) && requireNonNull(type).holds(Kind.UUID);
    return width >= Long.BYTES && !isOfUuids ? 'd' : 'i';
  }

  /** As {@code typstorage}. */
  char storage() {
    if (is(Kind.NUMERIC)) {
      return 'm';
    }
    return length() > 0 || is(Kind.INT2VECTOR) || is(Kind.OIDVECTOR) ? 'p' : 'x';
  }

  int collation() {
    Type scalar = type != null && type.isArray() ? type.element() : type;
    if (scalar == null || !scalar.kind().isText()) {
      return 0;
    }
    return scalar.kind() == Kind.NAME ? C_COLLATION : DEFAULT_COLLATION;
  }

  /** The name of its function "in", "out", "recv" or "send". */
  String function(String role) {
    if (isArray() || is(Kind.ENUM)) {
      return (isArray() ? "array_" : "enum_") + role;
    }
    boolean isSetApart =
        "DTP".indexOf(category()) >= 0
            || is(Kind.NUMERIC)
            || (category() == 'U' && !is(Kind.BYTEA));
    return name + (isSetApart ? "_" : "") + role;
  }
}
