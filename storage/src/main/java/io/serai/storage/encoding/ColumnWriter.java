package io.serai.storage.encoding;

import io.serai.core.column.Column;
import io.serai.core.column.Words;

/** Encodes columns for {@link PackedCells}. It reuses buffers, so it serves one thread. */
public final class ColumnWriter {
  private final Output pages = new Output();
  private long[] scratch = {};

  /**
   * Writes the first rows of a column.
   *
   * @param compress whether long values may go into LZ4 pages, which are slower to reach
   */
  public void write(Output out, Column column, int rows, boolean compress) {
    boolean longValues = column.usesHeap() && hasLongValues(column, rows);
    writeFlags(out, column, rows, longValues ? PackedCells.HAS_LONG_VALUES : 0);
    boolean plain = !column.hasNulls() && !longValues;
    PackedLongs.write(out, plain ? column.words() : inlineWords(column, rows), rows);
    if (longValues) {
      writeLongValues(out, column, rows, compress);
    }
  }

  /** Writes a whole column by its dictionary. */
  public void write(Output out, Column column, Dictionary dictionary) {
    writeFlags(out, column, column.size(), PackedCells.HAS_DICTIONARY);
    Column values = dictionary.values();
    out.putInt(values.size());
    write(out, values, values.size(), false);
    PackedLongs.write(out, dictionary.codes(), column.size());
  }

  private void writeFlags(Output out, Column column, int rows, int flags) {
    if (!column.hasNulls()) {
      out.putByte(flags);
      return;
    }
    out.putByte(flags | PackedCells.HAS_NULLS);
    long[] nulls = scratch(rows);
    for (int row = 0; row < rows; row++) {
      nulls[row] = column.nullFlag(row);
    }
    PackedLongs.write(out, nulls, rows);
  }

  /** The words, with NULLs and long values disguised as another row so as not to widen the rest. */
  private long[] inlineWords(Column column, int rows) {
    int first = 0;
    while (first < rows && !isInline(column, first)) {
      first++;
    }
    long filler = first < rows ? column.word(first) : 0;
    long[] words = scratch(rows);
    boolean mayBeLong = column.usesHeap();
    for (int row = 0; row < rows; row++) {
      long word = column.word(row) | (filler & -column.nullFlag(row));
      words[row] = mayBeLong && Words.inHeap(word) ? filler : word;
    }
    return words;
  }

  private void writeLongValues(Output out, Column column, int rows, boolean compress) {
    long[] words = column.words();
    long[] starts = scratch(rows + 1);
    starts[0] = 0;
    for (int row = 0; row < rows; row++) {
      starts[row + 1] = starts[row] + (Words.inHeap(words[row]) ? Words.length(words[row]) : 0);
    }
    PackedLongs.write(out, starts, rows + 1);
    int start = PagedBytes.begin(out);
    byte[] heap = column.heap().bytes();
    int runStart = 0;
    int runEnd = 0;
    for (int row = 0; row < rows; row++) {
      if (Words.inHeap(words[row])) {
        // Neighbouring values are copied as one run.
        if (Words.offset(words[row]) != runEnd) {
          out.put(heap, runStart, runEnd - runStart);
          runStart = Words.offset(words[row]);
        }
        runEnd = Words.offset(words[row]) + Words.length(words[row]);
      }
    }
    out.put(heap, runStart, runEnd - runStart);
    if (!PagedBytes.packDigits(out, start, pages) && compress) {
      PagedBytes.compress(out, start, pages);
    }
  }

  private static boolean hasLongValues(Column column, int rows) {
    for (int row = 0; row < rows; row++) {
      if (Words.inHeap(column.word(row))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInline(Column column, int row) {
    return !column.isNull(row) && !(column.isVariableWidth() && Words.inHeap(column.word(row)));
  }

  private long[] scratch(int length) {
    if (scratch.length < length) {
      scratch = new long[length];
    }
    return scratch;
  }
}
