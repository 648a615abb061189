package io.serai.sql.bind;

import static java.util.Map.entry;

import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Moments;
import io.serai.sql.plan.Expr;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The functions of the clock and the session. They are constants for one run of a statement; in a
 * materialized view the clock moves.
 */
final class SessionFunctions {
  /** What the time at which the transaction began is cast to. */
  private static final Map<String, Type> CLOCKS =
      Map.of(
          "now", Type.TIMESTAMPTZ,
          "transaction_timestamp", Type.TIMESTAMPTZ,
          "current_timestamp", Type.TIMESTAMPTZ,
          "localtimestamp", Type.TIMESTAMP,
          "localtime", Type.TIME,
          "current_date", Type.DATE);

  private static final Set<String> WITH_PRECISION =
      Set.of("current_timestamp", "localtimestamp", "localtime");

  private static final Map<String, Fact> FACTS =
      Map.ofEntries(
          entry("current_user", (context, session) -> session.user()),
          entry("current_role", (context, session) -> session.user()),
          entry("session_user", (context, session) -> session.user()),
          entry("user", (context, session) -> session.user()),
          entry("current_database", (context, session) -> BindSettings.DATABASE),
          entry("current_catalog", (context, session) -> BindSettings.DATABASE),
          entry("current_schema", (context, session) -> context.searchPath().currentSchema()),
          entry(
              "version",
              (context, session) -> "PostgreSQL " + session.settings().apply("server_version")));

  private interface Fact {
    @Nullable String of(Context context, BindSettings session);
  }

  private SessionFunctions() {}

  /** Null if this is no such function. */
  static @Nullable Expr call(Context context, String name, List<Operand> arguments, int position) {
    Type clock = CLOCKS.get(name);
    if (clock != null && arguments.size() <= (WITH_PRECISION.contains(name) ? 1 : 0)) {
      Value digits = arguments.isEmpty() ? null : constant(context, arguments.get(0), Type.INTEGER);
      Type type =
          digits == null ? clock : TypeNames.withFraction(clock.kind(), (int) digits.word());
      return clock(context, name, type, position);
    }
    Fact fact = FACTS.get(name);
    if (fact != null && arguments.isEmpty()) {
      return text(fact.of(context, context.session(name, position)));
    }
    if (name.equals("current_time")) {
      throw SeraiException.unsupported(name).hint("Use localtime.").at(position);
    }
    return name.equals("age") && arguments.size() == 1
        ? age(context, arguments.get(0), position)
        : null;
  }

  static Value now(BindSettings session) {
    return JavaValues.fromJava(session.now());
  }

  private static Expr clock(Context context, String name, Type type, int position) {
    Operand now =
        context.lifetime() == Lifetime.MAINTAINED
                || (context.lifetime() == Lifetime.STORED && context.isOutline())
            ? new Operand.Typed(Moments.NOW, position)
            : Literals.constant(now(context.session(name, position)), position);
    return Constants.fold(context.coercions().explicit(now, type, position));
  }

  /** The time from a moment to the start of today. */
  private static Expr age(Context context, Operand moment, int position) {
    Type given = moment.type();
    Type type = given != null && given.kind() == Kind.TIMESTAMP ? Type.TIMESTAMP : Type.TIMESTAMPTZ;
    Operand today = new Operand.Typed(clock(context, "age", Type.DATE, position), position);
    Operand midnight = new Operand.Typed(context.coercions().implicit(today, type), position);
    return context.coercions().call("age", List.of(midnight, moment), position);
  }

  private static Value constant(Context context, Operand operand, Type type) {
    Expr value = context.coercions().implicit(operand, type);
    if (!Constants.isConstant(value)) {
      throw SeraiException.unsupported("an argument of this function that is not a constant")
          .at(operand.position());
    }
    return Constants.evaluate(value);
  }

  private static Expr text(@Nullable String text) {
    return new Expr.Literal(JavaValues.fromJava(text, Type.TEXT, ZoneOffset.UTC));
  }
}
