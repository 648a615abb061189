package io.serai.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.sql.plan.Expr;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Every function, operator and cast gives PostgreSQL's value or SQLSTATE, through compiled loops.
 */
class FunctionValuesTest {
  private static final int ROWS = Boolean.getBoolean("serai.long") ? 10_000 : 400;
  private static final ZoneId UTC = ZoneId.of("UTC");
  private static final List<ZoneId> ZONES =
      List.of(UTC, ZoneId.of("America/New_York"), ZoneId.of("Pacific/Apia"));

  /** PostgreSQL does not always round these correctly, and nor does Java. */
  private static final Set<String> INEXACT =
      Set.of(
          "exp", "ln", "log", "log10", "power", "pow", "^", "sin", "cos", "tan", "asin", "acos",
          "atan", "atan2", "cot", "cbrt", "||/", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh",
          "sind", "cosd", "tand", "cotd", "asind", "acosd", "atand", "atan2d");

  private static final List<String> FIELDS =
      Samples.split(
          "microseconds|MS|second|minute|hour|day|week|month|quarter|YEAR|decade|century|millennium|"
              + "timezone|timezone_hour|timezone_minute|dow|isodow|doy|isoyear|julian|epoch|qtr|mons|fortnight");
  private static final List<String> ZONE_NAMES =
      Samples.split("UTC|America/New_York|australia/lord_howe|PST|UTC+3|-05:30|Mars");
  private static final List<String> ENCODINGS = Samples.split("hex|BASE64|escape|rot13");
  private static final List<String> COUNTS =
      Samples.split("0|1|2|3|4|7|8|12|20|-1|-2|-3|-9|-2147483647|2147483647");

  private static final List<Type> MODIFIED =
      List.of(
          Type.numeric(12, 2),
          Type.numeric(5, 5),
          Type.numeric(40, 20),
          Type.numeric(4, -2),
          Type.of(Kind.CHAR, 3),
          Type.of(Kind.CHAR, 12),
          Type.of(Kind.VARCHAR, 3),
          Type.of(Kind.TIME, 0),
          Type.of(Kind.TIMESTAMP, 3),
          Type.of(Kind.TIMESTAMPTZ, 0),
          Type.of(Kind.INTERVAL, 2));

  private final Samples samples = new Samples();
  private final List<String> differences = new ArrayList<>();
  private final Oracle oracle;

  FunctionValuesTest() throws SQLException {
    oracle = new Oracle();
  }

  @AfterEach
  void disconnect() throws SQLException {
    oracle.close();
  }

  @Test
  void everyOverload() throws SQLException {
    List<Overload> overloads =
        Library.callable().stream()
            .sorted(Comparator.comparing(it -> it.routine().name() + it.parameters()))
            .toList();
    for (Overload overload : overloads) {
      Optional<List<Type>> types = Samples.parametersOf(overload);
      if (types.isPresent() && overload.result() != Formal.Family.RECORD) {
        call(overload.routine().name(), types.get());
      }
    }
    assertThat(differences).isEmpty();
  }

  @Test
  void everyCast() throws SQLException {
    List<Type> types =
        Stream.concat(Samples.KINDS.stream().map(Samples::typeOf), MODIFIED.stream()).toList();
    for (Type from : types) {
      for (Type to : types) {
        if (Functions.cast(from, to, Coercion.EXPLICIT) == null) {
          continue;
        }
        List<String> values = values(from);
        if (from.kind().isText() && !to.kind().isText()) {
          values =
              fitting(
                  from,
                  Stream.concat(values(to).stream(), Stream.of("", "x", " 1 ", "1.5")).toList());
        }
        if (to.kind() == Kind.INTERVAL && to.precision() != Type.UNLIMITED) {
          values = withoutExtremes(values);
        }
        for (ZoneId zone : zones(List.of(from, to))) {
          check(Trial.cast(from, to, zone), List.of(values), String::equals);
        }
      }
    }
    assertThat(differences).isEmpty();
  }

