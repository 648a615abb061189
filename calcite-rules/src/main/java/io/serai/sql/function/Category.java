package io.serai.sql.function;

import io.serai.core.type.Kind;

/** PostgreSQL's families of types, which guide the choice of an overload or a common type. */
enum Category {
  BOOLEAN,
  NUMBER,
  STRING,
  DATETIME,
  TIMESPAN,
  ENUM,
  ARRAY,
  INTERNAL,
  PSEUDO,
  OTHER;

  static Category of(Formal formal) {
    return formal instanceof Formal.Exact exact ? of(exact.type().kind()) : PSEUDO;
  }

  static Category of(Kind kind) {
    return switch (kind) {
      case BOOLEAN -> BOOLEAN;
      case SMALLINT, INTEGER, BIGINT, NUMERIC, REAL, DOUBLE -> NUMBER;
      case OID, REGCLASS, REGTYPE, REGNAMESPACE, REGPROC -> NUMBER;
      case CHAR, VARCHAR, TEXT, NAME -> STRING;
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> DATETIME;
      case INTERVAL -> TIMESPAN;
      case ENUM -> ENUM;
      case ARRAY, INT2VECTOR, OIDVECTOR -> ARRAY;
      case RECORD -> PSEUDO;
      case BYTE_CHAR -> INTERNAL;
      case BYTEA, UUID, JSON, JSONB -> OTHER;
    };
  }

  /** Whether the kind wins ties within its category. */
  static boolean prefers(Kind kind) {
    return switch (kind) {
      case BOOLEAN, DOUBLE, TEXT, TIMESTAMPTZ, INTERVAL, OID -> true;
      default -> false;
    };
  }

  static boolean prefers(Formal formal) {
    return formal instanceof Formal.Exact exact && prefers(exact.type().kind());
  }
}
