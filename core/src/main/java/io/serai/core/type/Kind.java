package io.serai.core.type;

/**
 * A PostgreSQL type without its modifiers, and how one of its values fills a 64-bit word.
 *
 * <p>A fixed-width value is the word itself. A variable-width one is packed into the word or lies
 * in a heap, as {@link io.serai.core.column.Words} describes.
 */
public enum Kind {
  /** 0 or 1. */
  BOOLEAN("boolean", "bool", 16, 1000, false),
  SMALLINT("smallint", "int2", 21, 1005, false),
  INTEGER("integer", "int4", 23, 1007, false),
  BIGINT("bigint", "int8", 20, 1016, false),
  /** See {@link io.serai.core.value.Numerics}. */
  NUMERIC("numeric", "numeric", 1700, 1231, true),
  /** The bits of the value widened to a double. */
  REAL("real", "float4", 700, 1021, false),
  /** {@link Double#doubleToLongBits}, so there is one NaN. */
  DOUBLE("double precision", "float8", 701, 1022, false),
  /** UTF-8, with its padding. */
  CHAR("character", "bpchar", 1042, 1014, true),
  VARCHAR("character varying", "varchar", 1043, 1015, true),
  TEXT("text", "text", 25, 1009, true),
  BYTEA("bytea", "bytea", 17, 1001, true),
  /** Days since 2000-01-01. The least and greatest long are the infinities. */
  DATE("date", "date", 1082, 1182, false),
  /** Microseconds since midnight. */
  TIME("time without time zone", "time", 1083, 1183, false),
  /** Microseconds since 2000-01-01. The least and greatest long are the infinities. */
  TIMESTAMP("timestamp without time zone", "timestamp", 1114, 1115, false),
  /** As {@link #TIMESTAMP}, in UTC. */
  TIMESTAMPTZ("timestamp with time zone", "timestamptz", 1184, 1185, false),
  /** See {@link io.serai.core.value.Intervals}. */
  INTERVAL("interval", "interval", 1186, 1187, true),
  /** Sixteen bytes, most significant first. */
  UUID("uuid", "uuid", 2950, 2951, true),
  /** The text as it was given. */
  JSON("json", "json", 114, 199, true),
  /** The text as PostgreSQL prints it. */
  JSONB("jsonb", "jsonb", 3802, 3807, true),
  /** The label. Clients see text, since they cannot look up a source's own type. */
  ENUM("enum", "anyenum", 25, 1009, true),
  /** See {@link io.serai.core.value.Composites}. */
  ARRAY("array", "anyarray", 2277, 0, true),
  /** See {@link io.serai.core.value.Composites}. */
  RECORD("record", "record", 2249, 2287, true),
  /** An unsigned number of 32 bits. */
  OID("oid", "oid", 26, 1028, false),
  /** Text of up to 63 bytes. */
  NAME("name", "name", 19, 1003, true),
  /** One unsigned byte. */
  BYTE_CHAR("\"char\"", "char", 18, 1002, false),
  /** See {@link io.serai.core.value.ObjectIds}, also for the next three. */
  REGCLASS("regclass", "regclass", 2205, 2210, true),
  REGTYPE("regtype", "regtype", 2206, 2211, true),
  REGNAMESPACE("regnamespace", "regnamespace", 4089, 4090, true),
  REGPROC("regproc", "regproc", 24, 1008, true),
  /** An array of {@link #SMALLINT} that starts at 0. */
  INT2VECTOR("int2vector", "int2vector", 22, 1006, true),
  /** An array of {@link #OID} that starts at 0. */
  OIDVECTOR("oidvector", "oidvector", 30, 1013, true);

  private final String sqlName;
  private final String catalogName;
  private final int oid;
  private final int arrayOid;
  private final boolean variableWidth;

  Kind(String sqlName, String catalogName, int oid, int arrayOid, boolean variableWidth) {
    this.sqlName = sqlName;
    this.catalogName = catalogName;
    this.oid = oid;
    this.arrayOid = arrayOid;
    this.variableWidth = variableWidth;
  }

  public String sqlName() {
    return sqlName;
  }

  /** The name in {@code pg_type}, such as {@code int4}. */
  public String catalogName() {
    return catalogName;
  }

  /** The id in PostgreSQL's catalog and protocol. {@link Type#oid} also knows those of arrays. */
  public int oid() {
    return oid;
  }

  int arrayOid() {
    return arrayOid;
  }

  /** Whether the kind is a whole type, which needs no labels and no types of members. */
  public boolean standsAlone() {
    return this != ENUM && this != ARRAY && this != RECORD;
  }

  /** Whether it is one of the types that PostgreSQL has for the sake of its own catalog. */
  public boolean servesCatalog() {
    return compareTo(OID) >= 0;
  }

  /** Whether it is {@code regclass} or one of its kin. */
  public boolean namesObject() {
    return this == REGCLASS || this == REGTYPE || this == REGNAMESPACE || this == REGPROC;
  }

  public boolean isVariableWidth() {
    return variableWidth;
  }

  /** Whether its values are in the order of their words, as signed numbers. */
  public boolean isOrderedByWord() {
    return !variableWidth && !isFloat();
  }

  /** Whether its values are in the order of their bytes. */
  public boolean isOrderedByBytes() {
    return this == TEXT || this == VARCHAR || this == BYTEA || this == UUID;
  }

  public boolean isInteger() {
    return this == SMALLINT || this == INTEGER || this == BIGINT;
  }

  public boolean isFloat() {
    return this == REAL || this == DOUBLE;
  }

  public boolean isText() {
    return this == CHAR || this == VARCHAR || this == TEXT || this == NAME;
  }
}
