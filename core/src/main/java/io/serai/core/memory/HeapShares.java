package io.serai.core.memory;

/** How the heap, which all warehouses of a process share, is divided. The rest is room to work. */
public final class HeapShares {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** What operators remember, for views and for queries, before it spills. */
  public static final long STATE_BYTES = Long.getLong("serai.state.bytes", HEAP / 3);

  /** The same with the little that cannot spill, which is refused from here on. */
  public static final long MAX_STATE_BYTES = HEAP / 2;

  /** Indexes, the marks of removed rows, and the rows of views. */
  public static final Allowance TABLES = new Allowance(HEAP / 8);

  private HeapShares() {}

  /** One of some equal parts of the heap, as the size of a buffer. */
  public static int part(int parts, int most) {
    return (int) Math.min(most, HEAP / parts);
  }
}
