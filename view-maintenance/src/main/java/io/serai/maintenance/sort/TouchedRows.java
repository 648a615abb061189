package io.serai.maintenance.sort;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.maintenance.state.Records;

/** For each partition, a set of its nodes: a list that takes one slot of both. */
public final class TouchedRows {
  private final Records sets;
  private final Records nodes;
  private final int firstSlot;

  /** Holds the complement of the next node, so that zero means "not in the list". */
  private final int nextSlot;

  public TouchedRows(Partitions partitions, int partitionSlot, int nodeSlot) {
    this.sets = partitions.records();
    this.nodes = partitions.rows().records();
    this.firstSlot = partitionSlot;
    this.nextSlot = nodeSlot;
  }

  public void add(int partition, int node) {
    if (nodes.slot(node, nextSlot) == 0) {
      nodes.setSlot(node, nextSlot, ~sets.slot(partition, firstSlot));
      sets.setSlot(partition, firstSlot, node);
    }
  }

  /** Takes any node out of the set; {@link Records#NONE} if it is empty. */
  public int take(int partition) {
    int node = (int) sets.slot(partition, firstSlot);
    if (node != NONE) {
      sets.setSlot(partition, firstSlot, ~nodes.slot(node, nextSlot));
      nodes.setSlot(node, nextSlot, 0);
    }
    return node;
  }
}
