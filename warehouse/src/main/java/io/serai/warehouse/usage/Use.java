package io.serai.warehouse.usage;

/**
 * One way in which a statement reads a relation or one of its columns.
 *
 * @param column its number, or {@link #RELATION}
 * @param role for a column, the clause that uses it
 */
public record Use(long relation, int column, String role) {
  /** Stands for the relation as such. */
  public static final int RELATION = 0;

  /** A statement reads it by name, or through a plain view. */
  public static final String QUERY = "query";

  /** The planner reads it in place of its tables. */
  public static final String ANSWER = "answer";

  public static final String SUBSCRIPTION = "subscription";

  static final String SELECT = "select";

  /** Whether it is the reading of a relation, or a filter, join, grouping or ordering. */
  boolean shapesQuery() {
    return column == RELATION ? role.equals(QUERY) : !role.equals(SELECT);
  }

  static Use of(long relation, String role) {
    return new Use(relation, RELATION, role);
  }
}
