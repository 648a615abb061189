package io.serai.warehouse.copy;

import io.serai.core.column.Batch;
import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import org.jspecify.annotations.Nullable;

/** Lines of text or CSV that one thread gathers, and any thread then turns into rows. */
final class LineBlock {
  private static final int FULL_BYTES = 1 << 20;

  final ReadRows rows;
  private final LineParser parser;
  private final Heap text = new Heap();
  private final int[] starts = new int[Batch.TARGET_ROWS + 1];
  private final long[] numbers = new long[Batch.TARGET_ROWS];
  private int size;
  private int parsed;
  private @Nullable SeraiException failureAfter;

  LineBlock(Destination destination) {
    rows = new ReadRows(destination.types());
    parser = new LineParser(destination);
  }

  boolean isFull() {
    return size == numbers.length || text.size() >= FULL_BYTES;
  }

  /** Whether it holds so long a line that there should be no second such block. */
  boolean isOversized() {
    return text.size() > 2 * FULL_BYTES;
  }

  boolean isParsed() {
    return parsed == size;
  }

  void clear() {
    text.truncate(0);
    size = 0;
    parsed = 0;
  }

  void add(byte[] bytes, int from, int end, long number) {
    text.append(bytes, from, end);
    numbers[size++] = number;
    starts[size] = text.size();
  }

  /** Notes why no further line could be had. An error in an earlier line comes before it. */
  void endWith(SeraiException failure) {
    failureAfter = failure;
  }

  /** Fills the rows anew from the next lines: all of them, unless their values are very long. */
  void parse() {
    Batch batch = rows.batch;
    batch.clear();
    for (; parsed < size && !batch.isFull(); parsed++) {
      parser.parse(
          text.bytes(), starts[parsed], starts[parsed + 1], numbers[parsed], batch.columns());
      rows.endRow(numbers[parsed]);
    }
    if (isParsed() && failureAfter != null) {
      throw failureAfter;
    }
  }
}
