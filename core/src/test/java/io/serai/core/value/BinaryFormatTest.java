package io.serai.core.value;

import static io.serai.core.value.TextFormatTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinaryFormatTest {
  @ParameterizedTest
  @CsvSource({
    "SMALLINT, fffe, -2",
    "REAL, 3fc00000, 1.5",
    "NUMERIC, 000300014000000300010929 1a7c, -12345.678",
    "NUMERIC, 00000000c0000000, NaN",
    "DATE, 7fffffff, infinity",
    "INTERVAL, 00000000000f4240 00000002 00000003, 3 mons 2 days 00:00:01",
    "JSONB, 015b5d, []"
  })
  void readsAndPrintsTheSameBytes(Kind kind, String hex, String text) {
    Value value = parse(kind, hex);
    assertThat(value).hasToString(text);
    Heap out = new Heap();
    BinaryFormat.of(value.type()).print(value.word(), value.heap(), out);
    assertThat(HexFormat.of().formatHex(out.bytes(), 0, out.size()))
        .isEqualTo(hex.replace(" ", ""));
  }

  @ParameterizedTest
  @CsvSource({
    "INTEGER, 000001, INVALID_BINARY_REPRESENTATION",
    "UUID, 00, INVALID_BINARY_REPRESENTATION",
    "NUMERIC, 0002000000000000 0001, INVALID_BINARY_REPRESENTATION",
    "NUMERIC, 0001000000000000 2710, INVALID_BINARY_REPRESENTATION",
    "NUMERIC, 0000000012340000, INVALID_BINARY_REPRESENTATION",
    "JSONB, 025b5d, INVALID_BINARY_REPRESENTATION",
    "JSON, 5b, INVALID_TEXT_REPRESENTATION",
    "TEXT, ff, CHARACTER_NOT_IN_REPERTOIRE",
    "TIME, ffffffffffffffff, DATETIME_FIELD_OVERFLOW",
    "DATE, 7ffffffe, DATETIME_FIELD_OVERFLOW",
    "TIMESTAMP, 8000000000000001, DATETIME_FIELD_OVERFLOW"
  })
  void refusesBytesThatAreNoValue(Kind kind, String hex, SqlState state) {
    assertRefused(state, () -> parse(kind, hex));
  }

  private static Value parse(Kind kind, String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
    Heap heap = new Heap();
    Type type = Type.of(kind);
    return Value.of(type, BinaryFormat.of(type).parse(bytes, 0, bytes.length, heap), heap);
  }
}
