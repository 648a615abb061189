package io.serai.catalog;

import io.serai.core.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column of a relation.
 *
 * @param id names its stored values. A rename keeps it, and no later column of a table takes it.
 * @param number its identity through renames and retypes, as PostgreSQL's {@code attnum} is
 * @param defaultSql the expression of a local table's DEFAULT
 * @param generatedBy SQL over the relation's other columns, if this one is not stored
 */
public record Attribute(
    int id,
    int number,
    String name,
    Type type,
    boolean notNull,
    @Nullable String defaultSql,
    @Nullable String generatedBy) {
  /** Above any number, so that the ids of one column never meet another's. */
  private static final int IDS_APART = 10_000;

  /** A new column, whose number is its id. */
  public Attribute(
      int id,
      String name,
      Type type,
      boolean notNull,
      @Nullable String defaultSql,
      @Nullable String generatedBy) {
    this(id, id, name, type, notNull, defaultSql, generatedBy);
  }

  /** The number of a source table's column, from any id that it has had. */
  public static int numberOf(int id) {
    return id % IDS_APART;
  }

  /** A stored column that takes NULL and has no default. */
  public static Attribute of(int id, String name, Type type) {
    return new Attribute(id, name, type, false, null, null);
  }

  public boolean isStored() {
    return generatedBy == null;
  }

  public Attribute withNumber(int newNumber) {
    return new Attribute(id, newNumber, name, type, notNull, defaultSql, generatedBy);
  }

  public Attribute withName(String newName) {
    return new Attribute(id, number, newName, type, notNull, defaultSql, generatedBy);
  }

  public Attribute withType(Type heldAlike) {
    return new Attribute(id, number, name, heldAlike, notNull, defaultSql, generatedBy);
  }

  public Attribute withNotNull(boolean required) {
    return new Attribute(id, number, name, type, required, defaultSql, generatedBy);
  }

  public Attribute withDefault(@Nullable String sql) {
    return new Attribute(id, number, name, type, notNull, sql, generatedBy);
  }

  /** The id under which its values are stored anew, after a retype. */
  public int successorId() {
    return id + IDS_APART;
  }
}
