package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.type.Type;

/** Intervals, printed in the {@code postgres} style. The infinities are those of PostgreSQL 17. */
final class IntervalText extends TextFormat {
  IntervalText(Type type) {
    super(type);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    if (Ascii.is(text, from, end, "infinity")) {
      return Intervals.of(Integer.MAX_VALUE, Integer.MAX_VALUE, Dates.INFINITY, heap);
    }
    if (Ascii.is(text, from, end, "-infinity")) {
      return Intervals.of(Integer.MIN_VALUE, Integer.MIN_VALUE, Dates.NEGATIVE_INFINITY, heap);
    }
    return new IntervalInput(Texts.decode(text, from, end - from)).read(heap);
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    int months = Intervals.months(word, heap);
    int days = Intervals.days(word, heap);
    long micros = Intervals.micros(word, heap);
    int extreme = micros < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
    if (!Dates.isFinite(micros) && months == extreme && days == extreme) {
      Ascii.append(out, micros < 0 ? "-infinity" : "infinity");
      return;
    }
    int previous = printPart(months / 12, " year", 0, out);
    previous = printPart(months % 12, " mon", previous, out);
    previous = printPart(days, " day", previous, out);
    if (micros != 0 || previous == 0) {
      printSign(micros, previous, out);
      DateTimeText.printClock(micros, out);
    }
  }

  /** Prints a part unless it is zero, and returns the last that was printed. */
  private static int printPart(int value, String unit, int previous, Heap out) {
    if (value == 0) {
      return previous;
    }
    printSign(value, previous, out);
    Ascii.appendMagnitude(out, value, 1);
    Ascii.append(out, unit);
    if (value != 1) {
      Ascii.append(out, 's');
    }
    return value;
  }

  private static void printSign(long value, int previous, Heap out) {
    if (previous != 0) {
      Ascii.append(out, ' ');
    }
    if (value < 0 || previous < 0) {
      Ascii.append(out, value < 0 ? '-' : '+');
    }
  }
}
