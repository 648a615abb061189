package io.serai.storage.encoding;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import org.jspecify.annotations.Nullable;

/** A column as {@link ColumnWriter} wrote it, read in place. */
public final class PackedCells implements Cells {
  static final int HAS_NULLS = 1;
  static final int HAS_LONG_VALUES = 2;
  static final int HAS_DICTIONARY = 4;

  private final @Nullable PackedLongs nulls;
  private final @Nullable Column dictionary;
  private final PackedLongs words;
  private final @Nullable LongValues longValues;

  public PackedCells(Input in, Type type, int rows) {
    int flags = in.getByte();
    nulls = (flags & HAS_NULLS) == 0 ? null : new PackedLongs(in, rows);
    dictionary = (flags & HAS_DICTIONARY) == 0 ? null : read(in, type, in.getInt());
    words = new PackedLongs(in, rows);
    longValues = (flags & HAS_LONG_VALUES) == 0 ? null : new LongValues(in, rows);
  }

  /** Decodes a whole column. */
  public static Column read(Input in, Type type, int rows) {
    PackedCells cells = new PackedCells(in, type, rows);
    Column column = new Column(type, rows);
    long[] target = cells.resetWords(column, rows);
    cells.words.readAll(rows, target);
    cells.lookUp(target, rows);
    if (cells.longValues != null) {
      cells.longValues.readAll(rows, target, column.heap());
    }
    for (int row = 0; cells.nulls != null && row < rows; row++) {
      column.setNullIf(row, cells.nulls.get(row));
    }
    return column;
  }

  /** Passes over a column, which takes no knowledge of its type. */
  public static void skip(Input in, int rows) {
    read(in, Type.BYTEA, rows);
  }

  /** The first values of any stored column. */
  public static Column readAll(Cells cells, Type type, int rows) {
    int[] offsets = new int[rows];
    for (int i = 0; i < rows; i++) {
      offsets[i] = i;
    }
    Column column = new Column(type, rows);
    cells.gather(offsets, rows, column);
    return column;
  }

  @Override
  public void gather(int[] offsets, int count, Column into) {
    long[] target = resetWords(into, count);
    words.gather(offsets, count, target);
    lookUp(target, count);
    if (longValues != null) {
      longValues.gather(offsets, count, target, into.heap());
    }
    gatherNulls(offsets, count, into);
  }

  /** The values that the rows' codes stand for, if it has codes. It must not be changed. */
  public @Nullable Column dictionary() {
    return dictionary;
  }

  /** As {@link #gather}, but each word is a row of the {@link #dictionary}. */
  public void gatherCodes(int[] offsets, int count, Column into) {
    words.gather(offsets, count, into.reset(count));
    gatherNulls(offsets, count, into);
  }

  @Override
  public boolean mayHoldNulls() {
    return nulls != null;
  }

  @Override
  public void appendTo(Column into, int offset) {
    if (nulls != null && nulls.get(offset) != 0) {
      into.appendNull();
    } else if (dictionary != null) {
      into.append(dictionary, (int) words.get(offset));
    } else if (longValues != null && longValues.has(offset)) {
      into.append(longValues.copy(offset, into.heap()));
    } else {
      into.append(words.get(offset));
    }
  }

  @Override
  public long word(int offset) {
    return words.get(offset);
  }

  private void gatherNulls(int[] offsets, int count, Column into) {
    for (int i = 0; nulls != null && i < count; i++) {
      into.setNullIf(i, nulls.get(offsets[i]));
    }
  }

  private long[] resetWords(Column into, int count) {
    return dictionary == null ? into.reset(count) : into.reset(count, dictionary.heap());
  }

  /** Turns a dictionary's codes into words. */
  private void lookUp(long[] codes, int count) {
    if (dictionary != null) {
      long[] values = dictionary.words();
      for (int i = 0; i < count; i++) {
        codes[i] = values[(int) codes[i]];
      }
    }
  }

  /** The values too long for their words, end to end. Every other row has a length of 0 here. */
  private static final class LongValues {
    private final PackedLongs starts;
    private final PagedBytes bytes;

    LongValues(Input in, int rows) {
      starts = new PackedLongs(in, rows + 1);
      bytes = new PagedBytes(in, start(rows));
    }

    boolean has(int offset) {
      return start(offset + 1) > start(offset);
    }

    long copy(int offset, Heap heap) {
      int at = heap.size();
      copyRun(start(offset), start(offset + 1), heap, PagedBytes.NO_PAGE);
      return Words.reference(at, heap.size() - at);
    }

    /** Neighbouring values are copied as one run. */
    void gather(int[] offsets, int count, long[] words, Heap heap) {
      int page = PagedBytes.NO_PAGE;
      int runStart = 0;
      int runEnd = 0;
      for (int i = 0; i < count; i++) {
        int start = start(offsets[i]);
        int end = start(offsets[i] + 1);
        if (end > start) {
          if (start != runEnd) {
            page = copyRun(runStart, runEnd, heap, page);
            runStart = start;
          }
          runEnd = end;
          words[i] = Words.reference(heap.size() + start - runStart, end - start);
        }
      }
      copyRun(runStart, runEnd, heap, page);
    }

    /** The heap is empty. */
    void readAll(int rows, long[] words, Heap heap) {
      long[] places = new long[rows + 1];
      starts.readAll(rows + 1, places);
      copyRun(0, (int) places[rows], heap, PagedBytes.NO_PAGE);
      for (int row = 0; row < rows; row++) {
        int length = (int) (places[row + 1] - places[row]);
        if (length > 0) {
          words[row] = Words.reference((int) places[row], length);
        }
      }
    }

    private int copyRun(int start, int end, Heap heap, int page) {
      int at = heap.allocate(end - start);
      return bytes.copy(start, end - start, heap.bytes(), at, page);
    }

    private int start(int offset) {
      return (int) starts.get(offset);
    }
  }
}
