package io.serai.sql.lineage;

/**
 * One way in which a result depends on a column.
 *
 * @param column its id, or {@link #ROWS}
 * @param direct whether the query reads the column itself, rather than something made from it
 */
public record Use(long relation, int column, Role role, boolean direct) {
  /** Stands for the relation's rows as such, which {@code count(*)} reads. */
  public static final int ROWS = 0;

  /** Once a value made from the column is taken for something. An earlier role stays. */
  Use takenFor(Role other) {
    return role == Role.VALUE && column != ROWS ? new Use(relation, column, other, direct) : this;
  }

  public Use asDirect() {
    return new Use(relation, column, role, true);
  }

  Use indirect() {
    return new Use(relation, column, role, false);
  }
}
