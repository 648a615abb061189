package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;

/** The dimensions of an array that is being built, outermost first. It can be used again. */
public final class ArrayShape {
  public static final int MAX_RANK = 6;

  private final int[] lengths = new int[MAX_RANK];
  private final int[] lowerBounds = new int[MAX_RANK];
  private int rank;

  public ArrayShape clear() {
    rank = 0;
    return this;
  }

  /** Adds a dimension inside those so far. */
  public ArrayShape add(int length, int lowerBound) {
    checkRank(rank + 1);
    if ((long) lowerBound + length > Integer.MAX_VALUE) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("array lower bound is too large: " + lowerBound);
    }
    lengths[rank] = length;
    lowerBounds[rank++] = lowerBound;
    return this;
  }

  /** Adds the dimensions of an array, from the given one inwards. */
  public ArrayShape addFrom(long array, Heap heap, int first) {
    for (int i = first; i < Composites.rank(array, heap); i++) {
      add(Composites.length(array, heap, i), Composites.lowerBound(array, heap, i));
    }
    return this;
  }

  /** Becomes the shape of an array. */
  public ArrayShape like(long array, Heap heap) {
    return clear().addFrom(array, heap, 0);
  }

  public int rank() {
    return rank;
  }

  public int length(int dimension) {
    return lengths[dimension];
  }

  public int lowerBound(int dimension) {
    return lowerBounds[dimension];
  }

  /** How many elements it has room for. Raises an error if no array may have that many. */
  public int size() {
    long size = rank == 0 ? 0 : 1;
    for (int i = 0; i < rank; i++) {
      size = checkSize(size * checkSize(lengths[i]));
    }
    return (int) size;
  }

  /** Appends the bounds of an array, as in {@code [1:2][0:3]}. */
  public static void printBounds(long array, Heap heap, Heap out) {
    for (int i = 0; i < Composites.rank(array, heap); i++) {
      Ascii.append(out, '[');
      Ascii.appendInteger(out, Composites.lowerBound(array, heap, i));
      Ascii.append(out, ':');
      Ascii.appendInteger(out, Composites.upperBound(array, heap, i));
      Ascii.append(out, ']');
    }
  }

  public static void checkRank(int rank) {
    if (rank > MAX_RANK) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error(
          "number of array dimensions (%d) exceeds the maximum allowed (%d)"
              .formatted(rank, MAX_RANK));
    }
  }

  static long checkSize(long size) {
    if (size < 0 || size > Composites.MAX_MEMBERS) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error(
          "array size exceeds the maximum allowed (" + Composites.MAX_MEMBERS + ")");
    }
    return size;
  }
}
