package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The types that each of SQL's aggregates takes and gives, and the {@link Aggregation} it is. */
final class AggregateSignatures {
  private static final Map<String, Function<AggregateSignatures, Resolved>> BY_NAME =
      new HashMap<>();

  static {
    for (String name :
        List.of(
            "sum",
            "avg",
            "min",
            "max",
            "bool_and",
            "bool_or",
            "bit_and",
            "bit_or",
            "bit_xor",
            "var_pop",
            "var_samp",
            "stddev_pop",
            "stddev_samp")) {
      BY_NAME.put(name, it -> it.ofOneValue(named(name)));
    }
    for (String name :
        List.of(
            "corr",
            "covar_pop",
            "covar_samp",
            "regr_sxx",
            "regr_sxy",
            "regr_syy",
            "regr_slope",
            "regr_intercept",
            "regr_r2")) {
      BY_NAME.put(name, it -> it.ofPairs(named(name), 0, 1));
    }
    BY_NAME.put("count", AggregateSignatures::count);
    BY_NAME.put("every", it -> it.ofOneValue(Aggregation.BOOL_AND));
    BY_NAME.put("variance", it -> it.ofOneValue(Aggregation.VAR_SAMP));
    BY_NAME.put("stddev", it -> it.ofOneValue(Aggregation.STDDEV_SAMP));
    BY_NAME.put("regr_count", it -> it.ofPairs(Aggregation.COUNT, 0, 1));
    BY_NAME.put("regr_avgy", it -> it.ofPairs(Aggregation.AVG, 0, 1));
    BY_NAME.put("regr_avgx", it -> it.ofPairs(Aggregation.AVG, 1, 0));
    BY_NAME.put("string_agg", AggregateSignatures::strings);
    BY_NAME.put("array_agg", AggregateSignatures::array);
    BY_NAME.put("json_agg", it -> it.jsonArray(Type.JSON));
    BY_NAME.put("jsonb_agg", it -> it.jsonArray(Type.JSONB));
    BY_NAME.put("json_object_agg", it -> it.jsonObject(Type.JSON));
    BY_NAME.put("jsonb_object_agg", it -> it.jsonObject(Type.JSONB));
    BY_NAME.put("percentile_cont", it -> it.percentile(Aggregation.PERCENTILE_CONT));
    BY_NAME.put("percentile_disc", it -> it.percentile(Aggregation.PERCENTILE_DISC));
    BY_NAME.put("mode", AggregateSignatures::mode);
  }

  /**
   * A call before its clauses are applied.
   *
   * @param inputs the arguments as SQL has them, which DISTINCT compares
   * @param arguments what the function takes
   */
  record Resolved(Aggregation function, List<Expr> inputs, List<Expr> arguments, Type type) {
    /** Whether ORDER BY shows in the result. */
    boolean isOrdered() {
      return switch (function) {
        case STRING_AGG, ARRAY_AGG, JSON_AGG, JSON_OBJECT_AGG -> true;
        default -> false;
      };
    }
  }

  private final Coercions coercions;
  private final Expression.Call call;
  private final List<Operand> operands;

  private static final Set<Kind> READ_AS_TEXT = Set.of(Kind.VARCHAR, Kind.NAME, Kind.BYTE_CHAR);

  private AggregateSignatures(Coercions coercions, Expression.Call call, List<Operand> operands) {
    this.coercions = coercions;
    this.call = call;
    this.operands = operands;
  }

  static boolean has(String name) {
    return BY_NAME.containsKey(name);
  }

  /** The operands are those in the parentheses, and then those of WITHIN GROUP. */
  static Resolved resolve(Coercions coercions, Expression.Call call, List<Operand> operands) {
    return Objects.requireNonNull(BY_NAME.get(call.name().name()))
        .apply(new AggregateSignatures(coercions, call, operands));
  }

  /** A value where a condition holds, and NULL elsewhere. */
  static Expr when(Expr condition, Expr value) {
    Expr none = new Expr.Literal(Value.nullOf(value.type()));
    return new Expr.Special(Expr.Form.CASE, List.of(condition, value, none), value.type());
  }

