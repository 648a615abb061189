package io.serai.acceptance.ssb;

import java.util.Locale;

/** The tables of the Star Schema Benchmark, each after those that it refers to. */
public enum SsbTable {
  DATE(
      """
      d_datekey int NOT NULL, d_date text NOT NULL, d_dayofweek text NOT NULL,
      d_month text NOT NULL, d_year int NOT NULL, d_yearmonthnum int NOT NULL,
      d_yearmonth text NOT NULL, d_daynuminweek int NOT NULL, d_daynuminmonth int NOT NULL,
      d_daynuminyear int NOT NULL, d_monthnuminyear int NOT NULL, d_weeknuminyear int NOT NULL,
      d_sellingseason text NOT NULL, d_lastdayinweekfl int NOT NULL,
      d_lastdayinmonthfl int NOT NULL, d_holidayfl int NOT NULL, d_weekdayfl int NOT NULL""",
      "PRIMARY KEY (d_datekey)"),
  CUSTOMER(
      """
      c_custkey int NOT NULL, c_name text NOT NULL, c_address text NOT NULL, c_city text NOT NULL,
      c_nation text NOT NULL, c_region text NOT NULL, c_phone text NOT NULL,
      c_mktsegment text NOT NULL""",
      "PRIMARY KEY (c_custkey)"),
  SUPPLIER(
      """
      s_suppkey int NOT NULL, s_name text NOT NULL, s_address text NOT NULL, s_city text NOT NULL,
      s_nation text NOT NULL, s_region text NOT NULL, s_phone text NOT NULL""",
      "PRIMARY KEY (s_suppkey)"),
  PART(
      """
      p_partkey int NOT NULL, p_name text NOT NULL, p_mfgr text NOT NULL, p_category text NOT NULL,
      p_brand1 text NOT NULL, p_color text NOT NULL, p_type text NOT NULL, p_size int NOT NULL,
      p_container text NOT NULL""",
      "PRIMARY KEY (p_partkey)"),
  LINEORDER(
      """
      lo_orderkey int NOT NULL, lo_linenumber int NOT NULL, lo_custkey int NOT NULL,
      lo_partkey int NOT NULL, lo_suppkey int NOT NULL, lo_orderdate int NOT NULL,
      lo_orderpriority text NOT NULL, lo_shippriority int NOT NULL, lo_quantity int NOT NULL,
      lo_extendedprice int NOT NULL, lo_ordertotalprice int NOT NULL, lo_discount int NOT NULL,
      lo_revenue int NOT NULL, lo_supplycost int NOT NULL, lo_tax int NOT NULL,
      lo_commitdate int NOT NULL, lo_shipmode text NOT NULL""",
      """
      PRIMARY KEY (lo_orderkey, lo_linenumber),
      FOREIGN KEY (lo_custkey) REFERENCES customer (c_custkey),
      FOREIGN KEY (lo_partkey) REFERENCES part (p_partkey),
      FOREIGN KEY (lo_suppkey) REFERENCES supplier (s_suppkey),
      FOREIGN KEY (lo_orderdate) REFERENCES date (d_datekey)""");

  private final String columns;
  private final String keys;

  SsbTable(String columns, String keys) {
    this.columns = columns;
    this.keys = keys;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** With its key and its foreign keys. */
  public String create() {
    return "CREATE TABLE " + sqlName() + " (" + columns + ", " + keys + ")";
  }

  public String createWithoutKeys() {
    return "CREATE TABLE " + sqlName() + " (" + columns + ")";
  }

  String copyFrom(String origin) {
    return "COPY " + sqlName() + " FROM " + origin + " (FORMAT csv, HEADER false)";
  }
}
