package io.serai.sql.function;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.sql.plan.Expr;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One expression, as Serai builds it and as PostgreSQL reads it.
 *
 * @param sql over operands that are written {@code a[1]::type}, {@code a[2]::type} and so on
 */
record Trial(String sql, List<Type> types, ZoneId zone, Function<List<Expr>, Expr> build) {
  /** How many rows are tried again with constants, which take other paths. */
  private static final int ROWS_WITH_CONSTANTS = 40;

  static Trial call(String name, List<Type> types, ZoneId zone) {
    Signature signature = Functions.resolve(name, new ArrayList<>(types));
    return new Trial(
        Oracle.spell(name, operands(types)),
        types,
        zone,
        operands ->
            signature.call(
                IntStream.range(0, types.size())
                    .mapToObj(
                        i -> Casts.apply(operands.get(i), signature.parameters().get(i), zone))
                    .toList(),
                zone));
  }

  static Trial cast(Type from, Type to, ZoneId zone) {
    return new Trial(
        operands(List.of(from)).get(0) + "::" + to,
        List.of(from),
        zone,
        operands -> Casts.apply(operands.get(0), to, zone));
  }

  /** What Serai alone gives for a call on texts. */
  static String value(String name, String... arguments) {
    Trial trial = call(name, Collections.nCopies(arguments.length, Type.TEXT), ZoneOffset.UTC);
    return Constants.evaluate(trial.build.apply(Stream.of(arguments).map(Exprs::text).toList()))
        .toString();
  }

  static List<String> operands(List<Type> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> "a[" + (i + 1) + "]::" + types.get(i))
        .toList();
  }

  /** Describes each row for which Serai's answer is not one that PostgreSQL's allows. */
  List<String> differences(
      Oracle oracle, List<List<@Nullable String>> rows, BiPredicate<String, String> agree)
      throws SQLException {
    List<String> expected = oracle.values(sql, rows, zone);
    List<String> actual = answers(rows, -1);
    List<String> differences = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      Set<String> answers = new TreeSet<>(List.of(actual.get(row)));
      if (row % (rows.size() / ROWS_WITH_CONSTANTS + 1) == 0) {
        for (int constant = 0; constant < Math.min(types.size(), 3); constant++) {
          answers.addAll(answers(List.of(rows.get(row)), constant));
        }
      }
      String wanted = expected.get(row);
      if (!answers.stream().allMatch(answer -> agree.test(answer, wanted))) {
        differences.add(
            "%s in %s for %s: %.200s, not %.200s"
                .formatted(sql, zone, rows.get(row), answers, wanted));
      }
    }
    return differences;
  }

  /** Runs the rows as one batch, each with its number as its weight. */
  private List<String> answers(List<List<@Nullable String>> rows, int constant) {
    Batch batch = Batch.of(types);
    for (List<@Nullable String> row : rows) {
      for (int i = 0; i < types.size(); i++) {
        String text = row.get(i);
        Type type = types.get(i);
        (text == null ? Value.nullOf(type) : TextFormat.of(type, zone).parse(text))
            .appendTo(batch.column(i));
      }
      batch.endRow(batch.size() + 1L);
    }
    List<Expr> operands = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      operands.add(
          i == constant
              ? new Expr.Literal(Value.of(batch.column(i), 0))
              : new Expr.Input(i, types.get(i)));
    }
    Expr expr = build.apply(operands);
    String prefix = Constants.fold(expr).canFail() ? "error " : "undeclared error ";
    String[] answers = new String[rows.size()];
    Batch output =
        RowPrograms.compile(types, List.of(), List.of(expr))
            .run(
                batch,
                (problem, weight) -> answers[(int) weight - 1] = prefix + problem.state().code());
    Column values = output.column(0);
    TextFormat format = TextFormat.of(values.type(), zone);
    for (int row = 0; row < output.size(); row++) {
      answers[(int) output.weight(row) - 1] =
          values.isNull(row) ? "NULL" : format.toString(values.word(row), values.heap());
    }
    return List.of(answers);
  }
}
