package io.serai.sql.function;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Edge and random values of every type, as text. */
final class Samples {
  static final Type MOOD = Type.enumeration("mood", List.of("sad", "indifferent", "ok", "happy"));

  /** The kinds that have samples here. */
  static final List<Kind> KINDS = List.copyOf(EnumSet.range(Kind.BOOLEAN, Kind.ENUM));

  private static final List<String> PIECES =
      split("a|b|A|ab| |  |%|_|\\|é|É|ß|İ|ǆ|€|😀|1|,|\t|Hello World");

  private static final Map<Kind, List<String>> EDGES =
      edges(
          """
      BOOLEAN t|f
      SMALLINT 0|1|-1|2|3|-7|10|255|32767|-32768
      INTEGER 0|1|-1|2|3|-7|10|31|33|64|32768|55296|65536|1114111|1114112|2147483647|-2147483648
      BIGINT 0|1|-1|2|-7|16777217|2147483648|36028797018963967|36028797018963968|-36028797018963968|\
      9007199254740993|9223372036854775807|-9223372036854775808
      NUMERIC 0|0.00|1|1.00|-1|2|3|-3|0.5|-0.5|1.5|2.5|-2.5|0.9|1.1|10|17|9999|10000|0.0001|0.00009999|\
      99.995|32767.5|-2147483648.5|36028797018963967|-36028797018963968|360287970189639.68|\
      9223372036854775807.4|9223372036854775807.5|1.00000000000000000000001|1e-46|1e-127|1e-130|1e39|\
      1e-330|1e309|NaN|Infinity|-Infinity
      REAL 0|-0|1|-1|0.1|0.5|1.5|-2.5|1e-45|1e-30|1e30|3.4028235e38|32767.5|2147483648|16777216|NaN|\
      Infinity|-Infinity
      DOUBLE 0|-0|1|-1|2|3|0.1|0.5|1.5|-2.5|59.9999999|60|5e-324|1e-300|1e-46|1e39|1e300|710|-746|\
      1.7976931348623157e308|2147483647.5|-2147483648.5|9223372036854775808|-9223372036854775808|\
      1700000000.1234565|NaN|Infinity|-Infinity
      TEXT |a|a |A|@AZ[`az{|ab|abc|  padded  |1234567|12345678|abcabcabc|é|aéé€😀z|a,b,,c|,
      BYTEA \\x|\\x00|\\xff|\\x5c|\\x0001|\\x00000000000000|\\x0000000000000000
      DATE 2000-01-01|1999-12-31|2024-02-29|2023-01-31|2021-01-03|2018-12-31|2011-12-30|2024-03-10|\
      0001-01-01|0001-12-31 BC|0101-06-15 BC|4714-11-24 BC|294276-12-31|294277-01-01|5874897-12-31|\
      infinity|-infinity
      TIME 00:00|24:00|12:00|23:59:59.999999|00:00:00.5|01:02:03.0045
      TIMESTAMP 2000-01-01|1999-12-31 23:59:59.9995|2024-02-29 12:00|2023-01-31 23:30|2024-03-10 02:30|\
      2024-11-03 01:30|2024-11-03 05:30|2024-11-03 06:30|2024-03-09 07:30|2011-12-30 09:59:59|\
      2011-12-30 10:00|1883-11-18 12:00|0001-12-31 01:02:03.4 BC|4714-11-24 00:00 BC|\
      294276-12-31 23:59:59.999999|infinity|-infinity
      INTERVAL 0|1 day|24:00|1 mon|30 days|-1 mon|1 year|360 days|1 mon -1 day|-1 day +01:00|\
      1 mon -00:00:00.000001|-00:00:00.5|00:15|05:30|-08:00|1234 years 11 mons 45 days 100:59:59.9995|\
      2147483647 mons|-2147483648 days|2562047788:00:54.775807
      UUID 00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff
      JSON null|true|false|1|1.0|-2.5|1e5|1e30|1e400|"1"|"a"|[]|[1, 2.0]|[1,2]|{}|{"b": 1, "aa": [2]}|\
      {"a":1,"a":2}
      ENUM sad|indifferent|ok|happy
      """);

