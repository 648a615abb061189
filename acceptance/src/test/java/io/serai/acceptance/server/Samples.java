package io.serai.acceptance.server;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Texts for values of each kind: edge cases, good and bad, and random ones from a seed. */
final class Samples {
  private final Random random;

  Samples(long seed) {
    this.random = new Random(seed);
  }

  static List<String> edges(Kind kind) {
    String joined =
        switch (kind) {
          case BOOLEAN -> "t|f|TRUE| false |y|no|on|of|o|1|0|2||tru|truee";
          case ARRAY ->
              "{}| { } |{NULL}|{{}}|{|}||[1:1]={NULL}|[0]={}|[2147483647:2147483647]={NULL}";
          case OID -> "0| 7 |4294967295|4294967296|-1|-2147483648|-2147483649|x|";
          case BYTE_CHAR -> "|a|ab|é|\\303|\\000|\\08a";
          case SMALLINT, INTEGER, BIGINT ->
              """
              0|-0|+7| 12 |32767|32768|-32768|-32769|2147483647|2147483648|-2147483648
              9223372036854775807|9223372036854775808|-9223372036854775808|-9223372036854775809
              |-|1.0|1e3|1 2|007|٣""";
          case NUMERIC, REAL, DOUBLE ->
              """
              0|-0|0.000|.5|5.|.|-.5e1|1e|1e+|1E3|1e-3| 1.50 |NaN|nan|Infinity|-inf|+Infinity|abc|
              0.0001|0.00001|999999|1000000|1e15|999999999999999|9007199254740993|1e23|0.1|0.3
              36028797018963967|36028797018963968|99999999.995|0.005|-0.005|1e-130|1e38|3.5e38
              1.4e-45|1e-46|4.9e-324|1e-400|1.7976931348623157e308|1.8e308|1e131072|1e-16384""";
          case CHAR, VARCHAR, TEXT, ENUM, NAME ->
              "|a|sad|happy|Happy|abcde|abcde  |abcdef| a |żółw🐢|'\\\"";
          case BYTEA -> "|\\x|\\x00ff|\\xDE AD|\\x0|\\xzz|abc|a\\000b|a\\\\b|\\400|\\1|ż";
          case DATE, TIMESTAMP, TIMESTAMPTZ ->
              """
              2024-02-29|2023-02-29|infinity|-infinity|epoch|0001-01-01 BC|0000-01-01|4714-11-24 BC
              4714-11-23 BC|294276-12-31 23:59:59.999999|294277-01-01|5874897-12-31|5874898-01-01
              2024-03-10 02:30|2024-11-03 01:30|2011-12-30 12:00|2024-01-01T10:00:00Z|20240131
              2024-01-01 24:00:00|2024-01-01 23:59:60|2024-01-01 25:00|1/2/2024|13/2/2024|1/2/69
              January 8, 1999|8 Jan 1999 4:05 PM|1999-Jan-08|J2451187|1999.008|19990108T040506
              2024-06-01 12:00 Europe/Paris|2024-06-01 12:00 PST|2024-06-01 12:00+05:45:30
              2024-06-01 12:00+16|2024-06-01 12:00 Mars/Olympus|1800-01-01 00:00|2024-01|soon|
              2024-01-01 10:00:00.9999995|Fri Jan 01 10:00:00 2027 UTC|2024-01-01 +02|2024-01-01-02
              Jan. 8, 1999|2024-01-01 T 10:00|2024-01-01T+10:00""";
          case TIME ->
              """
              00:00|24:00:00|24:00:01|23:59:60|23:59:59.9999999|4:05 PM|12:00 AM|13:00 PM|040506
              allballs|10:00+02|2024-01-01 10:00|10:61|noon|""";
          case INTERVAL ->
              """
              0|1|1 day ago|-1 day +02:00|1-2|1-12|3 4:05:06|1.5 years|1.5 months|0.5 weeks|@ 1 hour
              P1Y2M3DT4H5M6.5S|PT-1S|P0001-02-03T04:05:06|1 day 1 day|178956970 years 7 months
              178956971 years|2147483648 days|2562047788:00:54.7|1h30m|1day2h|-1-2.5 years|1 century 2 decades|1 parsec|""";
          case UUID ->
              """
              {A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11}|a0eebc999c0b4ef8bb6d6bb9bd380a11|a0eebc99|
              a0ee-bc99-9c0b-4ef8-bb6d-6bb9-bd38-0a11|{a0eebc999c0b4ef8bb6d6bb9bd380a11""";
          case JSON, JSONB ->
              """
              null| [ ] |{}|{"b":1,"a":2,"b":3,"aa":{}}|1e3|-0.0|1.10|01|1.|[1,]|{"a"}|'a'|TRUE|
              "\\u00e9\\ud83d\\udc22\\/\\t"|"\\u0000"|"\\ud83d"|"\\x"|[1] 2|1e999999""";
          default -> throw new IllegalArgumentException("no samples of " + kind);
        };
    return List.of(joined.split("[|\n]", -1));
  }

