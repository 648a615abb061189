package io.serai.maintenance.codegen;

import static io.serai.maintenance.codegen.Expressions.append;
import static io.serai.maintenance.codegen.Expressions.call;
import static io.serai.maintenance.codegen.Expressions.cast;
import static io.serai.maintenance.codegen.Expressions.integer;
import static io.serai.maintenance.codegen.Expressions.literal;
import static io.serai.maintenance.codegen.Expressions.run;
import static io.serai.maintenance.codegen.Expressions.special;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Expr.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowProgramsTest {
  private static final List<Type> INPUT = List.of(Type.INTEGER, Type.INTEGER, Type.TEXT);
  private static final Expr A = new Expr.Input(0, Type.INTEGER);
  private static final Expr B = new Expr.Input(1, Type.INTEGER);
  private static final Expr NAME = new Expr.Input(2, Type.TEXT);

  private final Batch batch = Batch.of(INPUT);

  RowProgramsTest() {
    append(batch, 1, 6, 3, "a name in the heap");
    append(batch, -2, 7, 0, "inline");
    append(batch, 3, null, 1, null);
  }

  @Test
  void reportsAnErrorOnceWithItsWeightAndLeavesTheRowOut() {
    assertThat(run(compile(List.of(), call("/", A, B), call("%", A, B), NAME), batch))
        .containsExactly("22012 x-2", "[2, 0, a name in the heap] x1", "[NULL, NULL, NULL] x3");
  }

  @Test
  void rowsBetweenAFewGapsKeepTheirValuesAndWeights() {
    Batch many = Batch.of(INPUT);
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 200; row++) {
      boolean isKept = !List.of(0, 70, 71, 199).contains(row);
      String a = row % 9 == 0 ? null : "" + row;
      append(many, row - 300, a, isKept ? 1 : 0, "a name in the heap " + row);
      if (isKept) {
        expected.add(
            "[%s, a name in the heap %d] x%d".formatted(a == null ? "NULL" : a, row, row - 300));
      }
    }
    assertThat(run(compile(List.of(call("<>", B, integer(0))), A, NAME), many)).isEqualTo(expected);
  }

  @Test
  void aConditionGuardsWhatFollowsIt() {
    List<Expr> conditions =
        List.of(call("<>", B, integer(0)), call(">", call("/", A, B), integer(1)));
    assertThat(run(compile(conditions, call("/", A, B)), batch)).containsExactly("[2] x1");
  }

  @Test
  void aSlowCallInSeveralBranchesServesEachRowOfEachBatch() {
    Expr found = call("substring", NAME, literal(Type.TEXT, "n.*e"));
    Expr isFound = special(Form.NOT, Type.BOOLEAN, special(Form.IS_NULL, Type.BOOLEAN, found));
    Expr kept = special(Form.OR, Type.BOOLEAN, call("=", B, integer(3)), isFound);
    Expr shown = special(Form.CASE, Type.TEXT, call("<", A, integer(9)), found, NAME);
    RowProgram program = compile(List.of(kept), shown);
    Batch next = Batch.of(INPUT);
    append(next, 1, 1, 0, "nine");
    append(next, 1, 1, 3, "six");
    append(next, -1, 9, 0, "no use to the next");

    assertThat(run(program, batch)).containsExactly("[name in the he] x1", "[nline] x-2");
    assertThat(run(program, next))
        .containsExactly("[nine] x1", "[NULL] x1", "[no use to the next] x-1");
  }

  @Test
  void findsEachFieldOfALongTextWhereverItsSeparatorsFall() {
    Batch texts = Batch.of(INPUT);
    List<String> expected = new ArrayList<>();
    for (String text : List.of("/a//b./éé/.///////0123456789/", "no separator", "1234567/./x")) {
      String[] fields = text.split("/", -1);
      for (int field = 1; field <= fields.length + 2; field++) {
        append(texts, 1, field, 0, text);
        expected.add("[" + (field <= fields.length ? fields[field - 1] : "") + "] x1");
      }
    }
    assertThat(run(compile(List.of(), call("split_part", NAME, literal(Type.TEXT, "/"), A)), texts))
        .isEqualTo(expected);
  }

  @Test
  void aConstantErrorIsRaisedOnlyByRowsThatReachIt() {
    Expr failing = call("/", integer(1), integer(0));
    Expr choice = special(Form.CASE, Type.INTEGER, call("=", B, integer(1)), failing, B);
    assertThat(run(compile(List.of(), choice), batch))
        .containsExactly("22012 x3", "[3] x1", "[0] x-2");
  }

  @Test
  void picksColumnsAndConstantsWithoutCompilingOrCopying() {
    int compiled = Loops.compiled();
    RowProgram program =
        compile(
            List.of(),
            NAME,
            cast(A, Type.BIGINT),
            call("+", integer(1), integer(2)),
            literal(Type.TEXT, null));
    Batch output = program.run(batch, (problem, weight) -> {});

    assertThat(Loops.compiled()).isEqualTo(compiled);
    assertThat(output.column(0)).isSameAs(batch.column(2));
    assertThat(output.types()).containsExactly(Type.TEXT, Type.BIGINT, Type.INTEGER, Type.TEXT);
    assertThat(run(program, batch)).contains("[inline, 7, 3, NULL] x-2");
  }

  @Test
  void filteredColumnsBorrowTheirHeap() {
    RowProgram program = compile(List.of(call("=", A, integer(6))), NAME);
    assertThat(program.run(batch, (problem, weight) -> {}).column(0).heap())
        .isSameAs(batch.column(2).heap());
  }

  @Test
  void otherLiteralsCompileNothing() {
    compile(List.of(call(">", A, integer(1))), call("*", B, integer(2)));
    int compiled = Loops.compiled();
    RowProgram program = compile(List.of(call(">", A, integer(6))), call("*", A, integer(5)));

    assertThat(Loops.compiled()).isEqualTo(compiled);
    assertThat(run(program, batch)).containsExactly("[35] x-2");
  }

  @Test
  void computesARepeatedExpressionOnce() {
    Batch output =
        compile(List.of(), call("+", A, B), call("+", A, B)).run(batch, (problem, weight) -> {});
    assertThat(output.column(0)).isSameAs(output.column(1));
  }

  @Test
  void searchesAListOfTenThousandItems() {
    List<Expr> items = new ArrayList<>();
    IntStream.range(0, 10_000).forEach(i -> items.add(call("=", A, integer(20_000 - 2 * i))));
    Expr in = new Expr.Special(Form.OR, List.copyOf(items), Type.BOOLEAN);
    items.add(call("=", A, literal(Type.INTEGER, null)));
    Expr withNull = new Expr.Special(Form.OR, items, Type.BOOLEAN);

    assertThat(run(compile(List.of(), in, withNull), batch))
        .containsExactly("[t, t] x1", "[f, NULL] x-2", "[NULL, NULL] x3");
  }

  @Test
  void aBatchOfSlowCallsCanBeStoppedMidwayAndThatIsNoRowsError() {
    IntStream.range(0, 20).forEach(i -> append(batch, 1, i, i, "name"));
    SeraiException canceled = SqlState.QUERY_CANCELED.error("canceled");
    Expr matches = call("~", NAME, literal(Type.TEXT, "(a*)*\\1b"));
    RowProgram program =
        RowPrograms.compile(
            INPUT,
            List.of(matches),
            List.of(),
            () -> {
              throw canceled;
            });

    assertThatThrownBy(() -> run(program, batch)).isSameAs(canceled);
  }

  @Test
  void computesAThousandOutputs() {
    Expr[] outputs =
        IntStream.range(0, 1000).mapToObj(i -> call("+", B, integer(i))).toArray(Expr[]::new);
    Batch output = compile(List.of(), outputs).run(batch, (problem, weight) -> {});
    assertThat(Stream.of(output.columns()).map(column -> column.word(0)))
        .containsExactlyElementsOf(LongStream.range(3, 1003).boxed().toList());
  }

  @Test
  void choosesAmongManyBranchesWideOrDeep() {
    List<Expr> branches = new ArrayList<>();
    Expr nested = integer(-1);
    for (int i = 0; i < 2000; i++) {
      branches.addAll(List.of(call("=", A, integer(1999 - i)), call("-", A, integer(i))));
    }
    for (int i = 0; i < 200; i++) {
      nested = special(Form.CASE, Type.INTEGER, call("=", A, integer(i)), integer(10 * i), nested);
    }
    branches.add(B);

    assertThat(
            run(
                compile(List.of(), new Expr.Special(Form.CASE, branches, Type.INTEGER), nested),
                batch))
        .containsExactly("[-1987, 60] x1", "[-1985, 70] x-2", "[1, -1] x3");
  }

  private static RowProgram compile(List<Expr> conditions, Expr... outputs) {
    return RowPrograms.compile(INPUT, conditions, List.of(outputs));
  }
}
