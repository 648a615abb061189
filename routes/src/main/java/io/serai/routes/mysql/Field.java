package io.serai.routes.mysql;

import io.serai.routes.mysql.column.Definition;
import org.jspecify.annotations.Nullable;

/**
 * A column at the source.
 *
 * @param id what identifies it in its table through renames
 * @param excluded whether its values are dropped on arrival
 */
record Field(
    int id, String name, Definition definition, boolean excluded, @Nullable String comment) {
  /** The server ignores the letter case of a column's name. */
  boolean answersTo(String other) {
    return name.equalsIgnoreCase(other);
  }
}
