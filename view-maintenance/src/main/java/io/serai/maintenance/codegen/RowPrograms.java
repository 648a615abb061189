package io.serai.maintenance.codegen;

import io.serai.core.type.Type;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Compiles expressions to run a column at a time.
 *
 * <p>Each call of a routine is one generated {@link Loop}, and special forms steer rows between
 * loops. So no method grows with the size of an expression, and a loop that one program has made
 * hot is hot for all.
 */
public final class RowPrograms {
  private RowPrograms() {}

  /** A program that tests the conditions in their order, then computes the outputs. */
  public static RowProgram compile(List<Type> input, List<Expr> conditions, List<Expr> outputs) {
    return compile(input, conditions, outputs, () -> {});
  }

  /** The same, with a check that slow calls run every few rows. It stops them by throwing. */
  public static RowProgram compile(
      List<Type> input, List<Expr> conditions, List<Expr> outputs, Runnable checkIn) {
    List<Expr> tested = new ArrayList<>();
    conditions.forEach(condition -> addConjuncts(Constants.fold(condition), tested));
    List<Expr> computed = outputs.stream().map(Constants::fold).toList();

    VectorCompiler compiler =
        new VectorCompiler(input, Stream.concat(tested.stream(), computed.stream()).toList());
    Condition filter = new Condition.All(tested.stream().map(compiler::condition).toList());
    List<Output> columns = new ArrayList<>();
    for (Expr output : computed) {
      columns.add(new Output(compiler.vector(output), output.type()));
    }
    return new VectorProgram(filter, columns, checkIn);
  }

  /** As in PostgreSQL, a WHERE clause stops at the first conjunct that is NULL. */
  private static void addConjuncts(Expr condition, List<Expr> conjuncts) {
    if (condition instanceof Expr.Special special && special.form() == Expr.Form.AND) {
      special.operands().forEach(operand -> addConjuncts(operand, conjuncts));
    } else {
      conjuncts.add(condition);
    }
  }
}
