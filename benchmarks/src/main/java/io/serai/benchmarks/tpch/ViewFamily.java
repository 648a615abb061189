package io.serai.benchmarks.tpch;

import io.serai.benchmarks.streams.View;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** Views as a team might have them: over the same tables, and no two alike. */
enum ViewFamily {
  /** Each covers one nation and one year. */
  REGIONAL {
    @Override
    String sql(int view) {
      return report(
          view,
          "c_nationkey = %d AND o_orderdate >= DATE '%2$d-01-01' AND o_orderdate <= DATE '%2$d-12-31'"
              .formatted(view % 25, 1992 + view / 25 % 7));
    }
  },

  /** Each covers about half of the rows, so each has that many to add up. */
  BROAD {
    @Override
    String sql(int view) {
      return report(
          view,
          "c_nationkey <> %d AND l_quantity > %d AND o_orderdate >= DATE '1992-01-01' + %d"
              .formatted(view % 25, 10 + view % 17, 3 * view));
    }
  },

  /** No join: each covers one month of the line items. */
  MONTHLY {
    @Override
    String sql(int view) {
      LocalDate month = LocalDate.of(1992, 1, 1).plusMonths((view + 36) % 83);
      return """
          SELECT %s, %s FROM lineitem
          WHERE l_shipdate >= DATE '%s' AND l_shipdate < DATE '%s' GROUP BY 1"""
          .formatted(
              pick(view, "l_shipmode", "l_returnflag", "l_linenumber", "l_shipinstruct"),
              measures(view),
              month,
              month.plusMonths(1));
    }
  },

  /** The filter is part of an outer join, so each has counts of matches that are its own. */
  OUTER {
    @Override
    String sql(int view) {
      return """
          SELECT %s, count(*) AS n, sum(o_totalprice) AS total FROM customer
          LEFT JOIN orders ON o_custkey = c_custkey AND o_totalprice > %d GROUP BY 1"""
          .formatted(pick(view, "c_nationkey", "c_mktsegment"), 100_000 + 500 * view);
    }
  };

  abstract String sql(int view);

  List<View> views(int count) {
    return IntStream.range(0, count).mapToObj(i -> new View("v" + i, sql(i))).toList();
  }

  private static String report(int view, String filter) {
    return """
        SELECT %s, %s FROM customer JOIN orders ON o_custkey = c_custkey
        JOIN lineitem ON l_orderkey = o_orderkey WHERE %s GROUP BY 1"""
        .formatted(
            pick(view, "c_mktsegment", "l_shipmode", "o_orderstatus", "l_returnflag"),
            measures(view),
            filter);
  }

  private static String measures(int view) {
    return pick(
        view,
        "sum(l_extendedprice * (1 - l_discount)) AS revenue",
        "count(*) AS n, sum(l_quantity) AS quantity",
        "sum(l_extendedprice) AS gross, max(l_discount) AS discount");
  }

  private static String pick(int view, String... choices) {
    return choices[view % choices.length];
  }
}
