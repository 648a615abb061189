package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A call whose last arguments come as one array, marked VARIADIC. */
final class Variadics {
  private static final Set<String> SPREAD =
      Set.of(
          "format",
          "num_nulls",
          "num_nonnulls",
          "json_build_array",
          "jsonb_build_array",
          "json_build_object",
          "jsonb_build_object");

  private Variadics() {}

  static boolean isUsedIn(Expression.Call call) {
    List<Expression> arguments = call.arguments();
    return !arguments.isEmpty()
        && arguments.get(arguments.size() - 1) instanceof Expression.Variadic;
  }

  static Expr bind(ExpressionBinder binder, Expression.Call call) {
    int fixed = call.arguments().size() - 1;
    Expression array = ((Expression.Variadic) call.arguments().get(fixed)).array();
    List<Operand> operands = new ArrayList<>(binder.bind(call.arguments().subList(0, fixed)));
    String name = call.name().name();
    int position = call.position();
    Coercions coercions = binder.coercions();
    if (name.matches("jsonb?_extract_path(_text)?") && fixed == 1) {
      Type document = Type.of(name.startsWith("jsonb") ? Kind.JSONB : Kind.JSON);
      Operand from =
          new Operand.Typed(coercions.argument(operands.get(0), name, document), position);
      String operator = name.endsWith("_text") ? "#>>" : "#>";
      return coercions.call(operator, List.of(from, binder.bind(array)), position);
    }
    if (SPREAD.contains(name) && fixed == (name.equals("format") ? 1 : 0)) {
      operands.addAll(elements(binder, name, array));
      return coercions.call(name, operands, position);
    }
    if (name.equals("concat") && fixed == 0) {
      operands.add(
          binder.bind(new Expression.Literal(Expression.LiteralKind.STRING, "", position)));
    } else if (!name.equals("concat_ws") || fixed != 1) {
      throw SeraiException.unsupported("VARIADIC in this call of " + name).at(position);
    }
    Operand values = binder.bind(array);
    Type type = values.type();
    if (type == null || type.kind() != Kind.ARRAY) {
      throw SqlState.DATATYPE_MISMATCH
          .error("VARIADIC argument must be an array")
          .at(array.start());
    }
    return coercions.call("array_to_string", List.of(values, operands.get(0)), position);
  }

  /** These functions are compiled for their number of arguments, so the array must show it. */
  private static List<Operand> elements(ExpressionBinder binder, String name, Expression array) {
    if (array instanceof Expression.Array written && !written.elements().isEmpty()) {
      Coercions coercions = binder.coercions();
      List<Operand> elements = binder.bind(written.elements());
      Type type = coercions.commonType("ARRAY", elements);
      if (type.kind() != Kind.ARRAY) {
        return elements.stream()
            .<Operand>map(it -> new Operand.Typed(coercions.implicit(it, type), it.position()))
            .toList();
      }
    }
    throw SeraiException.unsupported("VARIADIC in " + name + " of anything but a flat ARRAY[…]")
        .at(array.start());
  }
}
