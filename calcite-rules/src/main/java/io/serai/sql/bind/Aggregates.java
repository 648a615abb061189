package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.bind.AggregateSignatures.Resolved;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Expression.CallClauses;
import io.serai.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Calls of aggregate functions: what DISTINCT, ORDER BY, WITHIN GROUP and FILTER do to them. */
final class Aggregates {
  private static final Set<String> UNSUPPORTED =
      Set.of(
          "cume_dist",
          "dense_rank",
          "percent_rank",
          "rank",
          "range_agg",
          "range_intersect_agg",
          "xmlagg");

  private Aggregates() {}

  static boolean isAggregate(String name) {
    return AggregateSignatures.has(name) || UNSUPPORTED.contains(name);
  }

  static Expr bind(ExpressionBinder binder, Expression.Call call) {
    List<Expression> parts = new ArrayList<>(call.arguments());
    call.clauses().orderBy().forEach(key -> parts.add(key.value()));
    if (call.clauses().filter() != null) {
      parts.add(call.clauses().filter());
    }
    Expr outer = Subqueries.outerAggregate(binder, call, parts);
    if (outer != null) {
      return outer;
    }
    long mark = binder.context().budget().spent();
    Placeholders.Aggregate aggregate = resolve(binder.in(Clause.AGGREGATE_ARGUMENT), call);
    binder.clause().checkAggregate(call.position());
    return binder.hide(aggregate, aggregate.type(), mark);
  }

  /** GROUPING is placed and checked as an aggregate is, but its arguments must be keys. */
  static Expr grouping(ExpressionBinder binder, Expression.Grouping call) {
    Expr outer = Subqueries.outerAggregate(binder, call, call.operands());
    if (outer != null) {
      return outer;
    }
    if (call.operands().size() >= Integer.SIZE) {
      throw SqlState.TOO_MANY_ARGUMENTS
          .error("GROUPING must have fewer than 32 arguments")
          .at(call.position());
    }
    long mark = binder.context().budget().spent();
    List<Expr> keys =
        binder.in(Clause.AGGREGATE_ARGUMENT).bind(call.operands()).stream()
            .map(binder.coercions()::typed)
            .toList();
    binder.clause().checkAggregate(call.position());
    return binder.hide(
        new Placeholders.Aggregate(Aggregation.GROUPING, keys, false, List.of(), Type.INTEGER),
        Type.INTEGER,
        mark);
  }

  /**
   * The call without any OVER.
   *
   * @param binder for the clause that its arguments are in
   */
  static Placeholders.Aggregate resolve(ExpressionBinder binder, Expression.Call call) {
    CallClauses clauses = call.clauses();
    if (UNSUPPORTED.contains(call.name().name())) {
      throw SeraiException.unsupported("the aggregate function " + call.name()).at(call.position());
    }
    List<Operand> operands = binder.bind(call.arguments());
    List<Operand> keys =
        binder.bind(clauses.orderBy().stream().map(Query.SortItem::value).toList());
    if (clauses.withinGroup()) {
      operands.addAll(keys);
    }
    Resolved resolved = AggregateSignatures.resolve(binder.coercions(), call, operands);
    checkForm(call, resolved.function());
    List<Expr> arguments = new ArrayList<>(resolved.arguments());
    List<SortKey> order =
        clauses.withinGroup()
            ? withinGroup(clauses, arguments.get(0), keys.get(0))
            : orderBy(
                binder, call, resolved.inputs(), asInputs(keys, operands, resolved), arguments);
    if (!clauses.withinGroup() && !resolved.isOrdered()) {
      arguments = new ArrayList<>(resolved.arguments());
      order = List.of();
    }
    if (clauses.filter() != null) {
      Expr filter = binder.in(Clause.FILTER).condition(clauses.filter(), "FILTER");
      filter(arguments, filter, clauses.withinGroup());
    }
    return new Placeholders.Aggregate(
        resolved.function(), List.copyOf(arguments), clauses.distinct(), order, resolved.type());
  }

