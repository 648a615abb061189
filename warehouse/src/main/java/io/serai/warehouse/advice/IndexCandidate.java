package io.serai.warehouse.advice;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Relation;
import io.serai.catalog.repository.Ledger;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Quoting;
import java.util.Collections;
import java.util.List;

/** An index that recorded statements would use, with their number and their time. */
record IndexCandidate(Relation table, List<String> columns, long hits, double millis) {
  static final Ledger<IndexCandidate> LEDGER =
      Ledger.<IndexCandidate>named(-56, "index_candidate")
          .required("table_name", Type.TEXT, it -> it.table.qualifiedName())
          .required("columns", Type.TEXT, IndexCandidate::columnList)
          .required("hits", Type.BIGINT, IndexCandidate::hits)
          .required("elapsed_ms", Type.DOUBLE, IndexCandidate::millis)
          .required("statement", Type.TEXT, IndexCandidate::statement)
          .keyedBy("statement");

  /** Whether this index serves all that the other does. */
  boolean covers(IndexCandidate other) {
    return table.id() == other.table.id()
        && Collections.indexOfSubList(columns, other.columns) == 0;
  }

  IndexCandidate plus(IndexCandidate covered) {
    return new IndexCandidate(table, columns, hits + covered.hits, millis + covered.millis);
  }

  private String columnList() {
    return columns.stream().map(Quoting::name).collect(joining(", "));
  }

  private String statement() {
    return "CREATE INDEX ON %s (%s)"
        .formatted(Quoting.name(table.schema(), table.name()), columnList());
  }
}
