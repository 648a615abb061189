package io.serai.warehouse.repository;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Results for one catalog. Each is taken over from an earlier one while its basis is the same. */
final class Memo<K, V> {
  private final Map<K, Entry<V>> entries = new HashMap<>();

  /** Equal only to itself, so that it is a cheap part of another's basis. */
  static final class Entry<V> {
    private final Object basis;
    private final V value;

    private Entry(Object basis, V value) {
      this.basis = basis;
      this.value = value;
    }

    V value() {
      return value;
    }
  }

  /** The basis must hold all that the result depends on. */
  Entry<V> put(Memo<K, V> earlier, K key, Object basis, Supplier<V> result) {
    Entry<V> entry = entry(earlier.entries.get(key), basis, result);
    entries.put(key, entry);
    return entry;
  }

  /** The same for one result by itself. */
  static <V> Entry<V> entry(@Nullable Entry<V> known, Object basis, Supplier<V> result) {
    return known != null && known.basis.equals(basis) ? known : new Entry<>(basis, result.get());
  }

  @Nullable Entry<V> entry(K key) {
    return entries.get(key);
  }

  @Nullable V get(K key) {
    Entry<V> entry = entries.get(key);
    return entry == null ? null : entry.value;
  }

  /** Visits the results that another has not taken over, or given. */
  void forEachNotIn(Memo<K, V> other, BiConsumer<K, V> visitor) {
    entries.forEach(
        (key, entry) -> {
          if (!entry.equals(other.entries.get(key))) {
            visitor.accept(key, entry.value);
          }
        });
  }
}
