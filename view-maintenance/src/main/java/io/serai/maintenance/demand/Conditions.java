package io.serai.maintenance.demand;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys off conditions that compare a column with constants. */
final class Conditions {
  private static final Expr IS_TRUE = new Expr.Literal(Value.TRUE);

  /** An expression, and the values of which it must have one. */
  private record Choice(Expr subject, List<Value> values) {}

  private Conditions() {}

  /** What all rows pass that meet the conditions, or raise an error in them. */
  static List<Restriction> restrictions(List<Expr> conditions, Workspace space) {
    List<Restriction> found = new ArrayList<>();
    conditions.stream()
        .flatMap(Conditions::conjuncts)
        .takeWhile(condition -> !condition.canFail())
        .flatMap(condition -> Stream.ofNullable(choice(condition)))
        .forEach(choice -> found.addAll(keys(choice, space).through(at -> choice.subject, space)));
    return found;
  }

  private static KeySet keys(Choice choice, Workspace space) {
    Type type = choice.subject.type();
    return new KeySet(
        List.of(0), new KeyValues(List.of(type), Supply.of(type, choice.values), space));
  }

  private static Stream<Expr> conjuncts(Expr condition) {
    return condition instanceof Expr.Special special && special.form() == Expr.Form.AND
        ? special.operands().stream().flatMap(Conditions::conjuncts)
        : Stream.of(condition);
  }

  private static @Nullable Choice choice(Expr condition) {
    List<Expr> operands = condition.operands();
    if (condition instanceof Expr.Input) {
      return equality(condition, IS_TRUE);
    }
    if (condition instanceof Expr.Call call && call.routine().name().equals("=")) {
      Choice choice = equality(operands.get(0), operands.get(1));
      return choice != null ? choice : equality(operands.get(1), operands.get(0));
    }
    if (!(condition instanceof Expr.Special special)) {
      return null;
    }
    return switch (special.form()) {
      case IS_NULL -> new Choice(operands.get(0), List.of(Value.nullOf(operands.get(0).type())));
      case OR -> anyOf(operands);
      default -> null;
    };
  }

  private static @Nullable Choice equality(Expr subject, Expr other) {
    return other instanceof Expr.Literal constant
            && Origin.compareAlike(subject.type(), other.type())
        ? new Choice(subject, List.of(constant.value()))
        : null;
  }

  private static @Nullable Choice anyOf(List<Expr> branches) {
    Expr subject = null;
    List<Value> values = new ArrayList<>();
    for (Expr branch : branches) {
      Choice choice = choice(branch);
      if (choice == null || (subject != null && !subject.equals(choice.subject))) {
        return null;
      }
      subject = choice.subject;
      values.addAll(choice.values);
    }
    return subject == null ? null : new Choice(subject, values);
  }
}
