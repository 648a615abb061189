package io.serai.catalog;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a schema change would have lost. They never change, and stay until they are purged.
 *
 * @param origin the id of the table or view that held them
 */
public record ArchivedTable(long id, String name, List<Attribute> columns, long origin, Cause cause)
    implements Relation {
  public static final String SCHEMA = "archive";

  /** Why rows were archived. */
  public enum Reason {
    DROPPED_TABLE,
    DROPPED_COLUMN,
    RETYPED_COLUMN,
    SUSPENDED_VIEW,
    /** A table of a vault, as an earlier version of the model had it. It never expires. */
    VAULT_VERSION
  }

  /**
   * The change that sent the rows here.
   *
   * @param relation the qualified name that the table or view had then
   * @param source the id of the source that made the change, whose retention applies
   * @param change the id of its row in {@code repository.schema_change}
   */
  public record Cause(
      Reason reason, String relation, @Nullable Long source, long change, Instant time) {}

  public ArchivedTable {
    columns = List.copyOf(columns);
  }

  @Override
  public String schema() {
    return SCHEMA;
  }

  @Override
  public List<Integer> key() {
    return List.of();
  }

  @Override
  public String kind() {
    return "table";
  }

  @Override
  public ArchivedTable withName(String newSchema, String newName) {
    return new ArchivedTable(id, newName, columns, origin, cause);
  }
}
