package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The types of a statement's parameters as they are inferred, and their values if it is to run. */
final class Parameters {
  private final List<@Nullable Type> types;
  private final @Nullable List<Value> values;
  private final boolean deferred;
  private boolean used;

  Parameters(List<@Nullable Type> given, @Nullable List<Value> values, boolean deferred) {
    this.types = new ArrayList<>(given);
    this.values = values;
    this.deferred = deferred;
  }

  Operand reference(Expression.Parameter parameter) {
    int number = parameter.number();
    if (values != null && number > values.size()) {
      throw SqlState.UNDEFINED_PARAMETER
          .error("there is no parameter $" + number)
          .at(parameter.position());
    }
    while (types.size() < number) {
      types.add(null);
    }
    used = true;
    return new Operand.Parameter(this, number, parameter.position());
  }

  @Nullable Type typeOf(int number) {
    return types.get(number - 1);
  }

  /** Gives a parameter the type, unless it has one. */
  Type infer(int number, Type wanted) {
    Type type = Objects.requireNonNullElse(typeOf(number), wanted.withoutModifiers());
    types.set(number - 1, type);
    return type;
  }

  /** What stands for a parameter of a type. */
  Expr constant(int number, Type type, ZoneId zone) {
    return deferred
        ? new Expr.Deferred(new Expr.Input(number - 1, type))
        : new Expr.Literal(value(number, type, zone));
  }

  /** The value in a type. One that came in another is read as a quoted string would be. */
  private Value value(int number, Type type, ZoneId zone) {
    Value value = values == null ? null : values.get(number - 1);
    if (value == null || value.isNull()) {
      return Value.nullOf(type);
    }
    return value.type().equals(type)
        ? value
        : TextFormat.of(type, zone)
            .parse(TextFormat.of(value.type(), zone).toString(value.word(), value.heap()));
  }

  /** Whether they stand as NULL, because the statement is only being described. */
  boolean lackValues() {
    return used && !deferred && values == null;
  }

  /** Whether what was bound has this run's values in it. */
  boolean holdValues() {
    return used && !deferred;
  }

  List<Type> types() {
    List<Type> known = new ArrayList<>();
    for (Type type : types) {
      if (type == null) {
        int number = known.size() + 1;
        throw SqlState.INDETERMINATE_DATATYPE
            .error("could not determine data type of parameter $" + number)
            .hint("Give it a type, as in $" + number + "::text.");
      }
      known.add(type);
    }
    return known;
  }
}
