package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Expression.CallClauses;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls of count, sum, avg, min and max. */
final class Aggregates {
  private static final Map<String, Aggregation> BY_NAME =
      Arrays.stream(Aggregation.values())
          .collect(Collectors.toMap(it -> it.name().toLowerCase(Locale.ROOT), it -> it));

  private static final Set<String> UNSUPPORTED =
      Set.of(
          """
          array_agg bit_and bit_or bit_xor bool_and bool_or corr covar_pop covar_samp cume_dist
          dense_rank every json_agg json_object_agg jsonb_agg jsonb_object_agg mode percent_rank
          percentile_cont percentile_disc range_agg range_intersect_agg rank regr_avgx regr_avgy
          regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy stddev stddev_pop
          stddev_samp string_agg var_pop var_samp variance xmlagg"""
              .split("\\s+", -1));

  private Aggregates() {}

  /** Null if the name is not an aggregate's. */
  static @Nullable Aggregation named(String name, int position) {
    if (UNSUPPORTED.contains(name)) {
      throw SeraiException.unsupported("the aggregate function " + name)
          .hint("The aggregates are count, sum, avg, min and max.")
          .at(position);
    }
    return BY_NAME.get(name);
  }

  static Expr bind(ExpressionBinder binder, Aggregation function, Expression.Call call) {
    long mark = binder.context().budget().spent();
    CallClauses clauses = call.clauses();
    ExpressionBinder inner = binder.in(Clause.AGGREGATE_ARGUMENT);
    Expr argument = argument(inner, function, call);
    // The order of their input makes no difference to these functions.
    clauses.orderBy().forEach(key -> inner.coercions().typed(inner.bind(key.value())));
    if (clauses.filter() != null) {
      argument = filtered(argument, binder.in(Clause.FILTER).condition(clauses.filter(), "FILTER"));
    }
    binder.clause().checkAggregate(call.position());
    Type type =
        argument == null ? Type.BIGINT : Objects.requireNonNull(function.resultOf(argument.type()));
    return binder.hide(
        new Placeholders.Aggregate(function, argument, clauses.distinct(), type), type, mark);
  }

  /** Null for {@code count(*)}. */
  private static @Nullable Expr argument(
      ExpressionBinder binder, Aggregation function, Expression.Call call) {
    List<Operand> operands = binder.bind(call.arguments());
    if (call.clauses().withinGroup()) {
      throw Calls.undefined(call, operands);
    }
    if (function == Aggregation.COUNT && operands.isEmpty()) {
      if (call.clauses().star()) {
        return null;
      }
      throw SqlState.WRONG_OBJECT_TYPE
          .error("count(*) must be used to call a parameterless aggregate function")
          .at(call.position());
    }
    if (operands.size() != 1) {
      throw Calls.undefined(call, operands);
    }
    Operand operand = operands.get(0);
    Type given = operand.type();
    if (given == null && function.resultOf(Type.TEXT) == null) {
      throw SqlState.AMBIGUOUS_FUNCTION
          .error("function " + call.name() + "(unknown) is not unique")
          .hint("Cast the argument to a type.")
          .at(call.position());
    }
    Type type = given == null || given.kind() == Kind.VARCHAR ? Type.TEXT : given;
    if (function.resultOf(type) == null) {
      throw Calls.undefined(call, operands);
    }
    if (call.clauses().distinct()) {
      Coercions.requireComparable(type, "equality", operand.position());
    }
    return binder.coercions().implicit(operand, type);
  }

  /**
   * All five pass over NULL, and CASE keeps the argument from failing on a row that is left out.
   */
  private static Expr filtered(@Nullable Expr argument, Expr filter) {
    Expr value = argument == null ? new Expr.Literal(Value.TRUE) : argument;
    Expr none = new Expr.Literal(Value.nullOf(value.type()));
    return new Expr.Special(Expr.Form.CASE, List.of(filter, value, none), value.type());
  }
}
