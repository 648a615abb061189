package io.serai.maintenance.codegen;

import static io.serai.maintenance.codegen.Expressions.call;
import static io.serai.maintenance.codegen.Expressions.special;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Expr.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random programs must do what the interpreter of constants does, row by row. */
class RandomProgramsTest {
  private static final List<Type> INPUT =
      List.of(Type.INTEGER, Type.INTEGER, Type.TEXT, Type.BOOLEAN);
  private static final Map<Type, List<String>> SAMPLES =
      Map.of(
          Type.INTEGER, List.of("0", "1", "2", "-3", "7", "2147483647"),
          Type.TEXT, List.of("", "1", "short", "a longer text", "another long text"),
          Type.BOOLEAN, List.of("t", "f"));

  private final Random random = new Random(1);
  private final List<Expr> made = new ArrayList<>();

  @Test
  void agreeWithTheInterpreter() {
    for (int round = 0; round < 1500; round++) {
      made.clear();
      List<Expr> conditions =
          Stream.generate(() -> expression(Type.BOOLEAN, 3))
              .filter(it -> !(it instanceof Expr.Special special && special.form() == Form.AND))
              .limit(random.nextInt(3))
              .toList();
      List<Expr> outputs = Stream.generate(() -> expression(pick(INPUT), 4)).limit(3).toList();
      RowProgram program = RowPrograms.compile(INPUT, conditions, outputs);
      for (int size : new int[] {3, 70, 0, 9}) {
        Batch input = batch(size);
        assertThat(Expressions.run(program, input))
            .as("round %d", round)
            .isEqualTo(interpret(conditions, outputs, input));
      }
    }
  }

  private static List<String> interpret(List<Expr> conditions, List<Expr> outputs, Batch input) {
    List<String> lines = new ArrayList<>();
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < input.size(); row++) {
      List<Value> values = Expressions.row(input, row);
      try {
        if (conditions.stream().allMatch(it -> evaluate(it, values).equals(Value.TRUE))) {
          rows.add(
              outputs.stream().map(it -> evaluate(it, values)).toList() + " x" + input.weight(row));
        }
      } catch (SeraiException e) {
        lines.add(e.state().code() + " x" + input.weight(row));
      }
    }
    lines.addAll(rows);
    return lines;
  }

  private static Value evaluate(Expr expr, List<Value> row) {
    return Constants.evaluate(substitute(expr, row));
  }

  private static Expr substitute(Expr expr, List<Value> row) {
    return expr instanceof Expr.Input input
        ? new Expr.Literal(row.get(input.position()))
        : Constants.withOperands(
            expr, expr.operands().stream().map(it -> substitute(it, row)).toList());
  }

  private Batch batch(int size) {
    Batch batch = Batch.of(INPUT);
    boolean withNulls = random.nextBoolean();
    for (int row = 0; row < size; row++) {
      for (Column column : batch.columns()) {
        value(column.type(), withNulls).appendTo(column);
      }
      batch.endRow(random.nextBoolean() ? row + 1 : -row - 1);
    }
    return batch;
  }

  private Value value(Type type, boolean mayBeNull) {
    boolean isNull = mayBeNull && random.nextInt(6) == 0;
    return Expressions.value(type, isNull ? null : pick(Objects.requireNonNull(SAMPLES.get(type))));
  }

  /** Often repeats an earlier expression, in and out of branches. */
  private Expr expression(Type type, int depth) {
    if (depth == 0 || random.nextInt(6) == 0) {
      int position = random.nextBoolean() ? INPUT.indexOf(type) : INPUT.lastIndexOf(type);
      return random.nextInt(4) == 0
          ? new Expr.Literal(value(type, true))
          : new Expr.Input(position, type);
    }
    List<Expr> earlier = made.stream().filter(it -> it.type().equals(type)).toList();
    if (!earlier.isEmpty() && random.nextInt(3) == 0) {
      return pick(earlier);
    }
    Supplier<Expr> same = () -> expression(type, depth - 1);
    Supplier<Expr> test = () -> expression(Type.BOOLEAN, depth - 1);
    Expr expr =
        switch (random.nextInt(6)) {
          case 0 ->
              special(Form.CASE, type, test.get(), same.get(), test.get(), same.get(), same.get());
          case 1 -> special(Form.COALESCE, type, same.get(), same.get(), same.get());
          default ->
              switch (type.kind()) {
                case INTEGER -> call(pick(List.of("+", "-", "*", "/")), same.get(), same.get());
                case TEXT -> call(pick(List.of("nullif", "least")), same.get(), same.get());
                default -> predicate(depth - 1);
              };
        };
    made.add(expr);
    return expr;
  }

  private Expr predicate(int depth) {
    Type type = pick(INPUT);
    Expr operand = expression(type, depth);
    Supplier<Expr> test = () -> expression(Type.BOOLEAN, depth);
    return switch (random.nextInt(7)) {
      case 0 -> special(Form.AND, Type.BOOLEAN, test.get(), test.get(), test.get());
      case 1 -> special(Form.OR, Type.BOOLEAN, test.get(), test.get(), test.get());
      case 2 -> special(Form.NOT, Type.BOOLEAN, test.get());
      case 3 -> special(Form.IS_NULL, Type.BOOLEAN, operand);
      case 4 ->
          new Expr.Special(
              Form.OR,
              Stream.generate(() -> call("=", operand, new Expr.Literal(value(type, true))))
                  .limit(8)
                  .toList(),
              Type.BOOLEAN);
      default -> call(pick(List.of("=", "<", ">=")), operand, expression(type, depth));
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
