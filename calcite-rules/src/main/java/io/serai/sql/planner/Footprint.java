package io.serai.sql.planner;

import java.util.List;

/**
 * What a view's plan needs stored, and what it costs to keep, by estimate.
 *
 * @param tables the stored relations and kept tables that it reads, each once
 * @param rowCost the mean for one changed row of its inputs, in the unit of EXPLAIN MAINTENANCE
 */
public record Footprint(List<Table> tables, double rowCost) {
  /** What a table is to the view. */
  public enum Role {
    /** A whole table or materialized view. */
    COPY,
    /** What is kept of a table for a change of another, or for an operator. */
    AUXILIARY,
    /** The view's own rows or totals. */
    OWN_STATE
  }

  /**
   * One stored bag of rows.
   *
   * @param contents as in "totals (k, sum(x), count(*)) of public.t where x > 0"
   * @param reason a clause, as in "a change of public.s probes it by (k)"
   */
  public record Table(
      long id, Role role, String contents, String reason, double rows, double bytes) {}

  public double bytes() {
    return tables.stream().mapToDouble(Table::bytes).sum();
  }
}
