package io.serai.warehouse.repository;

import java.util.HashMap;
import java.util.Map;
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
    Entry<V> known = earlier.entries.get(key);
    Entry<V> entry =
        known != null && known.basis.equals(basis) ? known : new Entry<>(basis, result.get());
    entries.put(key, entry);
    return entry;
  }

  @Nullable Entry<V> entry(K key) {
    return entries.get(key);
  }

  @Nullable V get(K key) {
    Entry<V> entry = entries.get(key);
    return entry == null ? null : entry.value;
  }

  /** The results that another has not taken over, or given. */
  Iterable<V> notIn(Memo<K, V> other) {
    return entries.entrySet().stream()
        .filter(it -> !it.getValue().equals(other.entries.get(it.getKey())))
        .map(it -> it.getValue().value)
        .toList();
  }
}
