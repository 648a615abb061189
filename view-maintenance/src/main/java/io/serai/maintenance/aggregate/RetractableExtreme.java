package io.serai.maintenance.aggregate;

import static io.serai.maintenance.aggregate.GroupValues.VALUE;
import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;

/**
 * {@code min} or {@code max} under deletes. Each group's distinct values form a pairing heap, so a
 * value comes in constant time and goes in logarithmic time, on average.
 */
final class RetractableExtreme implements Accumulator {
  private static final int CHILD = 0;
  private static final int SIBLING = 1;

  /** The sibling before a node or, for a first child, its parent. */
  private static final int BEFORE = 2;

  private final Preference preference;
  private final Records groups;
  private final int rootSlot;
  private final GroupValues values;
  private final Records nodes;

  RetractableExtreme(
      Argument argument, Preference preference, Records groups, int slot, StateStore state) {
    this.preference = preference;
    this.groups = groups;
    this.rootSlot = slot;
    this.values = new GroupValues(argument, BEFORE + 1, state);
    this.nodes = values.records();
  }

  @Override
  public void add(Grouping grouping, Batch rows) {
    values.add(
        grouping,
        rows,
        (group, node, row, isPresent) -> {
          int root = (int) groups.slot(group, rootSlot);
          groups.setSlot(group, rootSlot, isPresent ? meld(root, node) : remove(root, node));
        });
  }

  @Override
  public void appendResult(int group, Column out) {
    int root = (int) groups.slot(group, rootSlot);
    if (root == NONE) {
      out.appendNull();
    } else {
      out.append(nodes.word(root, VALUE), nodes.heap(root));
    }
  }

  /** Returns the new root. */
  private int remove(int root, int node) {
    int children = meldSiblings(get(node, CHILD));
    set(node, CHILD, NONE);
    if (node == root) {
      return children;
    }
    int before = get(node, BEFORE);
    int sibling = get(node, SIBLING);
    set(before, get(before, CHILD) == node ? CHILD : SIBLING, sibling);
    if (sibling != NONE) {
      set(sibling, BEFORE, before);
    }
    set(node, SIBLING, NONE);
    return meld(root, children);
  }

  /** Melds siblings in pairs from the left, and then those pairs from the right. */
  private int meldSiblings(int first) {
    int pairs = NONE;
    for (int left = first; left != NONE; ) {
      int right = get(left, SIBLING);
      int next = right == NONE ? NONE : get(right, SIBLING);
      int pair = meld(left, right);
      set(pair, SIBLING, pairs);
      pairs = pair;
      left = next;
    }
    int root = NONE;
    while (pairs != NONE) {
      int next = get(pairs, SIBLING);
      set(pairs, SIBLING, NONE);
      root = meld(root, pairs);
      pairs = next;
    }
    return root;
  }

  private int meld(int a, int b) {
    if (a == NONE || b == NONE) {
      return a == NONE ? b : a;
    }
    int parent =
        preference.prefers(nodes.word(a, VALUE), nodes.heap(a), nodes.word(b, VALUE), nodes.heap(b))
            ? a
            : b;
    int child = parent == a ? b : a;
    int sibling = get(parent, CHILD);
    set(child, SIBLING, sibling);
    if (sibling != NONE) {
      set(sibling, BEFORE, child);
    }
    set(child, BEFORE, parent);
    set(parent, CHILD, child);
    return parent;
  }

  private int get(int node, int slot) {
    return (int) nodes.slot(node, slot);
  }

  private void set(int node, int slot, int value) {
    nodes.setSlot(node, slot, value);
  }
}
