package io.serai.warehouse.advice;

import io.serai.catalog.repository.Ledger;
import io.serai.core.type.Type;

/**
 * A materialized view that would answer recorded queries.
 *
 * @param table the largest that it reads
 * @param patterns how many patterns of queries it would answer, and {@code hits} how many runs
 */
record AggregateCandidate(
    int rank,
    String name,
    String table,
    int patterns,
    long hits,
    double savedMillis,
    long rows,
    String statement) {
  static final Ledger<AggregateCandidate> LEDGER =
      Ledger.<AggregateCandidate>named(-57, "aggregate_candidate")
          .required("rank", Type.INTEGER, AggregateCandidate::rank)
          .required("view_name", Type.TEXT, AggregateCandidate::name)
          .required("table_name", Type.TEXT, AggregateCandidate::table)
          .required("patterns", Type.INTEGER, AggregateCandidate::patterns)
          .required("hits", Type.BIGINT, AggregateCandidate::hits)
          .required("saved_ms", Type.DOUBLE, AggregateCandidate::savedMillis)
          .required("estimated_rows", Type.BIGINT, AggregateCandidate::rows)
          .required("statement", Type.TEXT, AggregateCandidate::statement);
}