  private static void checkForm(Expression.Call call, Aggregation function) {
    CallClauses clauses = call.clauses();
    boolean isOrderedSet =
        function == Aggregation.MODE
            || function == Aggregation.PERCENTILE_CONT
            || function == Aggregation.PERCENTILE_DISC;
    String problem = null;
    if (isOrderedSet && !clauses.withinGroup()) {
      problem = "WITHIN GROUP is required for ordered-set aggregate " + call.name();
    } else if (!isOrderedSet && clauses.withinGroup()) {
      problem = call.name() + " is not an ordered-set aggregate, so it cannot have WITHIN GROUP";
    } else if (!isOrderedSet && call.arguments().isEmpty() && !clauses.star()) {
      problem = "count(*) must be used to call a parameterless aggregate function";
    }
    if (problem != null) {
      throw SqlState.WRONG_OBJECT_TYPE.error(problem).at(call.position());
    }
  }

  /** A sort key that repeats an argument is cast as that argument is. */
  private static List<Operand> asInputs(List<Operand> keys, List<Operand> operands, Resolved call) {
    List<Operand> matched = new ArrayList<>(keys);
    for (int i = 0; i < operands.size(); i++) {
      Expr input = call.inputs().get(i);
      if (operands.get(i) instanceof Operand.Typed written) {
        matched.replaceAll(
            key ->
                key instanceof Operand.Typed typed && typed.expr().equals(written.expr())
                    ? new Operand.Typed(input, key.position())
                    : key);
      }
    }
    return matched;
  }

  private static List<SortKey> withinGroup(CallClauses clauses, Expr value, Operand key) {
    Coercions.requireComparable(value.type(), "ordering", key.position());
    return List.of(new SortKey(0, clauses.orderBy().get(0).descending(), false));
  }

  /**
   * The keys of ORDER BY and then the inputs themselves, so that the order depends on nothing but
   * the group's contents. What the arguments lack of them is added.
   */
  private static List<SortKey> orderBy(
      ExpressionBinder binder,
      Expression.Call call,
      List<Expr> inputs,
      List<Operand> keys,
      List<Expr> arguments) {
    boolean distinct = call.clauses().distinct();
    List<SortKey> order = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      Expr key = binder.coercions().typed(keys.get(i));
      Coercions.requireComparable(key.type(), "ordering", keys.get(i).position());
      if (distinct && !inputs.contains(key)) {
        throw SqlState.INVALID_COLUMN_REFERENCE
            .error(
                "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list")
            .at(keys.get(i).position());
      }
      Query.SortItem item = call.clauses().orderBy().get(i);
      addKey(order, new SortKey(indexOf(key, arguments), item.descending(), item.nullsFirst()));
    }
    for (int i = 0; i < inputs.size(); i++) {
      Expr input = inputs.get(i);
      if (distinct) {
        Coercions.requireComparable(input.type(), "equality", call.arguments().get(i).start());
      }
      if (input.type().hasOrder()) {
        addKey(order, new SortKey(indexOf(input, arguments), false, false));
      }
    }
    return List.copyOf(order);
  }

  private static void addKey(List<SortKey> order, SortKey key) {
    if (order.stream().noneMatch(earlier -> earlier.position() == key.position())) {
      order.add(key);
    }
  }

  private static int indexOf(Expr value, List<Expr> arguments) {
    if (!arguments.contains(value)) {
      arguments.add(value);
    }
    return arguments.indexOf(value);
  }

  /**
   * A row that is left out gets NULL for its first argument, and for any other that is computed and
   * so might fail. A percentile's fraction belongs to the whole group.
   */
  private static void filter(List<Expr> arguments, Expr filter, boolean isOrderedSet) {
    if (arguments.isEmpty()) {
      arguments.add(new Expr.Literal(Value.TRUE));
    }
    for (int i = 0; i < (isOrderedSet ? 1 : arguments.size()); i++) {
      if (i == 0 || !(arguments.get(i) instanceof Expr.Constant)) {
        arguments.set(i, AggregateSignatures.when(filter, arguments.get(i)));
      }
    }
  }
}
