package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Expr.Form;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conditions that are written with keywords, spelled out in comparisons and logic. */
final class Predicates {
  private Predicates() {}

  static Expr logic(ExpressionBinder binder, Expression.Logic logic) {
    String connective = logic.connective().name();
    List<Expr> operands = new ArrayList<>();
    for (Expression operand : logic.operands()) {
      operands.add(binder.condition(operand, connective));
    }
    return new Expr.Special(Form.valueOf(connective), operands, Type.BOOLEAN);
  }

  static Expr is(ExpressionBinder binder, Expression.Is is) {
    String construct = "IS " + (is.negated() ? "NOT " : "") + is.test();
    Expr value =
        is.test() == Expression.Test.NULL
            ? binder.coercions().provisional(binder.bind(is.operand()))
            : binder.condition(is.operand(), construct);
    Expr test =
        switch (is.test()) {
          case NULL, UNKNOWN -> special(Form.IS_NULL, value);
          case TRUE -> special(Form.COALESCE, value, new Expr.Literal(Value.FALSE));
          case FALSE -> special(Form.COALESCE, not(value), new Expr.Literal(Value.FALSE));
        };
    return is.negated() ? not(test) : test;
  }

  static Expr distinctFrom(ExpressionBinder binder, Expression.DistinctFrom test) {
    // Against NULL it needs no equality, which json lacks.
    if (test.other() instanceof Expression.Literal other
        && other.kind() == Expression.LiteralKind.NULL) {
      return is(
          binder,
          new Expression.Is(
              test.operand(), Expression.Test.NULL, !test.negated(), test.position()));
    }
    String name = test.negated() ? "is not distinct from" : "is distinct from";
    return binder
        .coercions()
        .call(name, binder.bind(List.of(test.operand(), test.other())), test.position());
  }

  static Expr between(ExpressionBinder binder, Expression.Between between) {
    Operand value = binder.bind(between.operand());
    Operand low = binder.bind(between.low());
    Operand high = binder.bind(between.high());
    Expr test = within(binder, between, value, low, high);
    return between.symmetric()
        ? special(
            between.negated() ? Form.AND : Form.OR, test, within(binder, between, value, high, low))
        : test;
  }

  /** One flat OR, which the code generator turns into a search. */
  static Expr inList(ExpressionBinder binder, Expression.InList list) {
    Coercions coercions = binder.coercions();
    Operand value = binder.bind(list.operand());
    List<Operand> items = binder.bind(list.items());
    Type common = commonTypeOfConstants(value, items);
    List<Expr> tests = new ArrayList<>(items.size());
    for (Operand item : items) {
      Operand compared =
          common != null && isConstant(item)
              ? new Operand.Typed(coercions.implicit(item, common), item.position())
              : item;
      tests.add(coercions.call("=", List.of(value, compared), list.position()));
    }
    Expr any = connect(Form.OR, tests);
    return list.negated() ? not(any) : any;
  }

  /** {@code = ANY (ARRAY[…])} and its like, which is how PostgreSQL prints a list after IN. */
  static Expr quantifiedList(ExpressionBinder binder, Expression.QuantifiedArray syntax) {
    Coercions coercions = binder.coercions();
    Operand value = binder.bind(syntax.operand());
    List<Expr> tests = new ArrayList<>();
    for (Operand element : elements(binder, syntax.array())) {
      Expr test = coercions.call(syntax.symbol(), List.of(value, element), syntax.position());
      if (!test.type().equals(Type.BOOLEAN)) {
        throw SqlState.WRONG_OBJECT_TYPE
            .error("op ANY/ALL (array) requires operator to yield boolean")
            .at(syntax.position());
      }
      tests.add(test);
    }
    return connect(syntax.all() ? Form.AND : Form.OR, tests);
  }

  static Expr not(Expr condition) {
    return special(Form.NOT, condition);
  }

  private static Expr within(
      ExpressionBinder binder,
      Expression.Between syntax,
      Operand value,
      Operand low,
      Operand high) {
    Coercions coercions = binder.coercions();
    boolean outside = syntax.negated();
    return special(
        outside ? Form.OR : Form.AND,
        coercions.call(outside ? "<" : ">=", List.of(value, low), syntax.position()),
        coercions.call(outside ? ">" : "<=", List.of(value, high), syntax.position()));
  }

  private static List<Operand> elements(ExpressionBinder binder, Expression array) {
    TypeName cast =
        array instanceof Expression.Cast outer && outer.type().array() ? outer.type() : null;
    Expression inner = cast == null ? array : ((Expression.Cast) array).operand();
    if (!(inner instanceof Expression.Array list) || list.elements().isEmpty()) {
      throw SeraiException.unsupported("ANY or ALL of an array that is not a list of elements")
          .hint("Write IN (…).")
          .at(array.start());
    }
    Coercions coercions = binder.coercions();
    List<Operand> elements = binder.bind(list.elements());
    Type type =
        cast == null
            ? coercions.commonType("ARRAY", elements)
            : TypeNames.resolve(cast.element(), binder.context().used());
    return elements.stream()
        .<Operand>map(
            it -> new Operand.Typed(coercions.explicit(it, type, it.position()), it.position()))
        .toList();
  }

  private static Expr connect(Form connective, List<Expr> tests) {
    return tests.size() == 1 ? tests.get(0) : new Expr.Special(connective, tests, Type.BOOLEAN);
  }

  /** PostgreSQL gives two or more constants one type with the value, if there is such a type. */
  private static @Nullable Type commonTypeOfConstants(Operand value, List<Operand> items) {
    List<Operand> operands = new ArrayList<>(List.of(value));
    items.stream().filter(Predicates::isConstant).forEach(operands::add);
    try {
      return operands.size() > 2
          ? Functions.commonType("IN", Coercions.typesOf(operands)).withoutModifiers()
          : null;
    } catch (SeraiException eachIsComparedByItself) {
      return null;
    }
  }

  private static boolean isConstant(Operand operand) {
    return !(operand instanceof Operand.Typed typed) || Constants.isConstant(typed.expr());
  }

  private static Expr special(Form form, Expr... operands) {
    return new Expr.Special(form, List.of(operands), Type.BOOLEAN);
  }
}
