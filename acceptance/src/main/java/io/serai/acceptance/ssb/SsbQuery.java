package io.serai.acceptance.ssb;

import static io.serai.acceptance.ssb.SsbTable.CUSTOMER;
import static io.serai.acceptance.ssb.SsbTable.DATE;
import static io.serai.acceptance.ssb.SsbTable.PART;
import static io.serai.acceptance.ssb.SsbTable.SUPPLIER;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/** One of the 13 queries of the Star Schema Benchmark, in SQL that all three systems take. */
public record SsbQuery(
    String name, String select, List<SsbTable> dimensions, String filter, String tail) {
  private static final Map<SsbTable, String> JOINS =
      Map.of(
          DATE, "lo_orderdate = d_datekey",
          CUSTOMER, "lo_custkey = c_custkey",
          SUPPLIER, "lo_suppkey = s_suppkey",
          PART, "lo_partkey = p_partkey");
  private static final String YEARS = " AND d_year >= 1992 AND d_year <= 1997";
  private static final String CITIES =
      "(c_city = 'UNITED KI1' OR c_city = 'UNITED KI5')"
          + " AND (s_city = 'UNITED KI1' OR s_city = 'UNITED KI5')";
  private static final String AMERICA =
      "c_region = 'AMERICA' AND s_region = 'AMERICA' AND (p_mfgr = 'MFGR#1' OR p_mfgr = 'MFGR#2')";
  private static final String LAST_YEARS = " AND (d_year = 1997 OR d_year = 1998)";

  public static final List<SsbQuery> ALL =
      List.of(
          first("1.1", "d_year = 1993 AND lo_discount BETWEEN 1 AND 3 AND lo_quantity < 25"),
          first(
              "1.2",
              "d_yearmonthnum = 199401 AND lo_discount BETWEEN 4 AND 6"
                  + " AND lo_quantity BETWEEN 26 AND 35"),
          first(
              "1.3",
              "d_weeknuminyear = 6 AND d_year = 1994 AND lo_discount BETWEEN 5 AND 7"
                  + " AND lo_quantity BETWEEN 26 AND 35"),
          second("2.1", "p_category = 'MFGR#12' AND s_region = 'AMERICA'"),
          second("2.2", "p_brand1 BETWEEN 'MFGR#2221' AND 'MFGR#2228' AND s_region = 'ASIA'"),
          second("2.3", "p_brand1 = 'MFGR#2239' AND s_region = 'EUROPE'"),
          third("3.1", "c_nation, s_nation", "c_region = 'ASIA' AND s_region = 'ASIA'" + YEARS),
          third(
              "3.2",
              "c_city, s_city",
              "c_nation = 'UNITED STATES' AND s_nation = 'UNITED STATES'" + YEARS),
          third("3.3", "c_city, s_city", CITIES + YEARS),
          third("3.4", "c_city, s_city", CITIES + " AND d_yearmonth = 'Dec1997'"),
          fourth("4.1", "d_year, c_nation", AMERICA),
          fourth("4.2", "d_year, s_nation, p_category", AMERICA + LAST_YEARS),
          fourth(
              "4.3",
              "d_year, s_city, p_brand1",
              "c_region = 'AMERICA' AND s_nation = 'UNITED STATES' AND p_category = 'MFGR#14'"
                  + LAST_YEARS));

  /** The query on the star's own tables. */
  public String sql() {
    return text(
        dimensions.stream().map(SsbTable::sqlName).collect(joining(", ", "lineorder, ", "")),
        dimensions.stream().map(JOINS::get).collect(joining(" AND ")) + " AND " + filter);
  }

  /** The same query on one table that has all the columns. */
  public String sqlOn(String wideTable) {
    return text(wideTable, filter);
  }

  @Override
  public String toString() {
    return "Q" + name;
  }

  private String text(String from, String where) {
    return "SELECT " + select + " FROM " + from + " WHERE " + where + tail;
  }

  private static SsbQuery first(String name, String filter) {
    return new SsbQuery(
        name, "sum(lo_extendedprice * lo_discount) AS revenue", List.of(DATE), filter, "");
  }

  private static SsbQuery second(String name, String filter) {
    return new SsbQuery(
        name,
        "sum(lo_revenue) AS revenue, d_year, p_brand1",
        List.of(DATE, PART, SUPPLIER),
        filter,
        " GROUP BY d_year, p_brand1 ORDER BY d_year, p_brand1");
  }

  private static SsbQuery third(String name, String places, String filter) {
    return new SsbQuery(
        name,
        places + ", d_year, sum(lo_revenue) AS revenue",
        List.of(DATE, CUSTOMER, SUPPLIER),
        filter,
        " GROUP BY " + places + ", d_year ORDER BY d_year, revenue DESC");
  }

  private static SsbQuery fourth(String name, String groups, String filter) {
    return new SsbQuery(
        name,
        groups + ", sum(lo_revenue - lo_supplycost) AS profit",
        List.of(DATE, CUSTOMER, SUPPLIER, PART),
        filter,
        " GROUP BY " + groups + " ORDER BY " + groups);
  }
}
