package io.serai.storage.table;

import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The sorted indexes of one table. Each comes into being when it is first asked for. */
final class SortedIndexes {
  /** How long an index that is not declared, such as an open transaction's, outlives its use. */
  private static final long GRACE_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Layout layout;
  private final List<IndexKey> primaryKey;
  private final Map<List<IndexKey>, Entry> entries = new ConcurrentHashMap<>();

  private static final class Entry {
    private final SortedIndex index;
    private volatile long usedAt = System.nanoTime();
    private volatile boolean wasDeclared;

    Entry(SortedIndex index) {
      this.index = index;
    }
  }

  SortedIndexes(Layout layout) {
    this.layout = layout;
    this.primaryKey = layout.key().stream().map(IndexKey::ascending).toList();
  }

  SortedIndex get(List<IndexKey> keys) {
    Entry entry = entry(keys);
    entry.usedAt = System.nanoTime();
    return entry.index;
  }

  /** See {@link io.serai.storage.TableVersion#tendIndexes}. */
  synchronized void tend(Version version, Collection<List<IndexKey>> declared, Runnable checkIn) {
    declared.forEach(keys -> entry(keys).wasDeclared = true);
    entries.forEach(
        (keys, entry) -> {
          boolean isKept =
              declared.contains(keys)
                  || keys.equals(primaryKey)
                  || (!entry.wasDeclared && System.nanoTime() - entry.usedAt < GRACE_NANOS);
          if (!isKept) {
            entries.remove(keys);
          }
          if (!isKept || entry.index.tend(version, checkIn)) {
            version.forgetCovers();
          }
        });
  }

  private Entry entry(List<IndexKey> keys) {
    return entries.computeIfAbsent(
        keys, first -> new Entry(new SortedIndex(new KeyOrder(layout, keys))));
  }
}
