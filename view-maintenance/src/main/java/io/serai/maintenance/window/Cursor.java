package io.serai.maintenance.window;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.maintenance.sort.Partitions;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.Records;

/** The current row of one partition, which window functions are computed for. */
final class Cursor {
  private final Partitions partitions;
  private final OrderedRows rows;
  private int partition;
  private long size;
  private int node;
  private long position;

  /** The group of peers that was last asked for. */
  private long peersStart;

  private long peersEnd;

  Cursor(Partitions partitions) {
    this.partitions = partitions;
    this.rows = partitions.rows();
  }

  /** Turns to a partition, which must have rows and stay as it is while the cursor is there. */
  void open(int partition) {
    this.partition = partition;
    size = rows.total(partition);
    node = NONE;
    peersEnd = 0;
  }

  /** Moves to the node that has a copy at a position. */
  void moveTo(long target) {
    if (node != NONE && target == end()) {
      node = rows.next(node);
      position = target;
    } else if (node == NONE || target < position || target > end()) {
      node = rows.select(partition, target);
      position = rows.weight(node) == 1 ? target : rows.rank(node);
    }
  }

  OrderedRows rows() {
    return rows;
  }

  Records records() {
    return rows.records();
  }

  int partition() {
    return partition;
  }

  /** The partition's number of rows. */
  long size() {
    return size;
  }

  int node() {
    return node;
  }

  /** The position of the current node's first copy. */
  long position() {
    return position;
  }

  /** The position after the current node's last copy. */
  long end() {
    return position + rows.weight(node);
  }

  /** The node at a position, or {@link Records#NONE} outside the partition. */
  int nodeAt(long target) {
    if (target == position - 1) {
      return rows.previous(node);
    }
    return target == end() ? rows.next(node) : rows.select(partition, target);
  }

  long peersStart() {
    findPeers();
    return peersStart;
  }

  long peersEnd() {
    findPeers();
    return peersEnd;
  }

  /** The number of the current row's group of peers, from zero. */
  long group() {
    return partitions.groups().numberAt(partition, position);
  }

  long startOfGroup(long number) {
    return partitions.groups().start(partition, number);
  }

  private void findPeers() {
    if (position < peersStart || position >= peersEnd) {
      peersStart =
          position == peersEnd ? position : partitions.startOfPeers(partition, node, position);
      peersEnd = partitions.endOfPeers(partition, node, position);
    }
  }
}
