package io.serai.core.value;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.collect.Lists;
import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BOOLEAN     | YES                       | t
          BIGINT      | -9223372036854775808      | -9223372036854775808
          NUMERIC     | 1.50e1                    | 15.0
          NUMERIC     | -1e-22                    | -0.0000000000000000000001
          REAL        | 1000000                   | 1e+06
          DOUBLE      | 0.00012345678901234567    | 0.00012345678901234567
          DOUBLE      | 1e23                      | 9.999999999999999e+22
          DOUBLE      | 4.9e-324                  | 5e-324
          DOUBLE      | -0                        | -0
          BYTEA       | a\\000                    | \\x6100
          DATE        | March 15, 44 BC           | 0044-03-15 BC
          TIME        | 4:05 pm                   | 16:05:00
          TIMESTAMPTZ | 2024-06-01T12:00:00+05:45 | 2024-06-01 06:15:00+00
          INTERVAL    | P1Y-2DT3.5S               | 1 year -2 days +00:00:03.5
          JSONB       | {"bb":1,"c":[1e2],"bb":2} | {"c": [100], "bb": 2}
          """)
  void printsTheCanonicalText(Kind kind, String input, String printed) {
    assertThat(TextFormat.of(Type.of(kind), UTC).parse(input)).hasToString(printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SMALLINT | 32768      | value "32768" is out of range for type smallint
          INTEGER  | 1.0        | invalid input syntax for type integer: "1.0"
          REAL     | 1e39       | "1e39" is out of range for type real
          NUMERIC  | 1e99999999 | value overflows numeric format
          DATE     | 2023-02-29 | date/time field value out of range: "2023-02-29"
          INTERVAL | 1 parsec   | invalid input syntax for type interval: "1 parsec"
          """)
  void saysWhatIsWrong(Kind kind, String input, String message) {
    assertThatExceptionOfType(SeraiException.class)
        .isThrownBy(() -> TextFormat.of(Type.of(kind), UTC).parse(input))
        .withMessage(message);
  }

  @Test
  void readsOnlyTheBytesThatItIsGiven() {
    byte[] line = {'9', '1', '.', '5', '9'};
    Heap heap = new Heap();
    for (Type type : new Type[] {Type.NUMERIC, Type.DOUBLE, Type.TEXT, Type.JSONB}) {
      TextFormat format = TextFormat.of(type, UTC);
      assertThat(format.toString(format.parse(line, 1, 3, heap), heap)).isEqualTo("1.5");
    }
  }

  @Test
  void knowsTodayOnlyWhenItIsGivenTheTime() {
    ZoneId apia = ZoneId.of("Pacific/Apia");
    long now = Dates.of(Instant.parse("2024-01-01T12:00:00Z"));
    assertThat(TextFormat.at(Type.DATE, apia, now).parse("today")).hasToString("2024-01-02");
    assertRefused(
        SqlState.FEATURE_NOT_SUPPORTED, () -> TextFormat.of(Type.DATE, apia).parse("today"));
  }

  @Test
  void refusesBytesThatAreNotText() {
    TextFormat text = TextFormat.of(Type.TEXT, UTC);
    for (byte[] bytes :
        new byte[][] {{0}, {(byte) 0xC3}, {(byte) 0xED, (byte) 0xA0, (byte) 0x80}}) {
      assertRefused(
          SqlState.CHARACTER_NOT_IN_REPERTOIRE,
          () -> text.parse(bytes, 0, bytes.length, new Heap()));
    }
  }

  @Test
  void refusesJsonThatIsNestedTooDeeply() {
    String deep = "[".repeat(200_000) + "]".repeat(200_000);
    assertRefused(SqlState.STATEMENT_TOO_COMPLEX, () -> TextFormat.of(Type.JSONB, UTC).parse(deep));
  }

  @Test
  void cutsLongTextOnlyForACast() {
    Type type = Type.of(Kind.VARCHAR, 2);
    Value text = TextFormat.of(Type.TEXT, UTC).parse("żółw");
    Heap heap = new Heap();
    assertThat(Value.of(type, Modifiers.apply(type, text.word(), text.heap(), heap, true), heap))
        .hasToString("żó");
    assertRefused(
        SqlState.STRING_DATA_RIGHT_TRUNCATION,
        () -> Modifiers.apply(type, text.word(), text.heap(), heap, false));
  }

  static void assertRefused(SqlState state, ThrowingCallable call) {
    assertThatExceptionOfType(SeraiException.class)
        .isThrownBy(call)
        .extracting(SeraiException::state)
        .isEqualTo(state);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "-03:30", "Europe/Oslo"})
  void readsIsoTimesInPlaceAsItDoesInFull(String zoneId) {
    ZoneId zone = ZoneId.of(zoneId);
    for (Kind kind : List.of(Kind.TIMESTAMP, Kind.TIMESTAMPTZ)) {
      for (List<String> parts :
          Lists.cartesianProduct(
              List.of("2024-03-31", "0001-01-01", "294276-12-31", "2023-02-29"),
              List.of(" ", "T"),
              List.of(
                  "02:30",
                  "24:00",
                  "24:01",
                  "23:59:60",
                  "02:30:",
                  "02:30.5",
                  "02:30:05",
                  "02:30:05.25"),
              List.of("", "Z", "+02", "-05:45", "Z0"),
              List.of("", " BC"))) {
        String text = String.join("", parts);
        assertThat(outcome(() -> TextFormat.of(Type.of(kind), zone).parse(text).word()))
            .as("%s %s", kind, text)
            .isEqualTo(
                outcome(() -> new DateTimeInput(kind, text, zone, OptionalLong.empty()).read()));
      }
    }
  }

  @Test
  void findsABadByteAtAnyPlace() {
    for (int length = 1; length < 20; length++) {
      for (int place = 0; place < length; place++) {
        for (byte bad : new byte[] {0, (byte) 0x80}) {
          byte[] bytes = new byte[length];
          Arrays.fill(bytes, (byte) 1);
          bytes[place] = bad;
          Texts.check(bytes, 0, place);
          assertRefused(
              SqlState.CHARACTER_NOT_IN_REPERTOIRE, () -> Texts.check(bytes, 0, bytes.length));
        }
      }
    }
  }

  @Test
  void ordersDecimalsOfDifferentScales() {
    List<String> numbers =
        List.of(
            "0",
            "0.000",
            "1",
            "1.0",
            "-1.5",
            "-1.50",
            "1e-18",
            "-1e-19",
            "36028797018963967",
            "-36028797018963968",
            "3.6028797018963967",
            "-0.036028797018963968",
            "1e30");
    TextFormat format = TextFormat.of(Type.NUMERIC, UTC);
    for (List<String> pair : Lists.cartesianProduct(numbers, numbers)) {
      Value a = format.parse(pair.get(0));
      Value b = format.parse(pair.get(1));
      assertThat(Numerics.compare(a.word(), a.heap(), b.word(), b.heap()))
          .as("%s", pair)
          .isEqualTo(new BigDecimal(pair.get(0)).compareTo(new BigDecimal(pair.get(1))));
    }
  }

  private static Object outcome(LongSupplier read) {
    try {
      return read.getAsLong();
    } catch (SeraiException refused) {
      return refused.state();
    }
  }
}
