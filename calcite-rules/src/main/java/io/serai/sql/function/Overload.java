package io.serai.sql.function;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.core.value.TextFormat;
import io.serai.sql.plan.Expr;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A routine with the types that it is declared for.
 *
 * @param variadic whether the last parameter stands for one or more arguments
 * @param result of one row, if it returns a set
 * @param defaults as in {@link Sql}, and so are the names
 */
record Overload(
    Routine routine,
    List<Formal> parameters,
    boolean variadic,
    boolean strict,
    Formal result,
    boolean returnsSet,
    List<String> defaults,
    List<String> names)
    implements Definition {

  /** Reads what follows the name in a declaration of {@link Sql}. */
  static Overload parse(Routine routine, String declaration, Sql sql) {
    int close = declaration.indexOf(')');
    String list = declaration.substring(1, close);
    List<Formal> parameters =
        list.isEmpty()
            ? List.of()
            : Arrays.stream(list.replace("...", "").split(",", -1)).map(Formal::parse).toList();
    String returned = declaration.substring(close + 1).strip();
    String row = returned.replaceFirst("^setof ", "");
    return new Overload(
        routine,
        parameters,
        list.endsWith("..."),
        sql.strict(),
        row.startsWith("(") ? columns(row.substring(1, row.length() - 1)) : Formal.parse(row),
        !row.equals(returned),
        List.of(sql.defaults()),
        List.of(sql.names()));
  }

  static Overload cast(Routine routine, Kind from, Kind to) {
    return new Overload(
        routine, List.of(Formal.of(from)), false, true, Formal.of(to), false, List.of(), List.of());
  }

  boolean takes(int arguments) {
    return arguments >= required() && (variadic || arguments <= parameters.size());
  }

  /** How many parameters have no default. */
  int required() {
    return parameters.size() - defaults.size();
  }

  /** Whether operands of these types need no cast. */
  boolean admits(List<Type> types) {
    return takes(types.size())
        && IntStream.range(0, types.size()).allMatch(i -> parameter(i).admits(types.get(i)));
  }

  Formal parameter(int position) {
    return parameters.get(Math.min(position, parameters.size() - 1));
  }

  boolean mentions(Formal formal) {
    return parameters.contains(formal) || result.equals(formal);
  }

  boolean isPolymorphic() {
    return parameters.stream().anyMatch(Formal.Family.class::isInstance);
  }

  @Override
  public boolean isStrict() {
    return strict && !variadic;
  }

  @Override
  public Expr expand(CallSite site) {
    if (routine.method().getReturnType() == void.class) {
      // A series has no method: its generator reads the arguments.
      return Functions.arguments(site.operands());
    }
    if (hasHelper(Comparing.class)) {
      // Refuses a type that has no order.
      site.operands().forEach(operand -> Ordering.of(operand.type()));
    }
    Routine called = needsZone(site) ? routine.in(site.zone()) : routine;
    return Safety.prove(new Expr.Call(called, packed(completed(site.operands())), site.result()));
  }

  private List<Expr> completed(List<Expr> operands) {
    List<Expr> all = new ArrayList<>(operands);
    while (all.size() < parameters.size()) {
      TextFormat format =
          TextFormat.of(((Formal.Exact) parameter(all.size())).type(), ZoneOffset.UTC);
      all.add(new Expr.Literal(format.parse(defaults.get(all.size() - required()))));
    }
    return List.copyOf(all);
  }

  /** Puts the operands that may be NULL, or vary in number, into one record. */
  private List<Expr> packed(List<Expr> operands) {
    if (isStrict()) {
      return operands;
    }
    int first = strict ? parameters.size() - 1 : 0;
    List<Expr> rest = operands.subList(first, operands.size());
    List<Expr> packed = new ArrayList<>(operands.subList(0, first));
    packed.add(Functions.arguments(rest));
    return List.copyOf(packed);
  }

  /** A time zone reaches a method only through a helper, and matters only to instants. */
  private boolean needsZone(CallSite site) {
    return hasHelper(Zoned.class)
        && (holdsInstants(site.result())
            || result == Formal.Family.RECORD
            || site.operands().stream().anyMatch(operand -> holdsInstants(operand.type())));
  }

  private boolean hasHelper(Class<?> marker) {
    return Arrays.stream(routine.method().getParameterTypes()).anyMatch(marker::isAssignableFrom);
  }

  private static boolean holdsInstants(Type type) {
    return type.holds(Kind.TIMESTAMPTZ);
  }

  private static Formal columns(String list) {
    List<String> names = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    for (String column : list.split(", ", -1)) {
      int space = column.indexOf(' ');
      names.add(column.substring(0, space));
      types.add(((Formal.Exact) Formal.parse(column.substring(space))).type());
    }
    return new Formal.Exact(Type.record(names, types));
  }
}
