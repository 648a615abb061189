package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.WindowCall.Function;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Expression.CallClauses;
import io.serai.sql.syntax.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls with OVER: of window functions, and of aggregates. */
final class WindowCalls {
  private static final Map<String, Function> BY_NAME =
      Arrays.stream(Function.values())
          .filter(function -> function != Function.AGGREGATE)
          .collect(Collectors.toMap(it -> it.name().toLowerCase(Locale.ROOT), it -> it));

  /** A function and its arguments, without the window. */
  record Resolved(
      Function function, @Nullable Aggregation aggregate, List<Expr> arguments, Type type) {}

  private WindowCalls() {}

  /** Whether the call has OVER, or lacks the OVER that its function needs. */
  static boolean isWindowCall(Expression.Call call) {
    CallClauses clauses = call.clauses();
    return clauses.over() != null
        || (BY_NAME.containsKey(call.name().name()) && !clauses.withinGroup());
  }

  static Expr bind(ExpressionBinder binder, Expression.Call call) {
    long mark = binder.context().budget().spent();
    Resolved resolved = resolve(binder.in(Clause.WINDOW_ARGUMENT), call);
    Window over = call.clauses().over();
    if (over == null) {
      throw wrongKind("window function " + call.name() + " requires an OVER clause", call);
    }
    refuseClauses(call, resolved.aggregate() != null);
    binder.clause().checkWindow(call.position());
    Windows windows = binder.placeholders().windows();
    return binder.hide(windows.add(binder, resolved, over), resolved.type(), mark);
  }

  private static Resolved resolve(ExpressionBinder binder, Expression.Call call) {
    String name = call.name().name();
    Function function = BY_NAME.get(name);
    if (function != null && !call.clauses().withinGroup()) {
      return resolve(binder.coercions(), function, call, binder.bind(call.arguments()));
    }
    if (Aggregates.isAggregate(name)) {
      Placeholders.Aggregate it = Aggregates.resolve(binder, call);
      return new Resolved(Function.AGGREGATE, it.function(), it.arguments(), it.type());
    }
    binder.coercions().call(name, binder.bind(call.arguments()), call.position());
    throw wrongKind(
        "OVER specified, but " + name + " is not a window function nor an aggregate function",
        call);
  }

  private static Resolved resolve(
      Coercions coercions, Function function, Expression.Call call, List<Operand> operands) {
    int count = operands.size();
    boolean fits =
        switch (function) {
          case NTILE -> count == 1 && isInteger(operands.get(0));
          case LAG, LEAD ->
              count == 1 || ((count == 2 || count == 3) && isInteger(operands.get(1)));
          case FIRST_VALUE, LAST_VALUE -> count == 1;
          case NTH_VALUE -> count == 2 && isInteger(operands.get(1));
          default -> count == 0;
        };
    if (!fits) {
      throw Calls.undefined(call, operands);
    }
    if (count == 0) {
      return new Resolved(function, null, List.of(), function.isRank() ? Type.BIGINT : Type.DOUBLE);
    }
    Type type = function == Function.NTILE ? Type.INTEGER : valueType(coercions, call, operands);
    List<Expr> arguments = new ArrayList<>();
    for (Operand operand : operands) {
      arguments.add(coercions.implicit(operand, arguments.size() == 1 ? Type.INTEGER : type));
    }
    if (function == Function.NTILE && !Constants.isConstant(arguments.get(0))) {
      throw SeraiException.unsupported("an argument of ntile that is not constant")
          .at(operands.get(0).position());
    }
    return new Resolved(function, null, arguments, type);
  }

  /** The type of the first argument, or the one that it shares with a default value. */
  private static Type valueType(Coercions coercions, Expression.Call call, List<Operand> operands) {
    if (operands.size() == 3) {
      try {
        List<Operand> values = List.of(operands.get(0), operands.get(2));
        return coercions.commonType("lag", values).withoutModifiers();
      } catch (SeraiException mismatch) {
        throw Calls.undefined(call, operands);
      }
    }
    Type type = operands.get(0).type();
    if (type == null) {
      throw SqlState.DATATYPE_MISMATCH
          .error("could not determine polymorphic type because input has type unknown")
          .hint("Cast the argument to a type.");
    }
    return type.withoutModifiers();
  }

  private static boolean isInteger(Operand operand) {
    Type type = operand.type();
    return type == null || Functions.cast(type, Type.INTEGER, Coercion.IMPLICIT) != null;
  }

  private static void refuseClauses(Expression.Call call, boolean isAggregate) {
    CallClauses clauses = call.clauses();
    String refused = null;
    if (clauses.withinGroup()) {
      refused = "OVER is not supported for ordered-set aggregate " + call.name();
    } else if (clauses.distinct()) {
      refused = "DISTINCT is not implemented for window functions";
    } else if (!clauses.orderBy().isEmpty()) {
      refused = "aggregate ORDER BY is not implemented for window functions";
    } else if (clauses.filter() != null && !isAggregate) {
      refused = "FILTER is not implemented for non-aggregate window functions";
    }
    if (refused != null) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(refused).at(call.position());
    }
  }

  private static SeraiException wrongKind(String message, Expression.Call call) {
    return SqlState.WRONG_OBJECT_TYPE.error(message).at(call.position());
  }
}
