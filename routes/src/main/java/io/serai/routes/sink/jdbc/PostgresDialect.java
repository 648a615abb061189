package io.serai.routes.sink.jdbc;

import io.serai.core.type.Type;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** PostgreSQL, which has all of Serai's types but its enums and records. */
final class PostgresDialect extends Dialect {
  private static final int INDEXED_COLUMNS = 32;

  @Override
  String declare(Type type) {
    return type.inOtherDatabase().toString();
  }

  /** An ALTER TABLE that waits for a reader holds up all later ones. */
  @Override
  List<String> settings() {
    return List.of("SET lock_timeout = '5s'", "SET IntervalStyle = postgres");
  }

  @Override
  boolean hasNetworkTimeout() {
    return true;
  }

  @Override
  boolean hasTransactionalDdl() {
    return true;
  }

  @Override
  boolean takesText() {
    return true;
  }

  @Override
  boolean holdsAll(Type type, StoredColumn column) {
    return column.typeName().equals(declare(type))
        || column.typeName().equals(declare(type.withoutModifiers()));
  }

  @Override
  boolean holdsNan() {
    return true;
  }

  /** With the types as a cast spells them, modifiers included. */
  @Override
  List<StoredColumn> columns(Table table) throws SQLException {
    List<StoredColumn> columns = new ArrayList<>();
    String sql =
        """
        SELECT format_type(atttypid, atttypmod) FROM pg_catalog.pg_attribute
        WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum""";
    // This takes the lock under which both answers describe the same columns.
    Iterator<StoredColumn> plain = super.columns(table).iterator();
    try (PreparedStatement statement = table.link().connection().prepareStatement(sql)) {
      statement.setString(1, table.sql());
      try (ResultSet types = statement.executeQuery()) {
        while (types.next()) {
          StoredColumn it = plain.next();
          columns.add(
              new StoredColumn(
                  it.name(), it.jdbcType(), types.getString(1), it.size(), it.scale()));
        }
      }
    }
    return columns;
  }

  /** The rows are deleted first, in the same transaction. */
  @Override
  List<String> retype(String column, String type) {
    return List.of("ALTER " + column + " TYPE " + type + " USING NULL");
  }

  @Override
  boolean enforces(List<Slot> key) {
    return true;
  }

  /** An entry of an index has a limit, so what may be long is hashed. */
  @Override
  List<String> indexed(List<Slot> columns, boolean areKey) {
    if (areKey) {
      return columns.stream().map(Slot::sql).toList();
    }
    return columns.stream()
        .filter(column -> isHashed(column) || isShort(column))
        .limit(INDEXED_COLUMNS)
        .map(column -> isHashed(column) ? "(" + hash(column.sql()) + ")" : column.sql())
        .toList();
  }

  @Override
  Match match(Slot column, boolean isKey) {
    String value = "CAST(? AS " + column.stored().typeName() + ")";
    String equal = column.sql() + " = " + value;
    if (isKey || (isShort(column) && column.type().hasOneForm())) {
      return new Match(equal, 1);
    }
    // Unlike a cast, this keeps the blanks of a padded text.
    String same = "concat(%s) COLLATE \"C\" = concat(%s)".formatted(column.sql(), value);
    if (isHashed(column)) {
      return new Match(hash(column.sql()) + " = " + hash(value) + " AND " + same, 2);
    }
    return isShort(column) ? new Match(equal + " AND " + same, 2) : new Match(same, 1);
  }

  @Override
  Match matchNull(Slot column, boolean isKey) {
    return new Match(
        (!isKey && isHashed(column) ? hash(column.sql()) : column.sql()) + " IS NULL", 0);
  }

  @Override
  String deleteSome(Table table, String condition) {
    return "DELETE FROM %s WHERE ctid = ANY (ARRAY(SELECT ctid FROM %1$s WHERE %s LIMIT ?))"
        .formatted(table.sql(), condition);
  }

  @Override
  RowWriter writer(Table table, List<Slot> slots, List<Integer> key) {
    return new PostgresRows(table, slots, key);
  }

  private static String hash(String value) {
    return "hashtext(" + value + "::text)";
  }

  private static boolean isHashed(Slot column) {
    return column.stored().typeName().matches("text|bpchar|character[^\\[]*|jsonb?|bytea");
  }

  private static boolean isShort(Slot column) {
    return !isHashed(column) && !column.stored().typeName().endsWith("]");
  }
}
