package io.serai.acceptance.differential;

import java.util.List;
import java.util.stream.Collectors;

/** Queries in expressions, correlated if the request has outer columns. */
record RandomSubqueries(RandomQueries queries, Request request) {
  /** A query that has at most one row. */
  String scalar(Family family) {
    Dice dice = queries.dice();
    if (family == Family.ARRAY && dice.oneIn(2)) {
      return "ARRAY(SELECT c0::int FROM (%s) q ORDER BY 1)"
          .formatted(query(List.of(Family.INTEGER)));
    }
    if (dice.oneIn(3)) {
      return "(SELECT c0 FROM (%s) q ORDER BY 1%s LIMIT 1)"
          .formatted(query(List.of(family)), RandomLimits.direction(dice));
    }
    Relation from = RandomJoins.make(queries, request);
    RandomExpressions rows = queries.over(from.columns(), request);
    String where = request.outer().isEmpty() ? rows.condition(1) : rows.match(request.outer());
    String aggregate = RandomAggregates.over(queries, from.columns()).of(family);
    return "(SELECT %s FROM %s WHERE %s)".formatted(aggregate, from.sql(), where);
  }

  String condition(RandomExpressions operands) {
    Dice dice = queries.dice();
    if (dice.below(3) == 0) {
      return dice.pick("EXISTS (", "NOT EXISTS (") + query(List.of()) + ")";
    }
    List<Column> row = dice.several(1, dice.oneIn(3) ? 2 : 1, () -> operands.any(0));
    return "(%s)%s(%s)"
        .formatted(
            row.stream().map(Column::sql).collect(Collectors.joining(", ")),
            dice.oneIn(3)
                ? operands.operator() + dice.pick("ANY ", "ANY ", "ALL ")
                : dice.pick(" IN ", " NOT IN "),
            query(row.stream().map(it -> operands.comparable(it.family())).toList()));
  }

  private String query(List<Family> families) {
    return queries.query(request.of(families)).sql();
  }
}
