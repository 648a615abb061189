package io.serai.routes.jdbc;

import com.google.common.collect.Lists;
import io.serai.core.error.Problem;
import io.serai.core.type.Type;
import io.serai.routes.database.JdbcColumn;
import io.serai.routes.option.Choice;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table as the database describes it.
 *
 * @param name at the database
 * @param shown its name here
 * @param identity what it keeps through renames; empty if the database does not say
 * @param storage changes when its rows are written anew; empty if the database does not say
 * @param mirrored false for one that serves only as a change table
 * @param key its primary key's columns
 * @param denied why it cannot be read. Its types are then unknown, and given as text.
 */
record Shape(
    String name,
    String shown,
    String identity,
    String storage,
    boolean mirrored,
    List<Field> fields,
    List<String> key,
    List<Reference> references,
    @Nullable Problem denied,
    Comments comments) {
  /** Those of the table, and of its columns by their names. None is empty. */
  record Comments(@Nullable String table, Map<String, String> columns) {
    static final Comments NONE = new Comments(null, Map.of());
  }

  /**
   * A column.
   *
   * @param number what it keeps through renames; 0 if the database does not say
   * @param selfFilling whether adding it would have given the existing rows a value
   * @param excluded whether the option names it, in which case it is never asked for
   */
  record Field(
      String name,
      String shown,
      int number,
      JdbcColumn column,
      boolean notNull,
      boolean selfFilling,
      boolean excluded) {
    Type type() {
      return column.type();
    }

    boolean isCalled(Choice.Name given) {
      return given.matches(name) || given.matches(shown);
    }
  }

  /** A foreign key to a table of the same schema. */
  record Reference(String name, List<String> columns, String table, List<String> referenced) {}

  boolean isCalled(Choice.Name given) {
    return given.matches(name) || given.matches(shown);
  }

  /** All of it that bears on its rows. */
  Shape uncommented() {
    return new Shape(
        name, shown, identity, storage, mirrored, fields, key, references, denied, Comments.NONE);
  }

  Optional<Field> field(String fieldName) {
    return fields.stream().filter(field -> field.name().equals(fieldName)).findFirst();
  }

  List<String> fieldNames() {
    return Lists.transform(fields, Field::name);
  }
}
