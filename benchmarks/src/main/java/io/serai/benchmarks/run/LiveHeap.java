package io.serai.benchmarks.run;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/** Measures what a full collection leaves. */
public final class LiveHeap {
  /**
   * For a JVM with Serai's options, under which a collection that is asked for is not a full one.
   */
  public static final List<String> JVM_OPTIONS = List.of("-XX:-ExplicitGCInvokesConcurrent");

  private LiveHeap() {}

  /** Some objects go only at the collection after the one that finds them. */
  public static long bytes() {
    System.gc();
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .map(MemoryPoolMXBean::getCollectionUsage)
        .mapToLong(usage -> usage == null ? 0 : usage.getUsed())
        .sum();
  }
}
