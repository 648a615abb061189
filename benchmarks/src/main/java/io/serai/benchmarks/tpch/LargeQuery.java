package io.serai.benchmarks.tpch;

/** A query whose state is about as large as the TPC-H table that it reads. */
enum LargeQuery {
  SORT(
      "sort",
      "SELECT l_extendedprice, l_orderkey, l_linenumber, l_comment FROM lineitem ORDER BY 1, 2, 3"),
  JOIN(
      "join",
      "SELECT o_custkey, l_partkey FROM orders JOIN lineitem"
          + " ON o_orderkey = l_orderkey AND o_comment < l_comment"),
  AGGREGATE(
      "aggregate",
      "SELECT l_partkey, l_suppkey, count(*), sum(l_extendedprice), max(l_shipdate)"
          + " FROM lineitem GROUP BY 1, 2"),
  DISTINCT("DISTINCT", "SELECT DISTINCT o_comment FROM orders"),
  WINDOW(
      "window",
      "SELECT o_orderkey, sum(o_totalprice) OVER (PARTITION BY o_custkey ORDER BY o_orderdate)"
          + " FROM orders"),
  TOP_N(
      "top-N",
      "SELECT DISTINCT ON (l_orderkey) l_orderkey, l_linenumber FROM lineitem"
          + " ORDER BY l_orderkey, l_extendedprice, l_linenumber"),
  RECURSION(
      "recursion",
      "WITH RECURSIVE up (k) AS (SELECT o_orderkey FROM orders"
          + " UNION SELECT k >> 1 FROM up) SELECT k FROM up");

  final String title;
  final String sql;

  LargeQuery(String title, String sql) {
    this.title = title;
    this.sql = sql;
  }

  /** An empty digest for its result. */
  Digest digest() {
    return new Digest(this == SORT || this == TOP_N);
  }
}
