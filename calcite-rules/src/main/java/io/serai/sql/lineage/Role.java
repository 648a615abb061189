package io.serai.sql.lineage;

import java.util.Locale;

/** What a query takes a column for. */
public enum Role {
  /** A result is computed from it. */
  VALUE,
  FILTER,
  JOIN,
  /** GROUP BY, DISTINCT or PARTITION BY. */
  GROUP,
  /** Only among a query's hits, and never in lineage. */
  ORDER;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
