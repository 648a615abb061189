package io.serai.core.value;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.time.Instant;
import java.time.ZoneId;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
}
