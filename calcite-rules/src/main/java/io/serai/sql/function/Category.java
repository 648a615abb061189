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
  OTHER;

  static Category of(Kind kind) {
    return switch (kind) {
      case BOOLEAN -> BOOLEAN;
      case SMALLINT, INTEGER, BIGINT, NUMERIC, REAL, DOUBLE -> NUMBER;
      case CHAR, VARCHAR, TEXT -> STRING;
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> DATETIME;
      case INTERVAL -> TIMESPAN;
      case ENUM -> ENUM;
      case BYTEA, UUID, JSON, JSONB -> OTHER;
    };
  }

  /** Whether the kind wins ties within its category. */
  static boolean prefers(Kind kind) {
    return switch (kind) {
      case BOOLEAN, DOUBLE, TEXT, TIMESTAMPTZ, INTERVAL -> true;
      default -> false;
    };
  }
}
