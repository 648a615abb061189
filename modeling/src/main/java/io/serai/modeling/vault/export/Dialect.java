package io.serai.modeling.vault.export;

import io.serai.core.type.Type;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.Set;

/** How one database spells the tables of a vault. */
interface Dialect {
  /** The database and its least release. */
  String title();

  /** The most columns in a table. */
  int maxColumns();

  /** The name as that database can have it, without quotes. */
  String admit(String name);

  /** Equal for names that it cannot tell apart. */
  default String identity(String admitted) {
    return admitted;
  }

  /** The identities that no column may have, even in quotes. */
  default Set<String> systemColumns() {
    return Set.of();
  }

  /** With quotes always, so that no reserved word of any release matters. */
  default String quote(String admitted) {
    return Quoting.always(admitted);
  }

  String hashType(int digits);

  /** A key's column must have a type that can be indexed. */
  String declare(Type type, boolean isKey);

  /** The statements that come before the tables of a schema. */
  default List<String> before(String schema) {
    return List.of();
  }

  default String createTable() {
    return "CREATE TABLE";
  }

  default String references() {
    return "REFERENCES";
  }

  /** What follows the parenthesis that closes a table's columns. */
  default String placement(OutsideTable table) {
    return "";
  }

  /** The statements that follow a table. */
  default List<String> after(OutsideTable table) {
    return List.of();
  }
}
