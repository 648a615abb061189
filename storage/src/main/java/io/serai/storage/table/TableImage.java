package io.serai.storage.table;

import io.serai.core.table.Layout;
import java.util.BitSet;
import java.util.List;

/**
 * What a checkpoint says of a table.
 *
 * @param nextId the id of the next new row
 */
public record TableImage(Layout layout, long nextId, List<Part> chunks) {
  /**
   * The first rows of a chunk's file.
   *
   * @param removed the offsets of those that no longer count
   */
  public record Part(long serial, int rows, BitSet removed) {}
}
