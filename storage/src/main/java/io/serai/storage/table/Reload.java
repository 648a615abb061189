package io.serai.storage.table;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/** Tracks which of a table's rows a reload has given again. */
final class Reload {
  private final long firstNewId;

  /** A bit for each id, in words of 64 ids. */
  private final Long2LongOpenHashMap confirmed = new Long2LongOpenHashMap();

  Reload(long firstNewId) {
    this.firstNewId = firstNewId;
  }

  long firstNewId() {
    return firstNewId;
  }

  /** Whether the row is from before the reload and has not been given again. */
  boolean isStale(long id) {
    return id < firstNewId && (confirmed.get(id >>> 6) & (1L << id)) == 0;
  }

  void confirm(long id) {
    confirmed.put(id >>> 6, confirmed.get(id >>> 6) | (1L << id));
  }
}