  private final Random random = new Random(Long.getLong("serai.seed", 1));

  static Type typeOf(Kind kind) {
    return kind == Kind.ENUM ? MOOD : Type.of(kind);
  }

  /** Sample types for the parameters of an overload; empty if there are none for one of them. */
  static Optional<List<Type>> parametersOf(Overload overload) {
    List<Type> types =
        overload.parameters().stream()
            .flatMap(formal -> KINDS.stream().map(Samples::typeOf).filter(formal::admits).limit(1))
            .toList();
    return Optional.of(types)
        .filter(it -> it.size() == overload.parameters().size() && !overload.returnsSet());
  }

  static Type typeOf(Formal formal) {
    if (formal instanceof Formal.Exact exact) {
      return exact.type();
    }
    return Stream.of(Type.INTEGER, MOOD)
        .filter(formal::admits)
        .findFirst()
        .orElse(Type.arrayOf(Type.INTEGER));
  }

  static List<String> split(String choices) {
    return List.of(choices.split("\\|", -1));
  }

  /** Some values of a kind: every edge, and as many random ones as asked for. */
  List<String> of(Kind kind, int randomCount) {
    Kind alike =
        switch (kind) {
          case CHAR, VARCHAR -> Kind.TEXT;
          case TIMESTAMPTZ -> Kind.TIMESTAMP;
          case JSONB -> Kind.JSON;
          default -> kind;
        };
    List<String> edges = Objects.requireNonNull(EDGES.get(alike));
    Stream<String> others = Stream.generate(() -> any(alike, edges)).limit(randomCount);
    Stream<String> all = Stream.concat(edges.stream(), others).distinct();
    return all.map(
            text ->
                kind == Kind.TIMESTAMPTZ ? text.replaceFirst("(?<=\\d)( BC)?$", " +00$1") : text)
        .toList();
  }

  /** Texts made of a few of the given pieces. */
  List<String> joined(List<String> pieces, int count) {
    return Stream.generate(() -> join(pieces)).limit(count).toList();
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String any(Kind kind, List<String> edges) {
    return switch (kind) {
      case SMALLINT -> Long.toString(whole(16));
      case INTEGER -> Long.toString(whole(32));
      case BIGINT -> Long.toString(whole(64));
      case NUMERIC ->
          new BigDecimal(
                  BigInteger.valueOf(whole(64)).shiftLeft(random.nextInt(4) / 3 * 40),
                  random.nextInt(20))
              .toPlainString();
      case REAL, DOUBLE ->
          Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-3, 8)));
      case TEXT -> join(PIECES);
      case BYTEA -> "\\x" + HexFormat.of().formatHex(bytes(pick(List.of(1, 3, 9, 56, 57, 114))));
      case DATE -> date();
      case TIME -> time();
      case TIMESTAMP -> date() + " " + time();
      case INTERVAL -> whole(12) + " mons " + whole(12) + " days " + whole(40) + " us";
      case UUID -> HexFormat.of().formatHex(bytes(16));
      default -> pick(edges);
    };
  }

  /** Of any magnitude up to so many bits, each as likely as the others. */
  private long whole(int bits) {
    return random.nextLong() >> (Long.SIZE - 1 - random.nextInt(bits));
  }

  String join(List<String> pieces) {
    return Stream.generate(() -> pick(pieces))
        .limit(random.nextInt(9))
        .collect(Collectors.joining());
  }

  private String date() {
    return LocalDate.ofEpochDay(random.nextInt(-30_000, 30_000)).toString();
  }

  private String time() {
    return Value.of(Type.TIME, random.nextLong(Dates.MICROS_PER_DAY)).toString();
  }

  private byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }

  private static Map<Kind, List<String>> edges(String table) {
    return table
        .lines()
        .map(line -> line.split(" ", 2))
        .collect(Collectors.toMap(parts -> Kind.valueOf(parts[0]), parts -> split(parts[1])));
  }
}
