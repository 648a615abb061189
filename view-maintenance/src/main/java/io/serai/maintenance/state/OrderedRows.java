package io.serai.maintenance.state;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Any number of multisets of weighted rows, each in a {@link RowOrder}.
 *
 * <p>A <i>set</i> is a row of the owner's records, and takes one slot there. A <i>node</i> is a row
 * of {@link #records}, and keeps its id until it is removed. A <i>position</i> counts each row as
 * often as its weight says, from zero. Weights may pass below zero, but positions mean nothing
 * while one does.
 *
 * <p>Each set is a weight-balanced tree, at four words for a node. Every operation is logarithmic,
 * and a walk takes constant time for a step, on average.
 */
public final class OrderedRows {
  /** The left child in the high half, the right child in the low. */
  private static final int CHILDREN = 0;

  /** The parent in the high half, then {@link #STALE}, then the subtree's number of nodes. */
  private static final int PARENT = 1;

  private static final int WEIGHT = 2;
  private static final int TOTAL = 3;
  private static final long STALE = 1L << 31;
  private static final long LOW_HALF = 0xFFFFFFFFL;

  /** Hirai and Yamamoto (2011) show that no other pair of integers keeps the balance. */
  private static final long MAX_IMBALANCE = 3;

  private static final long DOUBLE_ROTATION_FROM = 2;

  private final Records nodes;
  private final RowOrder order;
  private final int base;
  private final Records sets;
  private final int rootSlot;
  private int nextInLine;

  /** The first {@code slots} slots of each node are the owner's. */
  public OrderedRows(
      StateStore state,
      List<Type> types,
      List<SortKey> keys,
      int slots,
      Records sets,
      int rootSlot) {
    this.nodes = state.records(types, slots + TOTAL + 1);
    this.order = new RowOrder(keys, types, nodes);
    this.base = slots;
    this.sets = sets;
    this.rootSlot = rootSlot;
  }

  /** The nodes' rows and slots. Rows are added and freed through this class alone. */
  public Records records() {
    return nodes;
  }

  public RowOrder order() {
    return order;
  }

  /** Adds to a row's weight. Returns its node, or {@link Records#NONE} if it has thereby gone. */
  public int add(int set, Column[] columns, int row, long weight) {
    int node = place(set, columns, row, weight, false);
    if (weight(node) != 0) {
      return node;
    }
    remove(set, node);
    return NONE;
  }

  /**
   * As {@link #addAndKeep} or, for a copy, adds a node after any that hold the same row. Rows that
   * come in order at the end of a set take constant time, since they only line up there. So call
   * {@link #settle} before anything else is done with the set.
   */
  public int addLazily(int set, Column[] columns, int row, long weight, boolean isCopy) {
    int last = endOfLine(set);
    int node;
    if (last != NONE && order.compare(columns, row, last) >= (isCopy ? 0 : 1)) {
      node = nodes.add(columns, row);
      set(node, CHILDREN, last);
      set(node, WEIGHT, weight);
      set(node, TOTAL, lengthOfLine(last) + 1L);
    } else {
      settle(set);
      node = place(set, columns, row, weight, isCopy);
      if (next(node) != NONE) {
        return node;
      }
    }
    sets.setSlot(set, rootSlot, (long) node << Integer.SIZE | root(set));
    return node;
  }

  /** Puts the nodes that have lined up into their set's tree. */
  public void settle(int set) {
    int last = endOfLine(set);
    sets.setSlot(set, rootSlot, root(set));
    if (last != NONE && lengthOfLine(last) > 0) {
      nextInLine = last;
      int later = build(lengthOfLine(last) - 1);
      join(set, nextInLine, later);
    }
  }

  /** Adds to a row's weight, and keeps its node even at a weight of zero. */
  public int addAndKeep(int set, Column[] columns, int row, long weight) {
    return place(set, columns, row, weight, false);
  }

  /** A row of {@link #records} that is in no set, for the sake of its slots. */
  public int addSpare() {
    return nodes.add();
  }

  /** Returns the new weight. The node stays even if that is zero. */
  public long addWeight(int node, long weight) {
    for (int above = node; above != NONE; above = parent(above)) {
      grow(above, 0, weight);
    }
    return nodes.addToSlot(node, base + WEIGHT, weight);
  }

  public void remove(int set, int node) {
    if (left(node) == NONE || right(node) == NONE) {
      unlink(set, node);
    } else {
      int heir = leftmost(right(node));
      unlink(set, heir);
      long gained = weight(heir) - weight(node);
      replace(set, node, heir);
      setChildren(heir, left(node), right(node));
      set(heir, PARENT, get(node, PARENT));
      set(heir, TOTAL, get(node, TOTAL));
      set(heir, WEIGHT, weight(node));
      addWeight(heir, gained);
    }
    nodes.free(node);
  }

  public long weight(int node) {
    return get(node, WEIGHT);
  }

  /** The sum of a set's weights. */
  public long total(int set) {
    return subtreeWeight(root(set));
  }

  /** The number of a set's nodes. */
  public int size(int set) {
    return subtreeSize(root(set));
  }

  /** Like all that look for a node, returns {@link Records#NONE} if there is none. */
  public int first(int set) {
    return root(set) == NONE ? NONE : leftmost(root(set));
  }

  public int last(int set) {
    return root(set) == NONE ? NONE : rightmost(root(set));
  }

  public int next(int node) {
    if (right(node) != NONE) {
      return leftmost(right(node));
    }
    int child = node;
    while (parent(child) != NONE && right(parent(child)) == child) {
      child = parent(child);
    }
    return parent(child);
  }

  public int previous(int node) {
    if (left(node) != NONE) {
      return rightmost(left(node));
    }
    int child = node;
    while (parent(child) != NONE && left(parent(child)) == child) {
      child = parent(child);
    }
    return parent(child);
  }

  /**
   * The first node that sorts after the given values or, if {@code inclusive}, with them.
   *
   * @param prefix a column for each of the first keys, of that key's type
   */
  public int seek(int set, Column[] prefix, int row, boolean inclusive) {
    int found = NONE;
    for (int node = root(set); node != NONE; ) {
      boolean holds = order.comparePrefix(prefix, row, node) < (inclusive ? 1 : 0);
      found = holds ? node : found;
      node = holds ? left(node) : right(node);
    }
    return found;
  }

  /** The first node that passes a test which all later nodes pass too. */
  public int firstWhere(int set, IntPredicate test) {
    int found = NONE;
    for (int node = root(set); node != NONE; ) {
      boolean holds = test.test(node);
      found = holds ? node : found;
      node = holds ? left(node) : right(node);
    }
    return found;
  }

  /** The position of a node's first copy: the weight of all nodes before it. */
  public long rank(int node) {
    long rank = subtreeWeight(left(node));
    for (int child = node, above; (above = parent(child)) != NONE; child = above) {
      rank += right(above) == child ? get(above, TOTAL) - get(child, TOTAL) : 0;
    }
    return rank;
  }

  /** As {@link #rank(int)}, where no node stands for the end of the set. */
  public long rank(int set, int node) {
    return node == NONE ? total(set) : rank(node);
  }

  /** The node that has a copy at a position. */
  public int select(int set, long position) {
    long rest = position;
    int node = root(set);
    while (node != NONE) {
      long before = subtreeWeight(left(node));
      if (rest < before) {
        node = left(node);
      } else if (rest - before < weight(node)) {
        break;
      } else {
        rest -= before + weight(node);
        node = right(node);
      }
    }
    return node;
  }

  /** The number of nodes before a node. */
  public int index(int node) {
    int index = subtreeSize(left(node));
    for (int child = node, above; (above = parent(child)) != NONE; child = above) {
      index += right(above) == child ? subtreeSize(above) - subtreeSize(child) : 0;
    }
    return index;
  }

  /** The node that has so many nodes before it. */
  public int atIndex(int set, long index) {
    long rest = index;
    int node = root(set);
    for (int before; node != NONE && (before = subtreeSize(left(node))) != rest; ) {
      node = rest < before ? left(node) : right(node);
      rest -= rest < before ? 0 : before + 1;
    }
    return node;
  }

  /**
   * Hands over each node whose subtree has changed since the last call, children first, so that the
   * owner can work out a summary from the node's own row and its children's summaries.
   */
  public void summarize(int set, IntConsumer summary) {
    summarizeBelow(root(set), summary);
  }

  public int root(int set) {
    return (int) sets.slot(set, rootSlot);
  }

  public int left(int node) {
    return (int) (get(node, CHILDREN) >>> Integer.SIZE);
  }

  public int right(int node) {
    return (int) get(node, CHILDREN);
  }

  /** The weight of a node and all below it; zero for no node. */
  public long subtreeWeight(int node) {
    return node == NONE ? 0 : get(node, TOTAL);
  }

  private int subtreeSize(int node) {
    return node == NONE ? 0 : (int) (get(node, PARENT) & STALE - 1);
  }

  private int parent(int node) {
    return (int) (get(node, PARENT) >>> Integer.SIZE);
  }

  private int leftmost(int top) {
    int node = top;
    while (left(node) != NONE) {
      node = left(node);
    }
    return node;
  }

  private int rightmost(int top) {
    int node = top;
    while (right(node) != NONE) {
      node = right(node);
    }
    return node;
  }

  private void summarizeBelow(int node, IntConsumer summary) {
    if (node != NONE && (get(node, PARENT) & STALE) != 0) {
      summarizeBelow(left(node), summary);
      summarizeBelow(right(node), summary);
      summary.accept(node);
      set(node, PARENT, get(node, PARENT) & ~STALE);
    }
  }

  /** The set's last node, if that is known. It shares a slot with the root. */
  private int endOfLine(int set) {
    return (int) (sets.slot(set, rootSlot) >>> Integer.SIZE);
  }

  /** A node in line has no size. It names the one before it, and its total is its number. */
  private int lengthOfLine(int last) {
    return subtreeSize(last) == 0 ? (int) get(last, TOTAL) : 0;
  }

  /** Makes a tree of so many nodes from the end of the line. */
  private int build(int count) {
    if (count == 0) {
      return NONE;
    }
    int right = build(count / 2);
    int node = nextInLine;
    nextInLine = (int) get(node, CHILDREN);
    setChildren(node, build((count - 1) / 2), right);
    recount(node);
    return node;
  }

  private int place(int set, Column[] columns, int row, long weight, boolean isCopy) {
    int above = NONE;
    int side = 0;
    for (int node = root(set); node != NONE; node = side < 0 ? left(node) : right(node)) {
      side = order.compare(columns, row, node);
      if (side == 0 && !isCopy) {
        if (weight != 0) {
          addWeight(node, weight);
        }
        return node;
      }
      above = node;
    }
    int node = nodes.add(columns, row);
    set(node, PARENT, (long) above << Integer.SIZE | STALE | 1);
    set(node, WEIGHT, weight);
    set(node, TOTAL, weight);
    if (above == NONE) {
      sets.setSlot(set, rootSlot, node);
    } else {
      set(above, CHILDREN, get(above, CHILDREN) | (long) node << (side < 0 ? Integer.SIZE : 0));
      climb(set, node, above, 1, weight);
    }
    return node;
  }

  /** Appends a node and then a tree to a set, by hanging the smaller tree into the larger. */
  private void join(int set, int middle, int later) {
    boolean isLaterSmaller = subtreeSize(later) <= size(set);
    int smaller = isLaterSmaller ? later : root(set);
    int peer = isLaterSmaller ? root(set) : later;
    sets.setSlot(set, rootSlot, peer);
    int above = NONE;
    while (subtreeSize(peer) + 1L > MAX_IMBALANCE * (subtreeSize(smaller) + 1L)) {
      above = peer;
      peer = isLaterSmaller ? right(peer) : left(peer);
    }
    setChildren(middle, isLaterSmaller ? peer : smaller, isLaterSmaller ? smaller : peer);
    recount(middle);
    if (above == NONE) {
      sets.setSlot(set, rootSlot, middle);
    } else if (isLaterSmaller) {
      setChildren(above, left(above), middle);
    } else {
      setChildren(above, middle, right(above));
    }
    climb(set, middle, above, subtreeSize(smaller) + 1, subtreeWeight(smaller) + weight(middle));
  }

  /** Takes out a node that has at most one child. */
  private void unlink(int set, int node) {
    int child = left(node) == NONE ? right(node) : left(node);
    replace(set, node, child);
    climb(set, child, parent(node), -1, -weight(node));
  }

  /** Tells the nodes above a subtree what it has gained. Only a rotation reads off their path. */
  private void climb(int set, int subtree, int parent, int moreNodes, long moreWeight) {
    long below = subtreeSize(subtree);
    for (int node = parent; node != NONE; ) {
      long own = grow(node, moreNodes, moreWeight);
      long size = own & STALE - 1;
      long beside = size - 1 - below;
      if (Math.max(below, beside) + 1 > MAX_IMBALANCE * (Math.min(below, beside) + 1)) {
        rebalance(set, node);
      }
      below = size;
      node = (int) (own >>> Integer.SIZE);
    }
  }

  /** Returns the node's {@link #PARENT} slot. */
  private long grow(int node, int moreNodes, long moreWeight) {
    nodes.addToSlot(node, base + TOTAL, moreWeight);
    long own = (get(node, PARENT) + moreNodes) | STALE;
    set(node, PARENT, own);
    return own;
  }

  private void rebalance(int set, int node) {
    boolean isLeftHeavy = subtreeSize(left(node)) > subtreeSize(right(node));
    int heavy = isLeftHeavy ? left(node) : right(node);
    int inner = isLeftHeavy ? right(heavy) : left(heavy);
    int outer = isLeftHeavy ? left(heavy) : right(heavy);
    if (subtreeSize(inner) + 1L < DOUBLE_ROTATION_FROM * (subtreeSize(outer) + 1L)) {
      rotateUp(set, heavy);
    } else {
      rotateUp(set, inner);
      rotateUp(set, inner);
    }
  }

  private void rotateUp(int set, int node) {
    int above = parent(node);
    replace(set, above, node);
    if (left(above) == node) {
      setChildren(above, right(node), right(above));
      setChildren(node, left(node), above);
    } else {
      setChildren(above, left(above), left(node));
      setChildren(node, above, right(node));
    }
    recount(above);
    recount(node);
  }

  private void recount(int node) {
    int size = subtreeSize(left(node)) + 1 + subtreeSize(right(node));
    set(node, PARENT, (get(node, PARENT) & ~LOW_HALF) | STALE | size);
    set(node, TOTAL, subtreeWeight(left(node)) + weight(node) + subtreeWeight(right(node)));
  }

  /** Hangs another node, or none, where a node hangs. */
  private void replace(int set, int node, int other) {
    int above = parent(node);
    setParent(other, above);
    if (above == NONE) {
      sets.setSlot(set, rootSlot, other);
    } else if (left(above) == node) {
      set(above, CHILDREN, (long) other << Integer.SIZE | right(above));
    } else {
      set(above, CHILDREN, (long) left(above) << Integer.SIZE | other);
    }
  }

  private void setChildren(int node, int left, int right) {
    set(node, CHILDREN, (long) left << Integer.SIZE | right);
    setParent(left, node);
    setParent(right, node);
  }

  private void setParent(int node, int parent) {
    if (node != NONE) {
      set(node, PARENT, (long) parent << Integer.SIZE | (get(node, PARENT) & LOW_HALF));
    }
  }

  private long get(int node, int slot) {
    return nodes.slot(node, base + slot);
  }

  private void set(int node, int slot, long value) {
    nodes.setSlot(node, base + slot, value);
  }
}