  String next(Type type) {
    Kind kind = type.kind();
    return switch (kind) {
      case ARRAY -> array(type.element());
      case OID -> Integer.toUnsignedString(random.nextInt());
      case NAME -> repeat(60, "", () -> pick("a", "é", "🐢"));
      case BYTE_CHAR -> pick("a", "z", "é");
      case BOOLEAN -> pick("t", "f", "yes", "off");
      case SMALLINT, INTEGER, BIGINT -> Long.toString(random.nextLong() >> random.nextInt(64));
      case NUMERIC -> decimal(random.nextBoolean() ? 60 : 200);
      case REAL -> random.nextBoolean() ? decimal(28) : "" + Float.intBitsToFloat(random.nextInt());
      case DOUBLE ->
          random.nextBoolean() ? decimal(60) : "" + Double.longBitsToDouble(random.nextLong());
      case CHAR, VARCHAR, TEXT -> repeat(10, "", () -> pick("a", "Z", " ", "é", "ﬁ", "🐢", "\t"));
      case ENUM -> pick("sad", "ok", "happy");
      case BYTEA ->
          "\\x" + repeat(12, "", () -> HexFormat.of().toHexDigits((byte) random.nextInt()));
      case DATE -> date() + pick("", "", " BC");
      case TIME -> clock();
      case TIMESTAMP, TIMESTAMPTZ ->
          date() + pick(" ", "T") + clock() + pick("", "", "+00", "-03:30", "+0545", " EST", " BC");
      case INTERVAL ->
          part("years") + part("mons") + part("days") + pick("", "-") + clock() + pick("", " ago");
      case UUID -> new UUID(random.nextLong(), random.nextLong()).toString();
      case JSON, JSONB -> json(3);
      default -> throw new IllegalArgumentException("no samples of " + kind);
    };
  }

  /** A value's text with one slip of the finger. */
  String mistyped(Type type) {
    int[] text = next(type).codePoints().toArray();
    int at = random.nextInt(text.length + 1);
    int rest = Math.min(text.length, at + random.nextInt(2));
    return new String(text, 0, at)
        + pick("", "", "0", "9", " ", "-", "+", ".", ":", "e", ",", "\"")
        + new String(text, rest, text.length - rest);
  }

  private String decimal(int bits) {
    BigDecimal value =
        new BigDecimal(new BigInteger(random.nextInt(bits), random), random.nextInt(bits / 3) - 3);
    return pick("", "-") + (random.nextBoolean() ? value.toString() : value.toPlainString());
  }

  /** Recent, because time zone databases disagree about the distant past. */
  private String date() {
    return LocalDate.ofEpochDay(random.nextInt(18_000)).toString();
  }

  private String clock() {
    return String.format(
            Locale.ROOT,
            "%02d:%02d:%02d",
            random.nextInt(24),
            random.nextInt(60),
            random.nextInt(60))
        + pick("", "." + random.nextInt(1000), "." + random.nextInt(10_000_000));
  }

  private String part(String unit) {
    return pick("", (random.nextInt(60) - 20) + pick(" ", " ", ".25 ") + unit + " ");
  }

  private String json(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 5)) {
      case 0 -> pick("null", "true", "false");
      case 1 -> decimal(40);
      case 2 -> jsonString();
      case 3 -> "[" + repeat(4, pick(",", " , "), () -> json(depth - 1)) + "]";
      default -> "{" + repeat(4, ",", () -> jsonString() + ":" + json(depth - 1)) + "}";
    };
  }

  private String jsonString() {
    return '"' + repeat(4, "", () -> pick("a", "b", "é", "\\n", "\\u0041", "\\\"")) + '"';
  }

  private String repeat(int bound, String separator, Supplier<String> piece) {
    return Stream.generate(piece)
        .limit(random.nextInt(bound))
        .collect(Collectors.joining(separator));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String array(Type element) {
    String shape = pick("{?}", "{?,?,?}", " { ? , ? } ", "[-3:-2]={?,?}", "{{?},{?}}", "{{{?,?}}}");
    return Pattern.compile("\\?")
        .matcher(shape)
        .replaceAll(unused -> Matcher.quoteReplacement(element(element)));
  }

  private String element(Type type) {
    String text = next(type).replace("\\", "\\\\");
    if (type.kind().isText()) {
      text += pick("", "\\\"", "\\,", "\\{", "null", "\\ ");
    }
    return pick("NULL", '"' + text + '"', '"' + text + '"', text);
  }
}
