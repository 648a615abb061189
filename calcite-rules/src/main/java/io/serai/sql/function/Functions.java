package io.serai.sql.function;

import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import java.lang.reflect.Method;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's functions, operators and casts, and its rules for choosing among them.
 *
 * <p>In a list of argument types, null stands for an untyped literal or parameter.
 */
public final class Functions {

  private Functions() {}

  /**
   * Picks the overload of a function or operator, or raises 42883 or 42725. What only PostgreSQL
   * has is refused by name, with 0A000.
   *
   * @param name as in PostgreSQL's catalog ({@code ~~}, {@code btrim}, {@code timezone}), or one of
   *     {@code greatest}, {@code least}, {@code nullif}, {@code is distinct from} and {@code is not
   *     distinct from}
   */
  public static Signature resolve(String name, List<@Nullable Type> arguments) {

    Construct construct = Construct.named(name);
    return construct != null && construct.takes(arguments.size())
        ? construct.resolve(arguments)
        : Operators.resolve(name, arguments);
  }

  /** The cast, or null if the context allows none. It includes the target's modifiers. */
  public static @Nullable Signature cast(Type from, Type to, Coercion context) {
    return Casts.find(from, to, context);
  }

  /**
   * The type that the branches of a construct are implicitly cast to, or raises 42804 or 42846.
   *
   * @param construct for messages, such as {@code CASE} or {@code UNION}
   */
  public static Type commonType(String construct, List<@Nullable Type> types) {
    return Casts.commonType(construct, types);
  }

  /**
   * The mean of some values, from their sum and their {@code bigint} count.
   *
   * @param sum of the type that SQL's {@code sum} gives; reals must be summed in double precision
   */
  public static Expr average(Expr sum, Expr count) {
    Expr total =
        sum.type().kind().isInteger() ? Casts.apply(sum, Type.NUMERIC, ZoneOffset.UTC) : sum;
    return Library.call(
        Library.INTERNAL + "average", total.type().withoutModifiers(), total, count);
  }

  /** The method of each routine in the library; some come several times. */
  public static Stream<Method> methods() {
    return Library.methods();
  }

  /** A call of a routine that SQL cannot name, whose operands have the types that it takes. */
  public static Expr internal(String name, Type result, List<Expr> operands) {
    return Library.call(Library.INTERNAL + name, result, operands.toArray(Expr[]::new));
  }

  /**
   * A stand-in, as fallible as the value, whose representations are equal exactly when the values
   * are equal in SQL. That holds among values of one type: before matching {@code numeric(9,2)}
   * with {@code numeric(9,3)}, cast both to their {@link #commonType}.
   */
  public static Expr canonical(Expr value) {
    Type type = value.type();
    return type.hasOneForm() ? value : Library.call(Library.INTERNAL + "canonical", type, value);
  }

  /** The record of some values. It is never NULL. */
  public static Expr row(List<String> names, List<Expr> fields) {
    Type type = Type.record(names, fields.stream().map(Expr::type).toList());
    return new Expr.Special(Expr.Form.COMPOSE, List.copyOf(fields), type);
  }

  /** The record that carries the arguments of a call. */
  static Expr arguments(List<Expr> operands) {
    return row(Collections.nCopies(operands.size(), ""), operands);
  }

  /** The array of one dimension that holds some values, each of the type's element. */
  public static Expr array(Type type, List<Expr> elements) {
    return new Expr.Special(Expr.Form.COMPOSE, List.copyOf(elements), type);
  }
}
