package io.serai.warehouse;

import io.serai.core.error.SqlState;
import java.time.Instant;

/** A route's entry among the repository's ETL processes. Relations are named as in SQL. */
public interface RouteLog extends AutoCloseable {
  /**
   * Something that a route reads or writes.
   *
   * @param name of a relation, or else an address that holds no secret
   */
  record End(boolean isRelation, String name) {}

  /** Counts rows that the route has just written to a table, or taken from a view. */
  void count(String relation, Instant start, long rows, SqlState outcome);

  /** Says that the route no longer runs. */
  @Override
  void close();
}
