package io.serai.core.value;

import static io.serai.core.value.Composites.INTS;
import static io.serai.core.value.Composites.LONGS;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Writes arrays or records of one type, in the layout of {@link Composites}. It keeps its buffers
 * from one value to the next. Begin each value with {@link #start}, since an error may have
 * interrupted the one before.
 */
public final class CompositeBuilder {
  private static final int MAX_BYTES = 1 << 28;

  private final boolean isArray;
  private final boolean[] variableWidths;
  private final Heap longBytes = new Heap();
  private final BitSet nulls = new BitSet();
  private final BitSet longs = new BitSet();
  private final ArrayShape plain = new ArrayShape();
  private long[] words = new long[8];
  private int count;

  public CompositeBuilder(Type type) {
    isArray = type.isArray();
    variableWidths = new boolean[type.members().size()];
    for (int i = 0; i < variableWidths.length; i++) {
      variableWidths[i] = type.member(i).kind().isVariableWidth();
    }
  }

  /** Forgets the members so far. */
  public CompositeBuilder start() {
    count = 0;
    longBytes.truncate(0);
    nulls.clear();
    longs.clear();
    return this;
  }

  public int count() {
    return count;
  }

  /** Adds a member whose bytes, if any, lie in {@code from}. They are copied at once. */
  public void add(long word, Heap from) {
    if (variableWidths[isArray ? 0 : count] && Words.inHeap(word)) {
      if (Words.length(word) > MAX_BYTES - longBytes.size()) {
        throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("an array or a row is larger than 256 MB");
      }
      longs.set(count);
      add(Words.copy(word, from, longBytes));
    } else {
      add(word);
    }
  }

  /** Adds a member that is all in its word. */
  public void add(long word) {
    if (count == words.length) {
      ArrayShape.checkSize(count + 1L);
      words = Arrays.copyOf(words, 2 * count);
    }
    words[count++] = word;
  }

  public void addNull() {
    nulls.set(count);
    add(0);
  }

  public void add(Column from, int row) {
    if (from.isNull(row)) {
      addNull();
    } else {
      add(from.word(row), from.heap());
    }
  }

  public void add(Value value) {
    if (value.isNull()) {
      addNull();
    } else {
      add(value.word(), value.heap());
    }
  }

  /** Adds a member of another array or record, even if it is NULL. */
  public void addMember(long composite, Heap heap, int index) {
    if (Composites.isNull(composite, heap, index)) {
      addNull();
    } else {
      add(Composites.get(composite, heap, index), heap);
    }
  }

  /** Adds the members from {@code start} (inclusive) to {@code end} (exclusive) of another. */
  public void addMembers(long composite, Heap heap, int start, int end) {
    for (int i = start; i < end; i++) {
      addMember(composite, heap, i);
    }
  }

  /** The record, or the array of one dimension that starts at 1. The builder is then empty. */
  public long finish(Heap out) {
    return finish(1, out);
  }

  /** The array of one dimension. */
  public long finish(int lowerBound, Heap out) {
    return finish(plain.clear().add(count, lowerBound), out);
  }

  /** The array of a shape that has room for exactly the members so far. */
  public long finish(ArrayShape shape, Heap out) {
    if (count == 0) {
      return Composites.EMPTY;
    }
    boolean shaped = shape.rank() > 1 || shape.lowerBound(0) != 1;
    int start = out.allocate(Composites.WORDS_AT + Long.BYTES * count);
    for (int i = 0; shaped && i < shape.rank(); i++) {
      int at = out.allocate(Long.BYTES);
      INTS.set(out.bytes(), at, shape.length(i));
      INTS.set(out.bytes(), at + Integer.BYTES, shape.lowerBound(i));
    }
    int flags = shaped ? Composites.SHAPED : 0;
    flags |= append(nulls, out) ? Composites.NULLS : 0;
    flags |= append(longs, out) ? Composites.LONG : 0;
    int longAt = out.allocate(longBytes.size());
    byte[] bytes = out.bytes();
    System.arraycopy(longBytes.bytes(), 0, bytes, longAt, longBytes.size());
    for (int i = longs.nextSetBit(0); i >= 0; i = longs.nextSetBit(i + 1)) {
      words[i] += (long) (longAt - start) << 32;
    }
    INTS.set(bytes, start, count);
    bytes[start + Composites.FLAGS_AT] = (byte) flags;
    bytes[start + Composites.RANK_AT] = (byte) shape.rank();
    for (int i = 0; i < count; i++) {
      LONGS.set(bytes, start + Composites.WORDS_AT + Long.BYTES * i, words[i]);
    }
    start();
    return Words.finish(out, start);
  }

  /** Writes a bitmap unless it is all zeros, and returns whether it did. */
  private boolean append(BitSet bits, Heap out) {
    if (bits.isEmpty()) {
      return false;
    }
    int at = out.allocate(Composites.bitmapBytes(count));
    Arrays.fill(out.bytes(), at, out.size(), (byte) 0);
    for (int i = bits.nextSetBit(0); i >= 0; i = bits.nextSetBit(i + 1)) {
      out.bytes()[at + (i >>> 3)] |= (byte) (1 << (i & 7));
    }
    return true;
  }
}
