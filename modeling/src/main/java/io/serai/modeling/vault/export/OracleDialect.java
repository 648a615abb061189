package io.serai.modeling.vault.export;

import io.serai.core.type.Type;
import java.util.Locale;
import java.util.Set;

/**
 * Oracle, from the release whose names have 128 bytes.
 *
 * @param textLength the characters given to a text that has no limit
 */
record OracleDialect(int textLength) implements Dialect {
  /** What always fits the 4,000 bytes of a VARCHAR2. */
  private static final int MAX_CHARACTERS = 1000;

  private static final int MAX_PADDED = 500;

  /** Leaves room in an entry of an index for several such columns. */
  private static final int KEY_CHARACTERS = 255;

  private static final int MAX_DIGITS = 38;
  private static final int LEAST_SCALE = -84;
  private static final int MAX_SCALE = 127;

  @Override
  public String title() {
    return "Oracle 12.2 or later";
  }

  @Override
  public int maxColumns() {
    return 1000;
  }

  /** A plain name is folded as Oracle folds it, so that queries need no quotes. */
  @Override
  public String admit(String name) {
    return name.matches("[a-z_][a-z0-9_$#]*")
        ? name.toUpperCase(Locale.ROOT)
        : name.replaceAll("[\"&\\p{Cntrl}]", "_");
  }

  @Override
  public Set<String> systemColumns() {
    return Set.of("ROWID");
  }

  @Override
  public String hashType(int digits) {
    return "CHAR(" + digits + ")";
  }

  @Override
  public String declare(Type type, boolean isKey) {
    int size = type.precision();
    int fraction = size == Type.UNLIMITED ? 6 : size;
    return switch (type.kind()) {
      case BOOLEAN -> "NUMBER(1)";
      case SMALLINT -> "NUMBER(5)";
      case INTEGER, OID -> "NUMBER(10)";
      case BIGINT -> "NUMBER(19)";
      case NUMERIC -> number(size, type.scale());
      case REAL -> "BINARY_FLOAT";
      case DOUBLE -> "BINARY_DOUBLE";
      case CHAR -> size > 0 && size <= MAX_PADDED ? "CHAR(" + size + " CHAR)" : text(size, isKey);
      case VARCHAR, TEXT -> text(size, isKey);
      case BYTEA -> isKey ? "RAW(2000)" : "BLOB";
      case DATE -> "DATE";
      case TIME -> "INTERVAL DAY(1) TO SECOND(" + fraction + ")";
      case TIMESTAMP -> "TIMESTAMP(" + fraction + ")";
      // One WITH TIME ZONE cannot be in a primary key.
      case TIMESTAMPTZ -> "TIMESTAMP(" + fraction + ") WITH LOCAL TIME ZONE";
      case UUID -> "CHAR(36)";
      case JSON, JSONB, ARRAY, RECORD -> text(Integer.MAX_VALUE, isKey);
      default -> text(KEY_CHARACTERS, isKey);
    };
  }

  private static String number(int digits, int scale) {
    boolean fits = digits > 0 && digits <= MAX_DIGITS && scale >= LEAST_SCALE && scale <= MAX_SCALE;
    return fits ? "NUMBER(" + digits + "," + scale + ")" : "NUMBER";
  }

  private String text(int declared, boolean isKey) {
    int length = declared > 0 ? declared : textLength;
    if (isKey && (declared <= 0 || length > MAX_CHARACTERS)) {
      length = KEY_CHARACTERS;
    }
    return length > MAX_CHARACTERS ? "CLOB" : "VARCHAR2(" + length + " CHAR)";
  }
}
