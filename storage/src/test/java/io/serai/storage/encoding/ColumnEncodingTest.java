package io.serai.storage.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics;
import io.serai.core.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColumnEncodingTest {
  private static final int ROWS = 3000;

  private final Random random = new Random(1);

  @Test
  void packsNumbersOfEveryWidthAndShift() {
    for (int width = 0; width <= Long.SIZE; width++) {
      for (int count : new int[] {0, 1, 2, 7, 8, 63, 64, 65, 200}) {
        int bits = width;
        int shift = random.nextInt(Long.SIZE - width + 1);
        long base = random.nextLong();
        long[] values =
            random.longs(count).map(n -> base + (bits == 0 ? 0 : n >>> -bits << shift)).toArray();
        Output out = new Output();
        PackedLongs.write(out, values, count);
        Input in = new Input(out.from(0));
        PackedLongs packed = new PackedLongs(in, count);
        assertThat(IntStream.range(0, count).mapToLong(packed::get).toArray()).isEqualTo(values);
        assertThat(in.hasMore()).isFalse();
      }
    }
  }

  @Test
  void decimalsTakeOnlyTheBitsOfTheirRangeDespiteNullsAndWideValues() {
    Column column = new Column(Type.NUMERIC);
    for (int row = 0; row < ROWS; row++) {
      column.append(Numerics.inline(100_000 + random.nextInt(256), 2));
    }
    assertThat(roundTrip(column)).isLessThan(ROWS + 30);
    column.appendNull();
    column.append(Numerics.of(Numerics.Form.NAN, column.heap()));
    assertThat(roundTrip(column)).isLessThan(ROWS * 3 / 2);
  }

  @Test
  void fewTextsTakeADictionary() {
    String[] modes = {"air", "deliver in person", null, ""};
    assertThat(roundTrip(texts(row -> modes[random.nextInt(4)]))).isLessThan(ROWS / 2);
  }

  @Test
  void longTextsAreCompressedAcrossPages() {
    Column column =
        texts(
            row -> row % 9 == 0 ? null : (row + " sheep").repeat(row % 500 == 1 ? 2000 : row % 7));
    assertThat(roundTrip(column)).isLessThan(column.heap().size() / 2);
  }

  @Test
  void bytesThatDoNotCompressStayAsTheyAre() {
    Column column = new Column(Type.BYTEA);
    byte[] bytes = new byte[100];
    for (int row = 0; row < ROWS; row++) {
      random.nextBytes(bytes);
      column.append(Words.of(bytes, column.heap()));
    }
    assertThat(roundTrip(column)).isBetween(ROWS * 100, ROWS * 103);
  }

  @Test
  void hexadecimalDigitsTakeFourBitsEach() {
    HexFormat hex = HexFormat.of();
    Column column =
        texts(
            row ->
                row % 9 == 0
                    ? null
                    : hex.toHexDigits(random.nextLong()).repeat(2).substring(row % 5));
    assertThat(roundTrip(column)).isLessThan(column.heap().size() / 2 + 3 * ROWS);
  }

  @Test
  void noOtherByteIsTakenForADigit() {
    for (int other = 0; other < 256; other++) {
      for (int at : new int[] {0, 7, 10}) {
        byte[] bytes = "0123456789a".getBytes(StandardCharsets.US_ASCII);
        bytes[at] = (byte) other;
        Column column = new Column(Type.BYTEA);
        column.append(Words.of(bytes, column.heap()));
        assertThat(roundTrip(column)).isPositive();
      }
    }
  }

  @Test
  void aColumnMayHoldNothingButNulls() {
    assertThat(roundTrip(texts(row -> null))).isLessThan(30);
  }

  private static Column texts(IntFunction<String> text) {
    Column column = new Column(Type.TEXT);
    for (int row = 0; row < ROWS; row++) {
      String value = text.apply(row);
      if (value == null) {
        column.appendNull();
      } else {
        column.append(Words.of(value, column.heap()));
      }
    }
    return column;
  }

  /** Reads the column back whole, in part and a value at a time. Returns its encoded size. */
  private int roundTrip(Column column) {
    Output out = new Output();
    Dictionary dictionary = Dictionary.of(column);
    if (dictionary == null) {
      new ColumnWriter().write(out, column, column.size(), true);
    } else {
      new ColumnWriter().write(out, column, dictionary);
    }
    Cells cells = new PackedCells(new Input(out.from(0)), column.type(), column.size());
    for (int oneIn : new int[] {1, 2, 100}) {
      int[] offsets =
          IntStream.range(0, column.size()).filter(row -> random.nextInt(oneIn) == 0).toArray();
      Column gathered = new Column(column.type());
      Column appended = new Column(column.type());
      cells.gather(offsets, offsets.length, gathered);
      for (int i = 0; i < offsets.length; i++) {
        cells.appendTo(appended, offsets[i]);
        assertThat(Value.of(column, offsets[i]))
            .isEqualTo(Value.of(gathered, i))
            .isEqualTo(Value.of(appended, i));
      }
    }
    return out.size();
  }
}
