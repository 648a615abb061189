package io.serai.sql.function.json;

import java.util.Locale;

/** The sorts of JSON value. */
public enum Sort {
  OBJECT,
  ARRAY,
  STRING,
  NUMBER,
  BOOLEAN,
  NULL;

  /** As {@code json_typeof} gives it. */
  public final String label = name().toLowerCase(Locale.ROOT);

  /** The sort of the value whose text starts with a byte. */
  public static Sort of(byte first) {
    return switch (first) {
      case '{' -> OBJECT;
      case '[' -> ARRAY;
      case '"' -> STRING;
      case 't', 'f' -> BOOLEAN;
      case 'n' -> NULL;
      default -> NUMBER;
    };
  }

  boolean isScalar() {
    return this != OBJECT && this != ARRAY;
  }
}
