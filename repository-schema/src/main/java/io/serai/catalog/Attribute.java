package io.serai.catalog;

import io.serai.core.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column of a relation.
 *
 * @param id unique within the relation, and unchanged by a rename
 * @param defaultSql the expression of a local table's DEFAULT
 * @param generatedBy SQL over the relation's other columns, if this one is not stored
 */
public record Attribute(
    int id,
    String name,
    Type type,
    boolean notNull,
    @Nullable String defaultSql,
    @Nullable String generatedBy) {

  /** A stored column that takes NULL and has no default. */
  public static Attribute of(int id, String name, Type type) {
    return new Attribute(id, name, type, false, null, null);
  }

  public boolean isStored() {
    return generatedBy == null;
  }

  public Attribute withName(String newName) {
    return new Attribute(id, newName, type, notNull, defaultSql, generatedBy);
  }
}
