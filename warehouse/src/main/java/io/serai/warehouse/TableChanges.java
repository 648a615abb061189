package io.serai.warehouse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Changes to one local table, which {@link Warehouse#write} applies in order as one transaction. A
 * row maps column names to Java values, or to PostgreSQL's text for them.
 */
public final class TableChanges {
  private final List<Change> changes = new ArrayList<>();

  /** What to do with a row. */
  public enum Operation {
    /** Adds it. A column that is left out takes its default. */
    INSERT,
    /** Adds it in place of any row with its key. The table must have a key. */
    UPSERT,
    /** Removes the row with its key or, in a table with no key, one row equal to it, if any. */
    DELETE
  }

  /** One operation on one row. */
  public record Change(Operation operation, Map<String, ?> row) {}

  public TableChanges insert(Map<String, ?> row) {
    return add(Operation.INSERT, row);
  }

  public TableChanges upsert(Map<String, ?> row) {
    return add(Operation.UPSERT, row);
  }

  public TableChanges delete(Map<String, ?> row) {
    return add(Operation.DELETE, row);
  }

  public TableChanges add(Operation operation, Map<String, ?> row) {
    changes.add(new Change(operation, row));
    return this;
  }

  public List<Change> list() {
    return Collections.unmodifiableList(changes);
  }
}
