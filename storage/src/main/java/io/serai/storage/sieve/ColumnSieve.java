package io.serai.storage.sieve;

import io.serai.core.column.Column;
import io.serai.core.value.Value;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Extremes;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Zones;
import io.serai.storage.encoding.Cells;
import io.serai.storage.encoding.PackedCells;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Applies one filter to a chunk, then to its zones, then to its rows. */
final class ColumnSieve {
  /** A test of ranges that lets a greater share of the rows through costs more than it saves. */
  private static final double MOST_PASSING = 0.8;

  /** Such a test is still tried on one zone in this many, since later rows may differ. */
  private static final int RETRY_ZONES = 16;

  private final Field field;
  private final ValueTest test;
  private final boolean passesNulls;
  private final Column values;
  private long[] marks = LongArrays.EMPTY_ARRAY;
  private double passing;
  private int zonesUntried;

  private Cells cells;
  private Verdict ofChunk = Verdict.SOME;
  private @Nullable Zones zones;

  /** The chunk's column, if it has a dictionary; {@link #codeMarks} then says which codes pass. */
  private @Nullable PackedCells coded;

  private long[] codeMarks = LongArrays.EMPTY_ARRAY;

  ColumnSieve(Field field, ValueTest test, boolean passesNulls) {
    this.field = field;
    this.test = test;
    this.passesNulls = passesNulls;
    this.values = new Column(field.type());
    this.cells = field.fill();
  }

  /** The share of rows that has passed of late. */
  double passing() {
    return passing;
  }

  /** Turns to a chunk. False if its extremes show that no row passes; its column is not read. */
  boolean enter(Chunk chunk) {
    Extremes extremes = chunk.extremes(field);
    Value fill = field.fill().value();
    if (!chunk.has(field)) {
      ofChunk = fill.isNull() ? Verdict.of(passesNulls) : between(fill, fill);
      return ofChunk != Verdict.NONE;
    }
    ofChunk = extremes == null ? test.ofAny() : between(extremes.min(), extremes.max());
    return ofChunk != Verdict.NONE || passesNulls;
  }

  /** Opens the column of the chunk that was entered. False if no row passes. */
  boolean open(Chunk chunk) {
    cells = chunk.cells(field);
    zones = null;
    coded = null;
    if (cells instanceof PackedCells packed && packed.dictionary() != null) {
      coded = packed;
      markCodes(packed.dictionary());
    }
    if (cells.mayHoldNulls()) {
      ofChunk = ofChunk.with(Verdict.of(passesNulls));
    }
    return ofChunk != Verdict.NONE;
  }

  /** The verdict on a zone of the open chunk, among whose first {@code rows} it lies. */
  Verdict ofZone(Chunk chunk, int rows, int zone) {
    if (ofChunk != Verdict.SOME || zone >= rows / Zones.ROWS) {
      return ofChunk;
    }
    if (zones == null) {
      zones = chunk.zones(field, rows / Zones.ROWS);
    }
    if (!zones.hasValues(zone)) {
      return Verdict.of(passesNulls);
    }
    Column ends = zones.extremes();
    Verdict verdict =
        ends.isNull(2 * zone)
            ? test.ofAny()
            : test.between(ends.word(2 * zone), ends.heap(), ends.word(2 * zone + 1), ends.heap());
    return zones.hasNulls(zone) ? verdict.with(Verdict.of(passesNulls)) : verdict;
  }

  /** Takes out of a list of offsets rows that fail, and returns how many are left. */
  int narrow(int[] offsets, int count) {
    if (passing > MOST_PASSING && test instanceof RangeTest && ++zonesUntried % RETRY_ZONES != 0) {
      return count;
    }
    long[] passes = mark(offsets, count);
    int left = 0;
    for (int i = 0; i < count; i++) {
      offsets[left] = offsets[i];
      left += (int) passes[i];
    }
    passing = (passing + (double) left / count) / 2;
    return left;
  }

  private long[] mark(int[] offsets, int count) {
    marks = LongArrays.grow(marks, count, 0);
    long[] passes = marks;
    if (coded == null) {
      cells.gather(offsets, count, values);
      test.mark(values, passes);
    } else {
      coded.gatherCodes(offsets, count, values);
      long[] codes = values.words();
      for (int i = 0; i < count; i++) {
        passes[i] = codeMarks[(int) codes[i]];
      }
    }
    for (int i = 0; values.hasNulls() && i < count; i++) {
      passes[i] = passesNulls ? passes[i] | values.nullFlag(i) : passes[i] & ~values.nullFlag(i);
    }
    return passes;
  }

  private void markCodes(Column dictionary) {
    int size = dictionary.size();
    codeMarks = LongArrays.grow(codeMarks, size, 0);
    if (ofChunk != Verdict.SOME) {
      Arrays.fill(codeMarks, 0, size, ofChunk == Verdict.ALL ? 1 : 0);
      return;
    }
    System.arraycopy(dictionary.words(), 0, values.reset(size, dictionary.heap()), 0, size);
    test.mark(values, codeMarks);
    long passed = Arrays.stream(codeMarks, 0, size).sum();
    ofChunk = passed == 0 ? Verdict.NONE : passed == size ? Verdict.ALL : Verdict.SOME;
  }

  private Verdict between(Value least, Value greatest) {
    return test.between(least.word(), least.heap(), greatest.word(), greatest.heap());
  }
}
