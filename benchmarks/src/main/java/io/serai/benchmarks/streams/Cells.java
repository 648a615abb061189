package io.serai.benchmarks.streams;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Numerics;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;

/**
 * One column's values.
 *
 * @param words each an integer, the digits of a decimal, days or milliseconds since 1970, or text
 *     that refers to the bytes
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never compared.
public record Cells(long[] words, byte[] bytes) implements Serializable {
  /** Those of a column that was filled with such words. */
  public static Cells of(Column column) {
    return new Cells(
        Arrays.copyOf(column.words(), column.size()),
        Arrays.copyOf(column.heap().bytes(), column.heap().size()));
  }

  public Heap heap() {
    return new Heap(bytes, bytes.length);
  }

  public String text(int row) {
    return Words.toString(words[row], heap());
  }

  /** A value as a text file has it. */
  public String printed(Type type, int row) {
    long word = words[row];
    return switch (type.kind()) {
      case TEXT -> text(row);
      case NUMERIC -> BigDecimal.valueOf(word, type.scale()).toString();
      case DATE -> LocalDate.ofEpochDay(word).toString();
      case TIMESTAMP -> Instant.ofEpochMilli(word).toString();
      default -> Long.toString(word);
    };
  }

  /** Appends a value in Serai's form. */
  public void appendTo(Column column, int row) {
    long word = words[row];
    column.append(
        switch (column.type().kind()) {
          case TEXT -> Words.copy(word, heap(), column.heap());
          case NUMERIC -> Numerics.inline(word, column.type().scale());
          case DATE -> word - Dates.UNIX_EPOCH_DAYS;
          case TIMESTAMP -> word * 1000 - Dates.UNIX_EPOCH_DAYS * Dates.MICROS_PER_DAY;
          default -> word;
        });
  }
}
