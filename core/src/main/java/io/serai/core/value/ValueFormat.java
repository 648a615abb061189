package io.serai.core.value;

import io.serai.core.column.Heap;

/** One way to write the values of one type as bytes. */
public interface ValueFormat {
  /** Reads a value, and applies the type's modifiers as an assignment does. */
  long parse(byte[] bytes, int from, int length, Heap heap);

  /** Appends the value's bytes to {@code out}. */
  void print(long word, Heap heap, Heap out);
}