  private static Aggregation named(String name) {
    return Aggregation.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private Resolved count() {
    return operands.isEmpty()
        ? new Resolved(Aggregation.COUNT, List.of(), List.of(), Type.BIGINT)
        : ofOneValue(Aggregation.COUNT);
  }

  private Resolved ofOneValue(Aggregation function) {
    requireCount(1);
    Type given = operands.get(0).type();
    Type type =
        given == null
            ? ifUnknown(function)
            : READ_AS_TEXT.contains(given.kind()) ? Type.TEXT : given;
    if (type.kind() == Kind.TIME && function.resultOf(type) == null) {
      type = Type.INTERVAL;
    }
    Type result = function.resultOf(type);
    if (result == null) {
      throw Calls.undefined(call, operands);
    }
    List<Expr> value = List.of(coercions.implicit(operands.get(0), type));
    return new Resolved(function, value, value, result);
  }

  /** An untyped argument is ambiguous where the overloads are of several categories, none text. */
  private Type ifUnknown(Aggregation function) {
    return Stream.of(Type.TEXT, Type.BOOLEAN, Type.DOUBLE)
        .filter(type -> function.resultOf(type) != null)
        .filter(type -> type.equals(Type.TEXT) || function.resultOf(Type.INTERVAL) == null)
        .findFirst()
        .orElseThrow(this::ambiguous);
  }

  /** A count or a mean takes only the first of the pair, unless DISTINCT compares both. */
  private Resolved ofPairs(Aggregation function, int first, int second) {
    requireCount(2);
    List<Expr> inputs = List.of(as(0, Type.DOUBLE), as(1, Type.DOUBLE));
    List<Expr> arguments = new ArrayList<>();
    arguments.add(when(isNotNull(inputs.get(second)), inputs.get(first)));
    if (function.resultOf(Type.DOUBLE) == null || call.clauses().distinct()) {
      arguments.add(when(isNotNull(inputs.get(first)), inputs.get(second)));
    }
    return new Resolved(
        function, inputs, arguments, function == Aggregation.COUNT ? Type.BIGINT : Type.DOUBLE);
  }

  private Resolved strings() {
    requireCount(2);
    Type type = Coercions.typesOf(operands).contains(Type.BYTEA) ? Type.BYTEA : Type.TEXT;
    List<Expr> inputs = List.of(as(0, type), as(1, type));
    return new Resolved(Aggregation.STRING_AGG, inputs, inputs, type);
  }

  private Resolved array() {
    requireCount(1);
    if (operands.get(0).type() == null) {
      throw ambiguous();
    }
    Expr element = polymorphic(0);
    Type type = element.type().withoutModifiers();
    return new Resolved(
        Aggregation.ARRAY_AGG,
        List.of(element),
        List.of(new Expr.Literal(Value.TRUE), element),
        type.isArray() ? type : Type.arrayOf(type));
  }

  /** In {@code json}, an array or a row starts a new line. */
  private Resolved jsonArray(Type json) {
    requireCount(1);
    Expr value = polymorphic(0);
    Expr text = asText(apply("to_" + json, value));
    Expr separator = text(", ");
    if (json.equals(Type.JSON) && (value.type().isArray() || value.type().kind() == Kind.RECORD)) {
      separator = orElse(when(isNotNull(value), text(", \n ")), separator);
    }
    return new Resolved(
        Aggregation.JSON_AGG, List.of(value), List.of(orElse(text, text("null")), separator), json);
  }

  /** A member's text is that of an object of one member, without the braces. */
  private Resolved jsonObject(Type json) {
    requireCount(2);
    List<Expr> pair = operands.stream().map(coercions::typed).toList();
    Expr object = asText(apply(json + "_build_object", pair.get(0), pair.get(1)));
    Expr allButOne = new Expr.Literal(Value.of(Type.INTEGER, -1));
    Expr member = apply("left", apply("right", object, allButOne), allButOne);
    return new Resolved(Aggregation.JSON_OBJECT_AGG, pair, List.of(member, text(", ")), json);
  }

  private Resolved percentile(Aggregation function) {
    requireCount(2);
    if (call.clauses().withinGroup() && call.arguments().size() != 1) {
      throw Calls.undefined(call, operands);
    }
    boolean isSingle = takes(0, Type.DOUBLE);
    Expr fraction = as(0, isSingle ? Type.DOUBLE : Type.arrayOf(Type.DOUBLE));
    Expr value =
        function == Aggregation.PERCENTILE_DISC
            ? polymorphic(1)
            : as(1, takes(1, Type.DOUBLE) ? Type.DOUBLE : Type.INTERVAL);
    List<Expr> arguments = List.of(value, fraction);
    Type type = value.type().withoutModifiers();
    if (!isSingle && type.isArray()) {
      throw SqlState.UNDEFINED_OBJECT.error("could not find array type for data type " + type);
    }
    return new Resolved(function, arguments, arguments, isSingle ? type : Type.arrayOf(type));
  }

  private Resolved mode() {
    requireCount(1);
    List<Expr> value = List.of(polymorphic(0));
    return new Resolved(Aggregation.MODE, value, value, value.get(0).type().withoutModifiers());
  }

  private void requireCount(int count) {
    if (operands.size() != count) {
      throw Calls.undefined(call, operands);
    }
  }

  private boolean takes(int operand, Type parameter) {
    Type given = operands.get(operand).type();
    return given == null || Functions.cast(given, parameter, Coercion.IMPLICIT) != null;
  }

  private Expr as(int operand, Type parameter) {
    if (!takes(operand, parameter)) {
      throw Calls.undefined(call, operands);
    }
    return coercions.implicit(operands.get(operand), parameter);
  }

  private Expr polymorphic(int operand) {
    if (operands.get(operand).type() == null) {
      throw SqlState.DATATYPE_MISMATCH.error(
          "could not determine polymorphic type because input has type unknown");
    }
    return coercions.typed(operands.get(operand));
  }

  private SeraiException ambiguous() {
    return SqlState.AMBIGUOUS_FUNCTION
        .error("function " + call.name() + "(unknown) is not unique")
        .hint("Cast the argument to a type.")
        .at(call.position());
  }

  private Expr apply(String function, Expr... arguments) {
    List<Operand> typed =
        Stream.of(arguments).<Operand>map(it -> new Operand.Typed(it, call.position())).toList();
    return coercions.call(function, typed, call.position());
  }

  private Expr text(String text) {
    return coercions.typed(new Operand.Text(text, call.position()));
  }

  private static Expr asText(Expr json) {
    return new Expr.Special(Expr.Form.RELABEL, List.of(json), Type.TEXT);
  }

  private static Expr orElse(Expr value, Expr otherwise) {
    return new Expr.Special(Expr.Form.COALESCE, List.of(value, otherwise), value.type());
  }

  private static Expr isNotNull(Expr value) {
    Expr isNull = new Expr.Special(Expr.Form.IS_NULL, List.of(value), Type.BOOLEAN);
    return new Expr.Special(Expr.Form.NOT, List.of(isNull), Type.BOOLEAN);
  }
}
