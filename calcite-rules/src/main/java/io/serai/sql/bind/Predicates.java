package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Members;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Expr.Form;
import io.serai.sql.syntax.Expression;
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
    if (value.type().kind() == Kind.RECORD) {
      return Members.allFields(value, !is.negated());
    }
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
      Expr isNull =
          special(Form.IS_NULL, binder.coercions().provisional(binder.bind(test.operand())));
      return test.negated() ? isNull : not(isNull);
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

  static Expr connect(Form connective, List<Expr> tests) {
    if (tests.isEmpty()) {
      return new Expr.Literal(connective == Form.AND ? Value.TRUE : Value.FALSE);
    }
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
