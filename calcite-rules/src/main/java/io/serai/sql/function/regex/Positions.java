package io.serai.sql.function.regex;

import java.util.Arrays;

/** A stack of the positions that are still to be tried. */
final class Positions {
  private int[] items = new int[16];
  private int size;

  int size() {
    return size;
  }

  int get(int index) {
    return items[index];
  }

  void set(int index, int position) {
    items[index] = position;
  }

  void push(int position) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = position;
  }

  /** Pushes the rest of a scan's matches. */
  void pushAll(Dfa scan) {
    for (int match = scan.nextMatch(); match != Dfa.NONE; match = scan.nextMatch()) {
      push(match);
    }
  }

  void truncate(int newSize) {
    size = newSize;
  }
}
