package io.serai.sql.function;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.type.Type;
import io.serai.sql.function.Formal.Family;
import io.serai.sql.function.array.ArraySearch;
import io.serai.sql.function.text.Splitting;
import io.serai.sql.plan.Expr;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Everything that takes or gives an array agrees with PostgreSQL, on arrays of every shape. */
class ArrayFunctionsTest {
  private static final int ROWS = Boolean.getBoolean("serai.long") ? 5000 : 250;
  private static final ZoneId ZONE = ZoneId.of("Pacific/Apia");
  private static final List<String> SHAPES =
      Samples.split(
          "{}|{?}|{?}|{?,?}|{?,?}|{?,?,?,?,?}|[-1:0]={?,?}|[3:3]={?}|{{?,?}}|{{?,?},{?,?}}"
              + "|[0:1][-1:0]={{?,?},{?,?}}|{{{?},{?}}}|{"
              + String.join(",", Collections.nCopies(40, "?"))
              + "}");

  private final Random random = new Random(Long.getLong("serai.seed", 1));

  private final List<String> differences = new ArrayList<>();
  @AutoClose private final Oracle oracle = new Oracle();

  ArrayFunctionsTest() throws SQLException {}

  static Stream<Type> elements() {
    return Stream.of(Type.INTEGER, Type.NUMERIC, Type.TEXT, Type.TIMESTAMPTZ);
  }

  @AfterEach
  void nothingDiffered() {
    assertThat(differences).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("elements")
  void everyOverload(Type element) throws SQLException {
    for (Overload overload : Library.callable()) {
      if (isAboutArrays(overload) && !overload.returnsSet()) {
        List<Type> types = overload.parameters().stream().map(it -> typeOf(it, element)).toList();
        check(Trial.call(overload.routine().name(), types, ZONE));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("elements")
  void subscriptsAndSlices(Type element) throws SQLException {
    Type array = Type.arrayOf(element);
    Type at = Type.INTEGER;
    check("(%s)[%s]", List.of(array, at), it -> Members.element(it.get(0), it.subList(1, 2)));
    check(
        "(%s)[%s][%s]", List.of(array, at, at), it -> Members.element(it.get(0), it.subList(1, 3)));
    check("(%s)[%s:%s]", List.of(array, at, at), it -> Members.slice(it.get(0), it.subList(1, 3)));
    check(
        "(%s)[%s:%s][%s:%s]",
        List.of(array, at, at, at, at), it -> Members.slice(it.get(0), it.subList(1, 5)));
    check("ARRAY[%s, %s]", List.of(array, array), it -> Members.stack(array, it));
  }

  @ParameterizedTest
  @MethodSource("elements")
  void anyAndAll(Type element) throws SQLException {
    for (String operator : element.equals(Type.TEXT) ? List.of("=", "~~") : List.of("=", "<")) {
      for (boolean all : List.of(false, true)) {
        check(
            "%s " + operator + (all ? " ALL" : " ANY") + " (%s)",
            List.of(element, Type.arrayOf(element)),
            it -> Members.quantified(it.get(0), operator, all, it.get(1), UTC));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("elements")
  void castsAndCanonicalForms(Type element) throws SQLException {
    Type array = Type.arrayOf(element);
    for (Type to : List.of(Type.SMALLINT, Type.numeric(2, 1), Type.DOUBLE, Type.TEXT, Type.DATE)) {
      if (Functions.cast(element, to, Coercion.EXPLICIT) != null) {
        check(Trial.cast(array, Type.arrayOf(to), ZONE));
      }
    }
    check(
        "%s = %s",
        List.of(array, array),
        it ->
            Library.call(
                "=",
                Type.BOOLEAN,
                Casts.apply(Functions.canonical(it.get(0)), Type.TEXT, UTC),
                Casts.apply(Functions.canonical(it.get(1)), Type.TEXT, UTC)));
  }

  private static boolean isAboutArrays(Overload overload) {
    Class<?> topic = overload.routine().method().getDeclaringClass();
    return topic == Splitting.class
        || topic.getPackage().equals(ArraySearch.class.getPackage())
        || overload.parameters().contains(Family.ANYARRAY);
  }

  private static Type typeOf(Formal formal, Type element) {
    if (formal instanceof Family family) {
      return family.isArray() ? Type.arrayOf(element) : element;
    }
    return ((Formal.Exact) formal).type();
  }

  private void check(String sql, List<Type> types, Function<List<Expr>, Expr> build)
      throws SQLException {
    check(new Trial(sql.formatted(Trial.operands(types).toArray()), types, ZONE, build));
  }

  private void check(Trial trial) throws SQLException {
    List<List<@Nullable String>> rows = new ArrayList<>();
    while (rows.size() < ROWS) {
      List<@Nullable String> row = new ArrayList<>();
      trial.types().forEach(type -> row.add(valueOf(type)));
      rows.add(row);
    }
    trial.differences(oracle, rows, String::equals).stream().limit(3).forEach(differences::add);
  }

  /** Drawn from few values, so that arguments often meet. */
  private @Nullable String valueOf(Type type) {
    if (random.nextInt(12) == 0) {
      return null;
    }
    if (type.isArray()) {
      return pick(SHAPES)
          .chars()
          .mapToObj(c -> c == '?' ? quoted(valueOf(type.element())) : Character.toString(c))
          .collect(Collectors.joining());
    }
    return pick(
        Samples.split(
            switch (type.kind()) {
              case BOOLEAN -> "t|f";
              case INTEGER -> "-1|0|1|1|2|2|3";
              case NUMERIC -> "1|1.00|-1|0.25|NaN|123456789012345678901234567890.0";
              case TIMESTAMPTZ -> "2024-01-01 00:00Z|2024-06-01 23:00Z|infinity";
              default -> "|a|1|,|a%|é,,a,|longer than a word, a";
            }));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String quoted(@Nullable String element) {
    return element == null ? "NULL" : '"' + element + '"';
  }
}
