package io.serai.acceptance.differential;

import java.util.List;

/** Types that compare with each other, with few values so that rows often match and repeat. */
enum Family {
  INTEGER("int", "0", "1", "2", "3", "4", "-1"),
  NUMERIC("numeric", "0.0", "1", "1.0", "1.00", "1.5", "1.50", "2", "-2.25", "3.000"),
  FLOAT(
      "float8",
      "'0'::float8",
      "'-0'::float8",
      "1::float8",
      "1.5::float8",
      "-2.25::float8",
      "2::float8"),
  TEXT("text", "''", "'a'", "'a '", "'b'", "'ab'", "'é'", "'1'"),
  DATE("date", "date '2024-02-28'", "date '2024-02-29'", "date '2024-03-01'", "date '2023-12-31'"),
  BOOLEAN("boolean", "true", "false"),
  INTERVAL(
      "interval",
      "interval '1 mon'",
      "interval '30 days'",
      "interval '1 day'",
      "interval '24 hours'"),
  /** Each is years from the present, so that no filter on the time is near its boundary. */
  INSTANT(
      "timestamptz",
      "'2024-02-29 10:00+00'",
      "'2024-02-29 23:30+00'",
      "'2021-04-03 13:59:59.5+00'",
      "'2224-01-01 00:00+00'"),
  ARRAY("int[]", "'{}'", "'{1}'", "'{1,2}'", "'{2,1,2}'", "'{0,NULL,3}'"),
  JSON(
      "jsonb",
      "'{}'",
      "'{\"a\": 1}'",
      "'{\"a\": 2, \"b\": [1, \"a\"]}'",
      "'{\"b\": {\"a\": null}}'",
      "'[1, 2]'",
      "'\"a\"'");

  private final String type;
  private final List<String> literals;

  Family(String type, String... literals) {
    this.type = type;
    this.literals = List.of(literals);
  }

  List<String> literals() {
    return literals;
  }

  /** An expression of this family, as its plainest type. */
  String cast(String sql) {
    return (sql.matches("[\\w.]+|'[^']*'") ? sql : "(" + sql + ")") + "::" + type;
  }

  boolean isNumber() {
    return this == INTEGER || this == NUMERIC || this == FLOAT;
  }

  boolean hasMinAndMax() {
    return this != BOOLEAN && this != JSON;
  }
}
