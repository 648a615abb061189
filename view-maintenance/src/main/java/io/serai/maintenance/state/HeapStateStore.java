package io.serai.maintenance.state;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** State in arrays on the Java heap. */
final class HeapStateStore implements StateStore {
  static final StateStore SHARED = new HeapStateStore(Runtime.getRuntime().maxMemory() / 2);

  /** An owner below this share is never refused, so the one that used up the budget is. */
  private static final int SMALL_SHARE = 256;

  /** The share of the budget that readers leave to views. */
  private static final int RESERVED_SHARE = 8;

  private final @Nullable HeapStateStore parent;
  private final long budget;
  private final AtomicLong bytes = new AtomicLong();

  HeapStateStore(long budget) {
    this(null, budget);
  }

  private HeapStateStore(@Nullable HeapStateStore parent, long budget) {
    this.parent = parent;
    this.budget = budget;
  }

  @Override
  public StateStore child() {
    return new HeapStateStore(this, budget);
  }

  @Override
  public StateStore forReaders() {
    return new HeapStateStore(this, budget - budget / RESERVED_SHARE);
  }

  @Override
  public Records records(List<Type> types, int slots) {
    return new Records(types, slots, this::charge);
  }

  @Override
  public KeyTable keyTable(List<Type> key, int slots) {
    return new KeyTable(key, slots, this::charge);
  }

  @Override
  public long bytes() {
    return bytes.get();
  }

  @Override
  public void close() {
    add(-bytes());
  }

  @Override
  public void charge(long moreBytes) {
    if (add(moreBytes) > budget && moreBytes > 0 && bytes() > budget / SMALL_SHARE) {
      throw outOfMemory();
    }
  }

  @Override
  public void requireReserve() {
    if (add(0) > budget - budget / RESERVED_SHARE) {
      throw outOfMemory();
    }
  }

  private SeraiException outOfMemory() {
    return SqlState.OUT_OF_MEMORY
        .error("out of memory for views, joins, groups and sorts")
        .detail("Together they may hold " + (budget >> 20) + " MB.")
        .hint("Give Java a larger heap (-Xmx), drop a large view, or filter rows earlier.");
  }

  /** Returns the whole tree's total. */
  private long add(long more) {
    long total = bytes.addAndGet(more);
    return parent == null ? total : parent.add(more);
  }
}
