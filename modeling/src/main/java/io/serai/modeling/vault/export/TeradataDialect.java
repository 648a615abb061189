package io.serai.modeling.vault.export;

import io.serai.catalog.Attribute;
import io.serai.core.type.Type;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/**
 * Teradata, from the release whose rows may have 1 MB.
 *
 * @param textLength the characters given to a text that has no limit
 */
record TeradataDialect(int textLength) implements Dialect {
  private static final int MAX_CHARACTERS = 32_000;
  private static final int SHORT_TEXT = 255;
  private static final int MAX_DIGITS = 38;
  private static final String UNICODE = " CHARACTER SET UNICODE";

  @Override
  public String title() {
    return "Teradata 16 or later";
  }

  @Override
  public int maxColumns() {
    return 2048;
  }

  /** It drops blanks at a name's end, and has no characters beyond the first 65,536 in one. */
  @Override
  public String admit(String name) {
    return name.replaceAll("[\\p{Cntrl}\\x{FFFD}\\x{10000}-\\x{10FFFF}]|\\p{Z}\\z", "_");
  }

  @Override
  public String identity(String admitted) {
    return Normalizer.normalize(admitted, Normalizer.Form.NFD).toUpperCase(Locale.ROOT);
  }

  @Override
  public String hashType(int digits) {
    return "CHAR(" + digits + ") CHARACTER SET LATIN";
  }

  @Override
  public String declare(Type type, boolean isKey) {
    int size = type.precision();
    int fraction = size == Type.UNLIMITED ? 6 : size;
    return switch (type.kind()) {
      case BOOLEAN -> "BYTEINT";
      case SMALLINT -> "SMALLINT";
      case INTEGER -> "INTEGER";
      case BIGINT, OID -> "BIGINT";
      case NUMERIC -> number(size, type.scale());
      case REAL, DOUBLE -> "FLOAT";
      case CHAR, VARCHAR, TEXT -> text(size > 0 ? size : textLength, isKey);
      case BYTEA -> isKey ? "VARBYTE(2000)" : "BLOB";
      case DATE -> "DATE";
      case TIME -> "TIME(" + fraction + ")";
      case TIMESTAMP -> "TIMESTAMP(" + fraction + ")";
      case TIMESTAMPTZ -> "TIMESTAMP(" + fraction + ") WITH TIME ZONE";
      case UUID -> hashType(36);
      case JSON, JSONB, ARRAY, RECORD -> text(Integer.MAX_VALUE, isKey);
      default -> text(SHORT_TEXT, isKey);
    };
  }

  /** A SET table would compare each new row with all others of its hash key. */
  @Override
  public String createTable() {
    return "CREATE MULTISET TABLE";
  }

  /** Checked once for each request, and with no index of its own. */
  @Override
  public String references() {
    return "REFERENCES WITH CHECK OPTION";
  }

  /** A satellite's rows lie with their hub's. A key of that one column is the index already. */
  @Override
  public String placement(OutsideTable table) {
    List<Attribute> hashKey = table.hashKey();
    return hashKey.isEmpty() || hashKey.equals(table.key())
        ? ""
        : " PRIMARY INDEX (" + table.list(hashKey) + ")";
  }

  private static String number(int digits, int scale) {
    boolean fits = digits > 0 && digits <= MAX_DIGITS && scale >= 0 && scale <= digits;
    return fits ? "DECIMAL(" + digits + "," + scale + ")" : "NUMBER";
  }

  /** Without CASESPECIFIC, 'a' and 'A' may compare as equal. */
  private static String text(int length, boolean isKey) {
    if (length > MAX_CHARACTERS && !isKey) {
      return "CLOB" + UNICODE;
    }
    return "VARCHAR(%d)%s CASESPECIFIC"
        .formatted(length > MAX_CHARACTERS ? SHORT_TEXT : length, UNICODE);
  }
}
