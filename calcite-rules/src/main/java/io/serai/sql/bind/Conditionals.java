package io.serai.sql.bind;

import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** CASE, COALESCE, NULLIF, GREATEST and LEAST. */
final class Conditionals {
  private Conditionals() {}

  static Expr caseOf(ExpressionBinder binder, Expression.Case syntax) {
    Coercions coercions = binder.coercions();
    Operand subject = syntax.subject() == null ? null : subject(binder, syntax.subject());
    List<Expr> conditions = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    for (Expression.When when : syntax.whens()) {
      conditions.add(
          subject == null
              ? binder.condition(when.condition(), "CASE/WHEN")
              : coercions.call(
                  "=", List.of(subject, binder.bind(when.condition())), when.position()));
      results.add(binder.bind(when.result()));
    }
    // ELSE has the first say in the type.
    results.add(
        0,
        syntax.otherwise() == null
            ? new Operand.Text(null, syntax.position())
            : binder.bind(syntax.otherwise()));
    Type type = coercions.commonType("CASE", results);
    List<Expr> operands = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      operands.add(conditions.get(i));
      operands.add(coercions.implicit(results.get(i + 1), type));
    }
    operands.add(coercions.implicit(results.get(0), type));
    return SetCalls.refuseIn(binder, new Expr.Special(Expr.Form.CASE, operands, type), "CASE");
  }

  static Expr choice(ExpressionBinder binder, Expression.Choice choice) {
    Coercions coercions = binder.coercions();
    List<Operand> operands = binder.bind(choice.operands());
    String name = choice.chooser().name();
    if (choice.chooser() == Expression.Chooser.NULLIF) {
      return coercions.call("nullif", operands, choice.position());
    }
    Type type = coercions.commonType(name, operands);
    if (choice.chooser() != Expression.Chooser.COALESCE) {
      return coercions.call(name.toLowerCase(Locale.ROOT), operands, choice.position());
    }
    List<Expr> values = operands.stream().map(it -> coercions.implicit(it, type)).toList();
    values.forEach(value -> SetCalls.refuseIn(binder, value, name));
    return values.size() == 1 ? values.get(0) : new Expr.Special(Expr.Form.COALESCE, values, type);
  }

  private static Operand subject(ExpressionBinder binder, Expression subject) {
    Operand operand = binder.bind(subject);
    return new Operand.Typed(binder.coercions().typed(operand), operand.position());
  }
}
