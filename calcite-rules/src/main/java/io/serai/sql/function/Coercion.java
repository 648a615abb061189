package io.serai.sql.function;

/** How deliberately a value changes type. Each context allows the casts of those before it. */
public enum Coercion {
  /** To fit a function or another operand. */
  IMPLICIT,
  /** To be stored in a column. */
  ASSIGNMENT,
  /** By {@code CAST} or {@code ::}. */
  EXPLICIT;

  boolean allows(Coercion needed) {
    return compareTo(needed) >= 0;
  }
}
