package io.serai.storage.table;

import io.serai.core.table.IndexKey;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sorted indexes of one table, whatever its layout. Each comes into being when it is first
 * asked for. One whose column takes another type with the same order starts from the same runs.
 */
final class SortedIndexes {
  /** How long an index that is not declared, such as an open transaction's, outlives its use. */
  private static final long GRACE_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Map<Name, Entry> entries = new ConcurrentHashMap<>();

  /** Spares most readers the search by name, until the next {@link #tend}. */
  private volatile @Nullable Found last;

  private record Found(Shape shape, List<IndexKey> keys, SortedIndex index) {}

  /** An index, and the stored columns that its keys mean. */
  private record Name(List<IndexKey> keys, List<Field> fields) {
    static Name of(Shape shape, List<IndexKey> keys) {
      return new Name(keys, List.of(shape.fields(idsOf(keys))));
    }

    boolean isOf(Shape shape) {
      return shape.layout().columnIds().containsAll(idsOf(keys)) && equals(of(shape, keys));
    }

    boolean sortsLike(Name later) {
      return keys.equals(later.keys)
          && IntStream.range(0, fields.size())
              .allMatch(i -> fields.get(i).sortsLike(later.fields.get(i)));
    }

    private static List<Integer> idsOf(List<IndexKey> keys) {
      Integer[] ids = new Integer[keys.size()];
      Arrays.setAll(ids, i -> keys.get(i).columnId());
      return List.of(ids);
    }
  }

  private static final class Entry {
    private final SortedIndex index;
    private volatile long usedAt = System.nanoTime();
    private volatile boolean wasDeclared;

    Entry(SortedIndex index) {
      this.index = index;
    }
  }

  SortedIndex get(Shape shape, List<IndexKey> keys) {
    Found known = last;
    if (known != null && known.shape.equals(shape) && known.keys.equals(keys)) {
      return known.index;
    }
    Entry entry = entry(shape, keys);
    entry.usedAt = System.nanoTime();
    last = new Found(shape, keys, entry.index);
    return entry.index;
  }

  /** See {@link io.serai.storage.TableVersion#tendIndexes}. */
  synchronized void tend(Version version, Collection<List<IndexKey>> declared, Runnable checkIn) {
    last = null;
    Shape shape = version.shape();
    List<IndexKey> primaryKey = shape.layout().key().stream().map(IndexKey::ascending).toList();
    if (entries.keySet().stream().anyMatch(name -> name.keys.equals(primaryKey))) {
      entry(shape, primaryKey);
    }
    declared.forEach(keys -> entry(shape, keys).wasDeclared = true);
    entries.forEach(
        (name, entry) -> {
          boolean isCurrent = name.isOf(shape);
          boolean isKept =
              (isCurrent && (declared.contains(name.keys) || name.keys.equals(primaryKey)))
                  || (!entry.wasDeclared && System.nanoTime() - entry.usedAt < GRACE_NANOS);
          if (!isKept) {
            entries.remove(name);
            last = null;
          }
          if (!isKept || (isCurrent && entry.index.tend(version, checkIn))) {
            version.forgetCovers();
          }
        });
  }

  long bytes(List<IndexKey> keys) {
    return entries.entrySet().stream()
        .filter(it -> it.getKey().keys.equals(keys))
        .mapToLong(it -> it.getValue().index.bytes())
        .sum();
  }

  private Entry entry(Shape shape, List<IndexKey> keys) {
    Name name = Name.of(shape, keys);
    Entry known = entries.get(name);
    if (known != null) {
      return known;
    }
    SortedIndex index = new SortedIndex(new KeyOrder(shape.layout(), keys));
    entries.forEach(
        (other, entry) -> {
          if (other.sortsLike(name)) {
            index.startFrom(entry.index);
          }
        });
    return entries.computeIfAbsent(name, first -> new Entry(index));
  }
}
