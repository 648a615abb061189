package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Values of {@code interval}: microseconds, days and months, as in PostgreSQL's binary format. */
public final class Intervals {
  public static final long MICROS_PER_DAY = 86_400_000_000L;
  public static final int DAYS_PER_MONTH = 30;

  private static final int BYTES = 16;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private Intervals() {}

  public static long of(int months, int days, long micros, Heap heap) {
    int offset = heap.allocate(BYTES);
    LONGS.set(heap.bytes(), offset, micros);
    INTS.set(heap.bytes(), offset + 8, days);
    INTS.set(heap.bytes(), offset + 12, months);
    return Words.reference(offset, BYTES);
  }

  public static long micros(long word, Heap heap) {
    return (long) LONGS.get(heap.bytes(), Words.offset(word));
  }

  public static int days(long word, Heap heap) {
    return (int) INTS.get(heap.bytes(), Words.offset(word) + 8);
  }

  public static int months(long word, Heap heap) {
    return (int) INTS.get(heap.bytes(), Words.offset(word) + 12);
  }

  /** Orders by length, with a month of 30 days and a day of 24 hours. */
  public static int compare(long a, Heap heapA, long b, Heap heapB) {
    int byDays = Long.compare(wholeDays(a, heapA), wholeDays(b, heapB));
    return byDays != 0 ? byDays : Long.compare(microsOfDay(a, heapA), microsOfDay(b, heapB));
  }

  /** The whole days in the interval's length, rounded down. */
  public static long wholeDays(long word, Heap heap) {
    return (long) months(word, heap) * DAYS_PER_MONTH
        + days(word, heap)
        + Math.floorDiv(micros(word, heap), MICROS_PER_DAY);
  }

  /** What is left of the interval's length after {@link #wholeDays}. */
  public static long microsOfDay(long word, Heap heap) {
    return Math.floorMod(micros(word, heap), MICROS_PER_DAY);
  }
}
