package io.serai.core.type;

/**
 * A PostgreSQL type without its modifiers, and how one of its values fills a 64-bit word.
 *
 * <p>A fixed-width value is the word itself. A variable-width one is packed into the word or lies
 * in a heap, as {@link io.serai.core.column.Words} describes.
 */
public enum Kind {
  /** 0 or 1. */
  BOOLEAN("boolean", 16, false),
  SMALLINT("smallint", 21, false),
  INTEGER("integer", 23, false),
  BIGINT("bigint", 20, false),
  /** See {@link io.serai.core.value.Numerics}. */
  NUMERIC("numeric", 1700, true),
  /** The bits of the value widened to a double. */
  REAL("real", 700, false),
  /** {@link Double#doubleToLongBits}, so there is one NaN. */
  DOUBLE("double precision", 701, false),
  /** UTF-8, with its padding. */
  CHAR("character", 1042, true),
  VARCHAR("character varying", 1043, true),
  TEXT("text", 25, true),
  BYTEA("bytea", 17, true),
  /** Days since 2000-01-01. The least and greatest long are the infinities. */
  DATE("date", 1082, false),
  /** Microseconds since midnight. */
  TIME("time without time zone", 1083, false),
  /** Microseconds since 2000-01-01. The least and greatest long are the infinities. */
  TIMESTAMP("timestamp without time zone", 1114, false),
  /** As {@link #TIMESTAMP}, in UTC. */
  TIMESTAMPTZ("timestamp with time zone", 1184, false),
  /** See {@link io.serai.core.value.Intervals}. */
  INTERVAL("interval", 1186, true),
  /** Sixteen bytes, most significant first. */
  UUID("uuid", 2950, true),
  /** The text as it was given. */
  JSON("json", 114, true),
  /** The text as PostgreSQL prints it. */
  JSONB("jsonb", 3802, true),
  /** The label. Clients see text, since they cannot look up a source's own type. */
  ENUM("enum", 25, true);

  private final String sqlName;
  private final int oid;
  private final boolean variableWidth;

  Kind(String sqlName, int oid, boolean variableWidth) {
    this.sqlName = sqlName;
    this.oid = oid;
    this.variableWidth = variableWidth;
  }

  public String sqlName() {
    return sqlName;
  }

  /** The type's id in PostgreSQL's catalog and protocol. */
  public int oid() {
    return oid;
  }

  public boolean isVariableWidth() {
    return variableWidth;
  }

  public boolean isInteger() {
    return this == SMALLINT || this == INTEGER || this == BIGINT;
  }

  public boolean isFloat() {
    return this == REAL || this == DOUBLE;
  }

  public boolean isText() {
    return this == CHAR || this == VARCHAR || this == TEXT;
  }
}
