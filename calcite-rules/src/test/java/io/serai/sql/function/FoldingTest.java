package io.serai.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What folding tells the planner. That it changes no result is checked against PostgreSQL. */
class FoldingTest {
  private static final Expr PRICE = new Expr.Input(0, Type.numeric(15, 2));
  private static final Expr AMOUNT = new Expr.Input(1, Type.NUMERIC);
  private static final Expr COUNT = new Expr.Input(2, Type.INTEGER);
  private static final Expr NAME = new Expr.Input(3, Type.TEXT);
  private static final Expr DAY = new Expr.Input(4, Type.DATE);
  private static final Expr MOMENT = new Expr.Input(5, Type.TIMESTAMP);

  @Test
  void provesCallsSafe() {
    assertThat(
            List.of(
                call("*", PRICE, call("-", integer(1), PRICE)),
                call("round", call("/", PRICE, integer(100)), integer(2)),
                call("%", COUNT, integer(-1)),
                call("/", COUNT, integer(2)),
                call("~~", NAME, Exprs.text("%a\\_")),
                call("substring", NAME, COUNT, integer(2)),
                call("date_trunc", Exprs.text("week"), MOMENT),
                call("extract", Exprs.text("year"), DAY)))
        .noneMatch(Expr::canFail);
  }

  @Test
  void leavesCallsFallibleThatSomeRowBreaks() {
    assertThat(
            List.of(
                call("*", AMOUNT, integer(10)),
                call("/", PRICE, PRICE),
                call("/", PRICE, literal(Type.NUMERIC, "0.00")),
                call("/", COUNT, integer(-1)),
                call("+", COUNT, integer(1)),
                call("~~", NAME, Exprs.text("a\\")),
                call("substring", NAME, integer(1), COUNT),
                call("extract", Exprs.text("hour"), DAY),
                call("date_trunc", Exprs.text("month"), MOMENT),
                call("date_part", Exprs.text("year"), DAY)))
        .allMatch(Expr::canFail);
  }

  @Test
  void comparesADateWithAMidnightAsDates() {
    assertThat(
            call(
                "<=",
                DAY,
                call("-", literal(Type.DATE, "1998-12-01"), literal(Type.INTERVAL, "90 days"))))
        .isEqualTo(call("<=", DAY, literal(Type.DATE, "1998-09-02")));
    assertThat(call("<", DAY, literal(Type.TIMESTAMP, "1998-09-02 00:00:01")).operands())
        .allMatch(operand -> operand.type().equals(Type.TIMESTAMP));
  }

  @Test
  void aQuotientOfLongsHasTheRepresentationOfItsText() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      Expr a =
          literal(
              Type.NUMERIC,
              BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(30))
                  .toPlainString());
      Expr b =
          literal(
              Type.NUMERIC,
              BigDecimal.valueOf(random.nextLong() >> random.nextInt(64) | 1, random.nextInt(30))
                  .toPlainString());
      for (Expr result : List.of(call("/", a, b), call("*", a, b))) {
        assertThat(result).isEqualTo(literal(Type.NUMERIC, Constants.evaluate(result).toString()));
      }
    }
  }

  private static Expr call(String name, Expr... operands) {
    Signature signature = Functions.resolve(name, Stream.of(operands).map(Expr::type).toList());
    List<Expr> cast = new ArrayList<>();
    for (Expr operand : operands) {
      cast.add(Casts.apply(operand, signature.parameters().get(cast.size()), ZoneOffset.UTC));
    }
    return Constants.fold(signature.call(cast, ZoneOffset.UTC));
  }

  private static Expr integer(int value) {
    return new Expr.Literal(Value.of(Type.INTEGER, value));
  }

  private static Expr literal(Type type, String text) {
    return new Expr.Literal(TextFormat.of(type, ZoneOffset.UTC).parse(text));
  }
}
