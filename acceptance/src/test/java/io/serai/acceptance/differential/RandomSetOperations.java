package io.serai.acceptance.differential;

/** UNION, INTERSECT and EXCEPT, with and without ALL. */
final class RandomSetOperations {
  private RandomSetOperations() {}

  static Relation make(RandomQueries queries, Request request) {
    Dice dice = queries.dice();
    String operator = dice.pick("UNION", "UNION", "EXCEPT", "INTERSECT");
    Relation left = queries.query(request.nested().of(request.families()));
    String right = queries.query(request.nested().of(left.families())).sql();
    if (operator.equals("INTERSECT") && left.columns().size() > 1) {
      // Two random queries of several columns would seldom meet.
      right = "(%s) UNION ALL (%s)".formatted(right, someRowsOf(queries, left, request));
    }
    return new Relation(
        "(%s) %s%s (%s)".formatted(left.sql(), operator, dice.pick(" ALL", ""), right),
        left.columns(),
        Math.min(request.tables(), 2));
  }

  private static String someRowsOf(RandomQueries queries, Relation query, Request request) {
    Relation from = query.as(queries.alias());
    String condition = queries.over(from.columns(), request).condition(0);
    return "SELECT * FROM " + from.sql() + " WHERE " + condition;
  }
}
