package io.serai.sql.function.json;

import java.util.Locale;

/** The sorts of JSON value. */
enum Sort {
  OBJECT,
  ARRAY,
  STRING,
  NUMBER,
  BOOLEAN,
  NULL;

  /** As {@code json_typeof} gives it. */
  final String label = name().toLowerCase(Locale.ROOT);

  boolean isScalar() {
    return this != OBJECT && this != ARRAY;
  }
}