  @Test
  void operatorsBetweenDifferentTypes() throws SQLException {
    List<Type> numbers =
        List.of(
            Type.SMALLINT, Type.BIGINT, Type.NUMERIC, Type.numeric(12, 2), Type.REAL, Type.DOUBLE);
    List<Type> texts =
        List.of(Type.TEXT, Type.of(Kind.VARCHAR), Type.of(Kind.CHAR), Type.of(Kind.CHAR, 12));
    List<Type> times = List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMPTZ);
    for (List<Type> family : List.of(numbers, texts, times)) {
      List<String> names =
          Samples.split(
              "=|<|greatest|nullif|is distinct from"
                  + (family.equals(numbers) ? "|+|-|*|/" : "|<>"));
      for (List<Type> pair : Lists.cartesianProduct(family, family)) {
        for (String name : names) {
          call(name, pair);
        }
      }
    }
    assertThat(differences).isEmpty();
  }

  @Test
  void constructsOverEveryType() throws SQLException {
    for (Kind kind : Samples.KINDS) {
      Type type = Samples.typeOf(kind);
      call("concat", List.of(type, Type.TEXT));
      call("concat_ws", List.of(Type.TEXT, type, type));
      if (kind != Kind.BYTEA) {
        call("||", List.of(Type.TEXT, type));
      }
      if (kind != Kind.JSON) {
        call("least", List.of(type, type, type));
        call("is not distinct from", List.of(type, type));
      }
    }
    assertThat(differences).isEmpty();
  }

  @Test
  void canonicalFormsAreTheSameExactlyForEqualValues() throws SQLException {
    for (Kind kind : Samples.KINDS.stream().filter(it -> it != Kind.JSON).toList()) {
      List<Type> types = List.of(Samples.typeOf(kind), Samples.typeOf(kind));
      Trial equality = Trial.call("=", types, UTC);
      Trial sameForm =
          new Trial(
              equality.sql(),
              types,
              UTC,
              operands ->
                  Library.call("=", Type.BOOLEAN, form(operands.get(0)), form(operands.get(1))));
      List<String> edges = samples.of(kind, 0);
      differences.addAll(
          sameForm.differences(
              oracle, nullable(Lists.cartesianProduct(edges, edges)), String::equals));
    }
    assertThat(differences).isEmpty();
  }

  @Test
  void overflowThatPostgresMissesIsAnError() {
    Expr last = literal(Type.TIMESTAMP, "294276-12-31");
    Expr span = Library.call("-", Type.INTERVAL, last, literal(Type.TIMESTAMP, "1900-01-01"));
    Expr rounded =
        Casts.apply(
            literal(Type.INTERVAL, "2562047788:00:54.775807"), Type.of(Kind.INTERVAL, 2), UTC);
    assertThatThrownBy(() -> Constants.evaluate(span)).hasMessage("interval out of range");
    assertThatThrownBy(() -> Constants.evaluate(rounded)).hasMessage("interval out of range");
  }

  @Test
  void averages() throws SQLException {
    for (Type type : List.of(Type.BIGINT, Type.NUMERIC, Type.DOUBLE, Type.INTERVAL)) {
      String sum = "a[1]::" + type;
      String sql =
          "(SELECT avg(CASE n WHEN 1 THEN %s ELSE '0' END) FROM generate_series(1, a[2]::int) n)"
              .formatted(sum);
      Trial trial =
          new Trial(
              sql,
              List.of(type, Type.BIGINT),
              UTC,
              operands -> Functions.average(operands.get(0), operands.get(1)));
      // PostgreSQL also sums the squares of floats, which the largest overflow.
      List<String> sums = values(type).stream().filter(it -> !it.matches(".*e30\\d|-0")).toList();
      differences.addAll(
          trial.differences(
              oracle,
              nullable(Lists.cartesianProduct(sums, Samples.split("1|2|3|7|100"))),
              String::equals));
    }
    assertThat(differences).isEmpty();
  }

  private void call(String name, List<Type> types) throws SQLException {
    List<List<String>> choices = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      choices.add(arguments(name, types, i));
    }
    BiPredicate<String, String> agree = String::equals;
    if (INEXACT.contains(name)) {
      agree =
          types.contains(Type.DOUBLE)
              ? FunctionValuesTest::areNeighbours
              : FunctionValuesTest::differInLastDigit;
    }
    for (ZoneId zone : zones(types)) {
      check(Trial.call(name, types, zone), choices, agree);
    }
  }

  /** Values that mean something to this parameter. */
  private List<String> arguments(String name, List<Type> types, int position) {
    Type type = types.get(position);
    if (name.contains("~~") || name.equals("like_escape")) {
      return position == 1 && name.equals("like_escape")
          ? Samples.split("|a|é|\\|%|ab")
          : samples.joined(
              Samples.split(position == 0 ? "a|a|b|É|é|%|\\| " : "a|b|é|%|%|%|_|_|\\"), 200);
    }
    if (Oracle.takesPath(name) && position == 1) {
      return Samples.split(
          "$|strict $.b|$.aa[0] == 2|$a|$.|@|$ ? (@ > 0|1.5e1.abs()|$.\"\\u0062\"|$.**.size");
    }
    if (name.startsWith("regexp_") && type.equals(Type.TEXT) && position > 1) {
      return Samples.split("|i|g|gi|n|q|\\&z");
    }
    if (type.equals(Type.TEXT)) {
      return switch (name) {
        case "extract", "date_part", "date_trunc" -> position == 0 ? FIELDS : ZONE_NAMES;
        case "timezone" -> ZONE_NAMES;
        case "encode" -> ENCODINGS;
        case "decode" ->
            position == 0 ? Samples.split("|6a 0B|6|YQ==|YW\nJj|YQ|\\x41|\\101\\\\é") : ENCODINGS;
        case "normalize", "is_normalized" ->
            position == 0 ? Samples.split("é|e\u0301|ǆ|a") : Samples.split("NFC|nfd|NFKC|NFKD|NF");
        case "format" ->
            samples.joined(Samples.split("a|é|%|%s|%I|%L|%%|%1$s|%-4s|%4L|%0$s|1|$"), 200);
        case "unistr" ->
            samples.joined(
                Samples.split("a|\\\\|\\0061|\\+01F600|\\u00e9|\\U0001F600|\\d83d\\de00|\\"), 99);
        case "parse_ident" -> samples.joined(Samples.split("a|B|É|1|$|.|.| |\"|\"A b\"|()"), 200);
        case "pg_size_bytes" ->
            Samples.split("1|-1.5kB| 2 mb |1e3 bytes|.5GB|9 PB|9000PB|1 B|kB|1.2.3|");
        case "make_timestamptz" -> Samples.split("UTC|America/New_York|PST|+2|-05:30|3|Mars");
        case "to_char", "to_number" -> Samples.split("|FM9990.00|HH24:MI");
        default -> values(type);
      };
    }
    if (!type.equals(Type.TEXT) && strainsPostgres(name, types)) {
      return withoutExtremes(values(type));
    }
    if (name.equals("width_bucket") && !type.equals(Type.INTEGER)) {
      // Over a vast range PostgreSQL rounds a value into the bucket beyond the last.
      return Samples.split("0|0.1|0.3|1|-1|2.5|10|-7.25|100|NaN|Infinity|-Infinity");
    }
    if (name.equals("factorial")) {
      return Samples.split("-1|0|1|20|21|100|32178");
    }
    if (name.startsWith("make_")) {
      return Samples.split(
          position == 0 ? "-4714|-1|0|1|23|24|2023|2024|300000" : "0|1|2|3|5|11|12|24|29|60");
    }
    if (type.equals(Type.INTEGER)
        && position > 0
        && Character.isLetter(name.charAt(0))
        && !name.equals("mod")) {
      return name.equals("repeat") ? COUNTS.subList(0, COUNTS.size() - 1) : COUNTS;
    }
    return values(type);
  }

  /** At the ends of the range PostgreSQL overflows here without noticing, or drops digits. */
  private static boolean strainsPostgres(String name, List<Type> types) {
    return switch (name) {
      case "+", "overlaps" -> types.contains(Type.TIME);
      case "-" -> types.stream().allMatch(type -> type.kind().sqlName().startsWith("timestamp"));
      case "timezone" -> types.contains(Type.INTERVAL);
      case "extract" -> !types.contains(Type.INTERVAL);
      default -> false;
    };
  }

  private static List<String> withoutExtremes(List<String> values) {
    return values.stream()
        .filter(it -> !it.matches("(294276-|2562047788:|-2147483648 days).*"))
        .toList();
  }

  private List<String> values(Type type) {
    return fitting(type, samples.of(type.kind(), ROWS / 16));
  }

  private static List<String> fitting(Type type, List<String> values) {
    return values.stream().filter(it -> fits(type, it)).toList();
  }

  private static Expr literal(Type type, String text) {
    return new Expr.Literal(TextFormat.of(type, UTC).parse(text));
  }

  private static boolean fits(Type type, String text) {
    try {
      TextFormat.of(type, UTC).parse(text);
      return true;
    } catch (SeraiException tooLarge) {
      return false;
    }
  }

  /** Tries every combination if there are few, else a sample; and some with NULLs. */
  private void check(Trial trial, List<List<String>> choices, BiPredicate<String, String> agree)
      throws SQLException {
    List<List<@Nullable String>> rows = new ArrayList<>();
    if (choices.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) <= ROWS) {
      rows.addAll(nullable(Lists.cartesianProduct(choices)));
    } else {
      Stream.generate(() -> choices.stream().map(samples::pick).toList())
          .limit(ROWS)
          .forEach(row -> rows.add(new ArrayList<>(row)));
    }
    for (int nulls = 1; nulls < Math.min(8, 1 << choices.size()); nulls++) {
      List<@Nullable String> row = new ArrayList<>();
      for (List<String> values : choices) {
        row.add((nulls >> row.size() & 1) != 0 ? null : values.get(0));
      }
      rows.add(row);
    }
    // An array needs a column even if the call has no operand.
    rows.forEach(row -> row.add(""));
    trial.differences(oracle, rows, agree).stream().limit(3).forEach(differences::add);
  }

  private static List<List<@Nullable String>> nullable(List<List<String>> rows) {
    return rows.stream().<List<@Nullable String>>map(ArrayList::new).toList();
  }

  private static List<ZoneId> zones(List<Type> types) {
    return types.stream().anyMatch(type -> type.kind() == Kind.TIMESTAMPTZ) ? ZONES : List.of(UTC);
  }

  /** A value's canonical form as text, which differs whenever the representation does. */
  private static Expr form(Expr value) {
    Expr canonical = Functions.canonical(value);
    return value.type().kind().isText()
        ? Exprs.relabel(canonical, Type.TEXT)
        : Casts.apply(canonical, Type.TEXT, UTC);
  }

  private static boolean differInLastDigit(String a, String b) {
    return a.equals(b)
        || (a.length() == b.length()
            && (a + b).matches("[-.\\d]+")
            && new BigDecimal(a)
                .subtract(new BigDecimal(b))
                .unscaledValue()
                .abs()
                .equals(BigInteger.ONE));
  }

  private static boolean areNeighbours(String a, String b) {
    Double x = Doubles.tryParse(a);
    Double y = Doubles.tryParse(b);
    return a.equals(b) || (x != null && y != null && x != 0 && Math.abs(x - y) <= 2 * Math.ulp(x));
  }
}
