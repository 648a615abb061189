package io.serai.maintenance.aggregate;

import static io.serai.maintenance.aggregate.GroupValues.VALUE;
import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;

/**
 * {@code min} or {@code max} under deletes. Each group's distinct values form a pairing heap, so a
 * value comes in constant time and goes in logarithmic time, on average. Values that come under the
 * root are melded a bundle at a time, so that its removal does not meet them all in one step.
 */
final class RetractableExtreme implements Accumulator {
  private static final int CHILD = 0;
  private static final int SIBLING = 1;

  /** The sibling before a node or, for a first child, its parent. */
  private static final int BEFORE = 2;

  private static final int BUNDLE = 1024;

  private final Preference preference;
  private final Records groups;

  /** The root in the low half. In the high half, the changes since its last bundle. */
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
          long before = groups.slot(group, rootSlot);
          int root = isPresent ? meld((int) before, node) : remove((int) before, node);
          long changes = root == (int) before ? (before >>> Integer.SIZE) + 1 : 0;
          if (changes == BUNDLE) {
            bundleChildren(root);
          }
          groups.setSlot(group, rootSlot, (changes % BUNDLE) << Integer.SIZE | root);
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

  /** Melds the root's children in rounds, so that none gains more than a child in each. */
  private void bundleChildren(int root) {
    int first = get(root, CHILD);
    while (first != NONE && get(first, SIBLING) != NONE) {
      first = meldPairs(first);
    }
    set(root, CHILD, NONE);
    meld(root, first);
  }

  /** Melds siblings in pairs, and returns the first of those, which stand in reverse order. */
  private int meldPairs(int first) {
    int pairs = NONE;
    for (int left = first; left != NONE; ) {
      int right = get(left, SIBLING);
      int next = right == NONE ? NONE : get(right, SIBLING);
      int pair = meld(left, right);
      set(pair, SIBLING, pairs);
      pairs = pair;
      left = next;
    }
    return pairs;
  }

  /** Melds siblings in pairs from the left, and then those pairs from the right. */
  private int meldSiblings(int first) {
    int root = NONE;
    for (int pairs = meldPairs(first); pairs != NONE; ) {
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
