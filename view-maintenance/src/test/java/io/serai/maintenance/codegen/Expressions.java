package io.serai.maintenance.codegen;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Signature;
import io.serai.sql.plan.Expr;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shorthand for the expressions and batches of tests. */
final class Expressions {
  private Expressions() {}

  static Expr literal(Type type, @Nullable Object text) {
    return new Expr.Literal(value(type, text));
  }

  static Expr integer(long value) {
    return literal(Type.INTEGER, value);
  }

  static Expr call(String name, Expr... operands) {
    Signature signature = Functions.resolve(name, Stream.of(operands).map(Expr::type).toList());
    List<Expr> cast = new ArrayList<>();
    for (Expr operand : operands) {
      cast.add(cast(operand, signature.parameters().get(cast.size())));
    }
    return signature.call(cast, ZoneOffset.UTC);
  }

  static Expr cast(Expr operand, Type type) {
    return Objects.requireNonNull(Functions.cast(operand.type(), type, Coercion.EXPLICIT))
        .call(List.of(operand), ZoneOffset.UTC);
  }

  static Expr special(Expr.Form form, Type type, Expr... operands) {
    return new Expr.Special(form, List.of(operands), type);
  }

  static Value value(Type type, @Nullable Object text) {
    return text == null
        ? Value.nullOf(type)
        : TextFormat.of(type, ZoneOffset.UTC).parse(text.toString());
  }

  static void append(Batch batch, long weight, @Nullable Object... texts) {
    for (int i = 0; i < texts.length; i++) {
      value(batch.column(i).type(), texts[i]).appendTo(batch.column(i));
    }
    batch.endRow(weight);
  }

  static List<Value> row(Batch batch, int row) {
    return Stream.of(batch.columns()).map(column -> Value.of(column, row)).toList();
  }

  /** Each error as {@code code xweight}, then each row as {@code [values] xweight}. */
  static List<String> run(RowProgram program, Batch input) {
    List<String> lines = new ArrayList<>();
    Batch output =
        program.run(input, (problem, weight) -> lines.add(problem.state().code() + " x" + weight));
    for (int row = 0; row < output.size(); row++) {
      lines.add(row(output, row) + " x" + output.weight(row));
    }
    return lines;
  }
}
