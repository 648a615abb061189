package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.storage.chunk.Chunk;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongMaps;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds given keys in one version. An instance serves one thread. */
final class Lookup {
  private final Version version;
  private final Column[] keys;
  private final KeyMatcher matcher;
  private final LongPredicate hasSoughtKey = this::hasSoughtKey;
  private int soughtRow;
  private @Nullable Chunk chunk;
  private int offset;

  /** The copies of each inherited row that is stored more than once, by its highest id. */
  private Long2LongMap sums = Long2LongMaps.EMPTY_MAP;

  /** Takes a column for each part of the table's key. */
  Lookup(Version version, Column[] keys) {
    this.version = version;
    this.keys = keys;
    this.matcher = new KeyMatcher(version.shape());
  }

  long count(int row, long hash) {
    long count = id(row, hash) == KeyIndex.NONE ? 0 : copiesFound();
    InheritedRows inherited = version.inherited();
    return inherited == null ? count : count + countInherited(inherited.chains(), hash);
  }

  /** The id of the row with one of the keys, or {@link KeyIndex#NONE}. It is never inherited. */
  long id(int row, long hash) {
    soughtRow = row;
    return version.find(hash, keys, row, hasSoughtKey);
  }

  private long countInherited(InheritedRows.Chains chains, long hash) {
    long highest = nextEqual(chains, chains.first(hash));
    if (sums.containsKey(highest)) {
      return sums.get(highest);
    }
    long sum = 0;
    int stored = 0;
    for (long id = highest; id != KeyIndex.NONE; id = nextEqual(chains, chains.after(id))) {
      sum += copiesFound();
      stored++;
    }
    if (stored > 1) {
      sums = sums.isEmpty() ? new Long2LongOpenHashMap() : sums;
      sums.put(highest, sum);
    }
    return sum;
  }

  private long nextEqual(InheritedRows.Chains chains, long from) {
    long id = from;
    while (id != KeyIndex.NONE && !hasSoughtKey(id)) {
      id = chains.after(id);
    }
    return id;
  }

  private long copiesFound() {
    return version.shape().copies(Objects.requireNonNull(chunk), offset);
  }

  private boolean hasSoughtKey(long id) {
    Chunk holder = id < version.idLimit() ? version.chunks().live(id, version.stamp()) : null;
    if (holder == null) {
      return false;
    }
    chunk = holder;
    offset = holder.rowsBefore(id);
    return matcher.hasKey(holder, offset, keys, soughtRow);
  }
}
