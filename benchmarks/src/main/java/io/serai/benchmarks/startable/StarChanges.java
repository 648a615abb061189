package io.serai.benchmarks.startable;

import com.google.common.math.Quantiles;
import io.serai.warehouse.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Changes the star's tables, one transaction at a time, until the Startable can be read again. */
record StarChanges(Session session) {
  private static final int TRANSACTIONS = 9;

  /** They have about a thousand lines. */
  private static final int ORDERS = 250;

  private static final int MEMBERS = 10;

  /** Changed rows a second, in the median transaction of each kind. */
  Map<String, Double> rates() {
    Map<String, Double> rates = new LinkedHashMap<>();
    rates.put(
        "facts inserted, about 1,000 at once",
        rate(
            """
            INSERT INTO lineorder SELECT -lo_orderkey, lo_linenumber, lo_custkey, lo_partkey,
              lo_suppkey, lo_orderdate, lo_orderpriority, lo_shippriority, lo_quantity,
              lo_extendedprice, lo_ordertotalprice, lo_discount, lo_revenue, lo_supplycost, lo_tax,
              lo_commitdate, lo_shipmode FROM lineorder WHERE lo_orderkey""",
            ORDERS));
    rates.put(
        "facts updated",
        rate("UPDATE lineorder SET lo_revenue = lo_revenue + 1 WHERE lo_orderkey", ORDERS));
    rates.put("facts deleted", rate("DELETE FROM lineorder WHERE lo_orderkey", ORDERS));
    rates.put(
        "customers moved to another region, 10 at once",
        rate(
            """
            UPDATE customer SET c_region = CASE c_region WHEN 'ASIA' THEN 'AMERICA' ELSE 'ASIA' END
            WHERE c_custkey""",
            MEMBERS));
    rates.put(
        "parts renamed, 10 at once",
        rate("UPDATE part SET p_name = p_name || '!' WHERE p_partkey", MEMBERS));
    return rates;
  }

  /** Takes a statement that ends in a key, and gives it the next range of keys each time. */
  private double rate(String statement, int keys) {
    List<Double> rates = new ArrayList<>();
    for (int first = 1; rates.size() < TRANSACTIONS; first += keys) {
      long start = System.nanoTime();
      long rows =
          session.execute(statement + " BETWEEN $1 AND $2", first, first + keys - 1).count();
      session.execute("SELECT FROM wide LIMIT 1");
      rates.add(rows * 1e9 / (System.nanoTime() - start));
    }
    return Quantiles.median().compute(rates);
  }
}
