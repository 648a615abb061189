package io.serai.acceptance.differential;

import java.util.List;

/** Types that compare with each other, with few values so that rows often match and repeat. */
enum Family {
  INTEGER("0", "1", "2", "3", "4", "-1"),
  NUMERIC("0.0", "1", "1.0", "1.00", "1.5", "1.50", "2", "-2.25", "3.000"),
  FLOAT("'0'::float8", "'-0'::float8", "1::float8", "1.5::float8", "-2.25::float8", "2::float8"),
  TEXT("''", "'a'", "'a '", "'b'", "'ab'", "'é'", "'1'"),
  DATE("date '2024-02-28'", "date '2024-02-29'", "date '2024-03-01'", "date '2023-12-31'"),
  BOOLEAN("true", "false"),
  INTERVAL("interval '1 mon'", "interval '30 days'", "interval '1 day'", "interval '24 hours'");

  private final List<String> literals;

  Family(String... literals) {
    this.literals = List.of(literals);
  }

  List<String> literals() {
    return literals;
  }

  boolean isNumber() {
    return this == INTEGER || this == NUMERIC || this == FLOAT;
  }
}
