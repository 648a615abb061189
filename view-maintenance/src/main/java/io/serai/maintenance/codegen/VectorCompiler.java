package io.serai.maintenance.codegen;

import io.serai.core.type.Type;
import io.serai.sql.function.Tuning;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Turns expressions into vectors and conditions. They must be evaluated in the order in which they
 * were asked for, each on a subset of the rows of those before it.
 *
 * <p>A repeated subexpression is computed once if its first use covers the rows of the later ones.
 * One that is first met in a branch is forgotten when the branch ends, unless it is slow enough to
 * be {@link Remembered}.
 */
final class VectorCompiler {
  private static final Condition EVERY_ROW = (frame, rows) -> rows;

  private final List<Type> input;
  private final Set<Expr> repeated = new HashSet<>();
  private final Map<Expr, Vector> available = new HashMap<>();
  private final Map<Expr, Remembered.Memory> memories = new HashMap<>();
  private final List<Expr> inOrderOfUse = new ArrayList<>();

  VectorCompiler(List<Type> input, List<Expr> expressions) {
    this.input = input;
    findRepeated(expressions, new HashSet<>());
  }

  Vector vector(Expr expr) {
    if (expr instanceof Expr.Input column) {
      return new Vector.Input(column.position(), input.get(column.position()));
    }
    if (expr instanceof Expr.Literal literal) {
      return new Vector.Constant(literal.value());
    }
    if (is(Expr.Form.RELABEL, expr)) {
      return vector(expr.operands().get(0));
    }
    Vector earlier = available.get(expr);
    if (earlier != null) {
      return earlier.again();
    }
    Vector vector = repeated.contains(expr) && isSlow(expr) ? remembered(expr) : computed(expr);
    available.put(expr, vector);
    inOrderOfUse.add(expr);
    return vector;
  }

  Condition condition(Expr expr) {
    List<Expr> operands = expr.operands();
    if (is(Expr.Form.IS_NULL, expr)) {
      return new Condition.IsNull(vector(operands.get(0)), true);
    }
    if (is(Expr.Form.NOT, expr) && is(Expr.Form.IS_NULL, operands.get(0))) {
      return new Condition.IsNull(vector(operands.get(0).operands().get(0)), false);
    }
    if (!repeated.contains(expr)) {
      if (expr instanceof Expr.Call call) {
        return call(call, true);
      }
      if (is(Expr.Form.OR, expr) && Membership.InList.of(expr) == null) {
        return new Condition.Any(inTurn(operands.size(), i -> condition(operands.get(i))));
      }
      // AND goes on after a NULL, which shows only if a later operand raises an error.
      if (is(Expr.Form.AND, expr) && operands.stream().skip(1).noneMatch(Expr::canFail)) {
        return new Condition.All(inTurn(operands.size(), i -> condition(operands.get(i))));
      }
    }
    return new Condition.IsTrue(vector(expr));
  }

  private static boolean isSlow(Expr expr) {
    return expr instanceof Expr.Call call && LoopShape.isSlow(call.routine().method());
  }

  private Vector remembered(Expr expr) {
    int mark = inOrderOfUse.size();
    Vector value = computed(expr);
    forgetSince(mark);
    return new Remembered(
        value, memories.computeIfAbsent(expr, unused -> new Remembered.Memory(value.type())));
  }

  private Vector computed(Expr expr) {
    Membership.InList list = Membership.InList.of(expr);
    if (list != null) {
      return new Membership(vector(list.operand()), list);
    }
    return expr instanceof Expr.Call call ? call(call, false) : special((Expr.Special) expr);
  }

  private Call call(Expr.Call written, boolean selects) {
    Expr.Call call = Tuning.of(written);
    List<Vector> operands = new ArrayList<>();
    for (Expr operand : call.operands()) {
      operands.add(vector(operand));
    }
    return new Call(call, operands, selects);
  }

  private Vector special(Expr.Special special) {
    List<Expr> operands = special.operands();

    return switch (special.form()) {
      case AND, OR ->
          new Logic.Connective(
              special.form() == Expr.Form.OR,
              inTurn(operands.size(), i -> vector(operands.get(i))));
      case NOT -> new Logic.Not(vector(operands.get(0)));
      case IS_NULL -> new Logic.IsNull(vector(operands.get(0)));
      case CASE ->
          new Case(special.type(), inTurn(operands.size() / 2 + 1, i -> when(operands, 2 * i)));
      case COALESCE ->
          new Case(special.type(), inTurn(operands.size(), i -> whenPresent(operands, i)));
      case TRY ->
          new Attempt(
              new VectorCompiler(input, operands).vector(operands.get(0)), vector(operands.get(1)));
      case COMPOSE -> new Composition(special.type(), operands.stream().map(this::vector).toList());
      case RELABEL -> vector(operands.get(0));
    };
  }

  private Case.Branch when(List<Expr> operands, int at) {
    if (at == operands.size() - 1) {
      return new Case.Branch(EVERY_ROW, vector(operands.get(at)));
    }
    Condition when = condition(operands.get(at));
    int mark = inOrderOfUse.size();
    Vector then = vector(operands.get(at + 1));
    forgetSince(mark);
    return new Case.Branch(when, then);
  }

  /** The second use of the operand finds the first one's values. */
  private Case.Branch whenPresent(List<Expr> operands, int at) {
    Expr operand = operands.get(at);
    Condition when =
        at == operands.size() - 1 ? EVERY_ROW : new Condition.IsNull(vector(operand), false);
    return new Case.Branch(when, vector(operand));
  }

  /** Compiles steps of which only the first sees every row. */
  private <T> List<T> inTurn(int count, IntFunction<T> step) {
    List<T> steps = new ArrayList<>();
    steps.add(step.apply(0));
    int mark = inOrderOfUse.size();
    for (int i = 1; i < count; i++) {
      steps.add(step.apply(i));
    }
    forgetSince(mark);
    return steps;
  }

  private void forgetSince(int mark) {
    List<Expr> forgotten = inOrderOfUse.subList(mark, inOrderOfUse.size());
    forgotten.forEach(available::remove);
    forgotten.clear();
  }

  private void findRepeated(List<Expr> expressions, Set<Expr> seen) {
    for (Expr expr : expressions) {
      if (expr.operands().isEmpty()) {
        continue;
      }
      if (seen.add(expr)) {
        findRepeated(expr.operands(), seen);
      } else {
        repeated.add(expr);
      }
    }
  }

  private static boolean is(Expr.Form form, Expr expr) {
    return expr instanceof Expr.Special special && special.form() == form;
  }
}
