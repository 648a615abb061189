package io.serai.sql.function;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's operators between two different types, built from those on one type. */
final class Operators {
  static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");

  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/");

  private static final String WIDEN = "widen";

  private Operators() {}

  static Signature resolve(String name, List<@Nullable Type> arguments) {
    Resolution resolution = new Resolution(name, arguments);
    if (arguments.size() != 2) {
      return resolution.resolve();
    }
    Type left = arguments.get(0);
    Type right = arguments.get(1);
    if (name.equals("||")
        && (isString(left) || isString(right))
        && !isArray(left)
        && !isArray(right)
        && resolution.applicable().stream().allMatch(Overload::isPolymorphic)) {
      List<Type> parameters =
          List.of(left == null ? Type.TEXT : left, right == null ? Type.TEXT : right);
      return new Signature(name, parameters, Type.TEXT, new ConcatenationOfAny());
    }
    if (left == null || right == null || left.kind() == right.kind()) {
      return resolution.resolve();
    }
    boolean compares = COMPARISONS.contains(name);
    if ((compares || ARITHMETIC.contains(name)) && mixesReal(left.kind(), right.kind())) {
      return new Resolution(name, List.of(Type.DOUBLE, Type.DOUBLE)).resolve();
    }
    Signature signature = resolution.resolve();
    Type common = signature.parameters().get(0).withoutModifiers();
    return compares && Category.of(common.kind()) == Category.DATETIME
        ? new Signature(name, List.of(left, right), Type.BOOLEAN, new TimeComparison(name, common))
        : signature;
  }

  /** Compares a date with a constant midnight as two dates, so that a scan can use the bound. */
  static Expr withoutWidening(Expr.Call call) {
    String name = call.routine().name();
    for (int side = 0; COMPARISONS.contains(name) && side < 2; side++) {
      if (call.operands().get(side) instanceof Expr.Call widened
          && widened.routine().name().equals(WIDEN)
          && call.operands().get(1 - side) instanceof Expr.Literal bound
          && bound.type().kind() == Kind.TIMESTAMP
          && !bound.value().isNull()
          && Dates.timeOf(bound.value().word()) == 0) {
        Expr[] dates = new Expr[2];
        dates[side] = widened.operands().get(0);
        dates[1 - side] = new Expr.Literal(Value.of(Type.DATE, Dates.dayOf(bound.value().word())));
        return Library.call(name, Type.BOOLEAN, dates);
      }
    }
    return call;
  }

  private static boolean isString(@Nullable Type type) {
    return type == null || type.kind().isText();
  }

  private static boolean isArray(@Nullable Type type) {
    return type != null && type.isArray();
  }

  /** A real beside any other number is worked in double precision. */
  private static boolean mixesReal(Kind left, Kind right) {
    return (left == Kind.REAL || right == Kind.REAL) && Category.of(left) == Category.of(right);
  }

  /** {@code ||} between a string and a value of any type. */
  private record ConcatenationOfAny() implements Definition {
    @Override
    public Expr expand(CallSite site) {
      return Library.call(
          "||",
          Type.TEXT,
          Casts.apply(site.operand(0), Type.TEXT, site.zone()),
          Casts.apply(site.operand(1), Type.TEXT, site.zone()));
    }
  }

  /** Compares dates and timestamps even where casting one to the other would overflow. */
  private record TimeComparison(String operator, Type common) implements Definition {
    @Override
    public Expr expand(CallSite site) {
      List<Expr> widened = new ArrayList<>();
      for (Expr operand : site.operands()) {
        widened.add(
            operand.type().kind() == common.kind()
                ? operand
                : Library.call(Library.INTERNAL + WIDEN, common, site.zone(), operand));
      }
      return Library.call(operator, Type.BOOLEAN, widened.get(0), widened.get(1));
    }
  }
}
