package io.serai.core.table;

/** One column of an index, and the order in which the index holds its values. */
public record IndexKey(int columnId, boolean descending, boolean nullsFirst) {
  public static IndexKey ascending(int columnId) {
    return new IndexKey(columnId, false, false);
  }

  /** The order that a reader sees who walks the index backwards. */
  public IndexKey reversed() {
    return new IndexKey(columnId, !descending, !nullsFirst);
  }
}
