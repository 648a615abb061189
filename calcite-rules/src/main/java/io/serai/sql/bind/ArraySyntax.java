package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.ArrayShape;
import io.serai.core.value.Composites;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Members;
import io.serai.sql.function.Signature;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ARRAY[…]}, subscripts, and comparisons with ANY or ALL of an array. */
final class ArraySyntax {
  /** Up to this many elements are compared one by one, where the planner can see them. */
  private static final int MOST_LISTED = 1000;

  private ArraySyntax() {}

  static Expr constructor(ExpressionBinder binder, Expression.Array array) {
    return constructor(binder, array, null);
  }

  /** A cast around the constructor gives the type, and is applied to each element. */
  static Expr constructor(ExpressionBinder binder, Expression.Array array, @Nullable Type cast) {
    Coercions coercions = binder.coercions();
    List<Operand> items = new ArrayList<>();
    for (Expression item : array.elements()) {
      items.add(
          cast != null && item instanceof Expression.Array inner
              ? new Operand.Typed(constructor(binder, inner, cast), item.position())
              : binder.bind(item));
    }
    if (items.isEmpty() && cast == null) {
      throw SqlState.INDETERMINATE_DATATYPE
          .error("cannot determine type of empty array")
          .hint("Explicitly cast to the desired type, for example ARRAY[]::integer[].")
          .at(array.position());
    }
    boolean nested = items.stream().anyMatch(it -> it.type() != null && isPlainArray(it.type()));
    Type type =
        cast == null ? coercions.commonType("ARRAY", items) : nested ? cast : cast.element();
    List<Expr> values =
        items.stream().map(item -> coercions.explicit(item, type, item.position())).toList();
    return nested ? Members.stack(type, values) : Functions.array(Type.arrayOf(type), values);
  }

  static Expr subscript(ExpressionBinder binder, Expression.Subscript syntax) {
    Expr array = binder.coercions().typed(binder.bind(syntax.operand()));
    if (array.type().kind() == Kind.JSONB) {
      return jsonPath(binder, array, syntax);
    }
    if (!array.type().isArray()) {
      throw SqlState.DATATYPE_MISMATCH
          .error(
              "cannot subscript type %s because it does not support subscripting"
                  .formatted(array.type().name()))
          .at(syntax.start());
    }
    ArrayShape.checkRank(syntax.indexes().size());
    boolean slices = syntax.indexes().stream().anyMatch(Expression.Index::slice);
    List<Expr> bounds = new ArrayList<>();
    for (Expression.Index index : syntax.indexes()) {
      if (slices) {
        bounds.add(bound(binder, index.lower(), index.slice() ? Integer.MIN_VALUE : 1));
      }
      bounds.add(bound(binder, index.upper(), Integer.MAX_VALUE));
    }
    return slices ? Members.slice(array, bounds) : Members.element(array, bounds);
  }

  static Expr quantified(ExpressionBinder binder, Expression.QuantifiedArray syntax) {
    Coercions coercions = binder.coercions();
    Operand left = binder.bind(syntax.operand());
    Operand right = binder.bind(syntax.array());
    List<Type> types = operandTypes(syntax, left.type(), right.type()).parameters();
    Expr value = coercions.implicit(left, types.get(0));
    Expr array = coercions.implicit(right, Type.arrayOf(types.get(1)));
    List<Expr> tests = new ArrayList<>();
    for (Expr element : listed(array)) {
      List<Operand> pair =
          List.of(new Operand.Typed(value, left.position()), new Operand.Typed(element, 0));
      tests.add(coercions.call(syntax.symbol(), pair, syntax.position()));
    }
    if (!tests.isEmpty()) {
      return Predicates.connect(syntax.all() ? Expr.Form.AND : Expr.Form.OR, tests);
    }
    // The engine searches a constant array for equality.
    boolean notIn = syntax.all() && syntax.symbol().equals("<>");
    Expr test =
        Members.quantified(
            value,
            notIn ? "=" : syntax.symbol(),
            syntax.all() && !notIn,
            array,
            binder.context().zone());
    return notIn ? Predicates.not(test) : test;
  }

  private static Signature operandTypes(
      Expression.QuantifiedArray syntax, @Nullable Type value, @Nullable Type array) {
    if (array != null && !array.isArray()) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("op ANY/ALL (array) requires array on right side")
          .at(syntax.position());
    }
    List<@Nullable Type> types = Arrays.asList(value, array == null ? null : array.element());
    Signature operator =
        Coercions.at(syntax.position(), () -> Functions.resolve(syntax.symbol(), types));
    if (!operator.result().equals(Type.BOOLEAN)) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("op ANY/ALL (array) requires operator to yield boolean")
          .at(syntax.position());
    }
    if (isPlainArray(operator.parameters().get(1))) {
      throw SqlState.UNDEFINED_OBJECT
          .error("could not find array type for data type " + operator.parameters().get(1).name())
          .at(syntax.position());
    }
    return operator;
  }

  /** The elements of an array that is written out or constant; otherwise none. */
  private static List<Expr> listed(Expr array) {
    if (array instanceof Expr.Special special && special.form() == Expr.Form.COMPOSE) {
      return special.operands();
    }
    List<Expr> elements = new ArrayList<>();
    if (Constants.fold(array) instanceof Expr.Literal literal) {
      Value value = literal.value();
      int count = Composites.count(value.word(), value.heap());
      for (int i = 0; count <= MOST_LISTED && i < count; i++) {
        elements.add(new Expr.Literal(value.member(i)));
      }
    }
    return elements;
  }

  private static Expr bound(ExpressionBinder binder, @Nullable Expression bound, int ifAbsent) {
    return bound == null
        ? Members.integer(ifAbsent)
        : binder.coercions().argument(binder.bind(bound), "an array subscript", Type.INTEGER);
  }

  private static Expr jsonPath(ExpressionBinder binder, Expr json, Expression.Subscript syntax) {
    List<Expr> path = new ArrayList<>();
    for (Expression.Index index : syntax.indexes()) {
      Operand step = index.slice() || index.upper() == null ? null : binder.bind(index.upper());
      Type type = step == null ? null : step.type();
      if (step == null
          || !(type == null
              || type.kind().isText()
              || type.equals(Type.INTEGER)
              || type.equals(Type.SMALLINT))) {
        throw SqlState.DATATYPE_MISMATCH
            .error("a jsonb subscript must be one integer or one text")
            .at(step == null ? syntax.position() : step.position());
      }
      path.add(binder.coercions().explicit(step, Type.TEXT, step.position()));
    }
    Expr steps = Functions.array(Type.arrayOf(Type.TEXT), path);
    List<Operand> operands = List.of(new Operand.Typed(json, 0), new Operand.Typed(steps, 0));
    return binder.coercions().call("#>", operands, syntax.position());
  }

  private static boolean isPlainArray(Type type) {
    return type.kind() == Kind.ARRAY;
  }
}
