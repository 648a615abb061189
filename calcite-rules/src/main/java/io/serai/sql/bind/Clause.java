package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;

/** The place of an expression, which decides what it may hold. */
enum Clause {
  /** A select list, HAVING or ORDER BY: the only places for aggregates. */
  RESULT("SELECT"),
  AGGREGATE_ARGUMENT("the argument of an aggregate function"),
  FILTER("FILTER"),
  FUNCTION("functions in FROM"),
  WHERE("WHERE"),
  JOIN("JOIN conditions"),
  GROUP_BY("GROUP BY"),
  /** That of VALUES or a UNION. */
  ORDER_BY("this ORDER BY"),
  VALUES("VALUES"),
  UPDATE("UPDATE"),
  LIMIT("LIMIT"),
  OFFSET("OFFSET"),
  /** That of EXECUTE or SUBSCRIBE. */
  ARGUMENT("a statement's argument"),
  DEFAULT("DEFAULT expressions"),
  GENERATED("column generation expressions");

  private final String description;

  Clause(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  void checkAggregate(int position) {
    if (this != RESULT) {
      throw SqlState.GROUPING_ERROR
          .error(
              this == AGGREGATE_ARGUMENT
                  ? "aggregate function calls cannot be nested"
                  : "aggregate functions are not allowed in " + description)
          .at(position);
    }
  }

  void checkSubquery(int position) {
    if (this == LIMIT
        || this == OFFSET
        || this == ARGUMENT
        || this == DEFAULT
        || this == GENERATED) {
      throw SeraiException.unsupported("a subquery in " + description).at(position);
    }
  }

  void checkColumn(int position) {
    if (this == DEFAULT) {
      throw SeraiException.unsupported("a column reference in " + description).at(position);
    }
  }
}
