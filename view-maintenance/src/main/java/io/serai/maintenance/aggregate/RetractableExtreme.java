package io.serai.maintenance.aggregate;

import static io.serai.maintenance.aggregate.GroupValues.VALUE;
import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.maintenance.state.Backlog;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;

/**
 * {@code min} or {@code max} under deletes. Each group's distinct values form a pairing heap, so a
 * value comes in constant time and goes in logarithmic time, on average. Values that come under the
 * root are melded a bundle at a time, so that its removal does not meet them all in one step.
 *
 * <p>A change of a value that is worse than the result waits in a {@link Backlog}, until a result
 * of its group goes. So most values are never hashed.
 */
final class RetractableExtreme implements Accumulator {
  /** A group's root, a copy of the root's word, and its backlog. */
  static final int SLOTS = 3;

  private static final Heap NO_VALUES = new Heap();
  private static final int CHILD = 0;
  private static final int SIBLING = 1;

  /** The sibling before a node or, for a first child, its parent. */
  private static final int BEFORE = 2;

  private static final int BUNDLE = 1024;
  private static final int NO_ROW = -1;

  private final Argument argument;
  private final Preference preference;
  private final Records groups;

  /** The root in the low half. In the high half, the changes since its last bundle. */
  private final int rootSlot;

  private final int bestSlot;
  private final GroupValues values;
  private final Records nodes;
  private final Backlog backlog;
  private final Batch overdue;

  /** The groups whose backlogs must be emptied at the end of the batch. */
  private final IntArrayList due = new IntArrayList();

  /** For each group of a batch, the row that adds its best value. */
  private int[] leaders = IntArrays.EMPTY_ARRAY;

  private int[] chosen = IntArrays.EMPTY_ARRAY;

  RetractableExtreme(
      Argument argument, Preference preference, Records groups, int slot, StateStore state) {
    this.preference = preference;
    this.groups = groups;
    this.rootSlot = slot;
    this.values = new GroupValues(argument.type(), BEFORE + 1, 1, state);
    this.nodes = values.records();
    this.argument = argument;
    this.bestSlot = slot + 1;
    this.backlog = new Backlog(state, List.of(argument.type()), nodes, groups, slot + 2);
    this.overdue = values.newPairs();
  }

  @Override
  public void add(Grouping grouping, Batch rows) {
    Column[] column = {argument.in(rows)};
    findLeaders(grouping, column[0], rows);
    chosen = IntArrays.grow(chosen, rows.size(), 0);
    int count = 0;
    for (int number = 0; number < grouping.size(); number++) {
      int row = leaders[number];
      if (row != NO_ROW && !absorb(grouping.group(number), column, row, rows.weight(row))) {
        chosen[count++] = row;
      }
    }
    enter(values.pairsOf(grouping, column[0], rows, chosen, count));
    count = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (row != leaders[grouping.numberOfRow(row)]
          && !column[0].isNull(row)
          && !absorb(grouping.groupOfRow(row), column, row, rows.weight(row))) {
        chosen[count++] = row;
      }
    }
    enter(values.pairsOf(grouping, column[0], rows, chosen, count));
    catchUp();
  }

  @Override
  public void appendResult(int group, Column out) {
    if (root(group) == NONE) {
      out.appendNull();
    } else {
      out.append(best(group), heapOfBest(group));
    }
  }

  /** They go first, so that the others can wait even if each is better than the last. */
  private void findLeaders(Grouping grouping, Column column, Batch rows) {
    leaders = IntArrays.grow(leaders, grouping.size(), 0);
    Arrays.fill(leaders, 0, grouping.size(), NO_ROW);
    long[] words = column.words();
    for (int row = 0; row < rows.size(); row++) {
      int number = grouping.numberOfRow(row);
      int leader = leaders[number];
      if (rows.weight(row) > 0
          && !column.isNull(row)
          && (leader == NO_ROW
              || preference.prefers(words[row], column.heap(), words[leader], column.heap()))) {
        leaders[number] = row;
      }
    }
  }

  /** Takes a change without hashing it, if it repeats the group's result or can wait. */
  private boolean absorb(int group, Column[] column, int row, long weight) {
    int root = root(group);
    if (root == NONE) {
      return false;
    }
    long word = column[0].word(row);
    if (word == best(group) && !isLong(word) && weight > 0 && values.count(root, 0) > 0) {
      values.add(root, 0, weight);
      return true;
    }
    return preference.prefers(best(group), heapOfBest(group), word, column[0].heap())
        && defer(group, column, row, weight);
  }

  /** False if the backlog has no room. */
  private boolean defer(int group, Column[] column, int row, long weight) {
    boolean wasOverdue = backlog.isOverdue(group);
    if (!backlog.offer(group, column, row, weight)) {
      return false;
    }
    if (!wasOverdue && backlog.isOverdue(group)) {
      due.add(group);
    }
    return true;
  }

  private void enter(Batch pairs) {
    if (pairs.isEmpty()) {
      return;
    }
    int[] ids = values.findOrAdd(pairs);
    for (int i = 0; i < pairs.size(); i++) {
      int change = values.add(ids[i], 0, pairs.weight(i));
      if (change != 0) {
        changed((int) pairs.column(0).word(i), ids[i], change > 0);
      }
    }
    values.removeEmptied();
  }

  private void changed(int group, int node, boolean isPresent) {
    int old = root(group);
    int root = isPresent ? meld(old, node) : remove(old, node);
    long changes = root == old ? (groups.slot(group, rootSlot) >>> Integer.SIZE) + 1 : 0;
    if (changes == BUNDLE) {
      bundleChildren(root);
    }
    groups.setSlot(group, rootSlot, (changes % BUNDLE) << Integer.SIZE | root);
    if (root != old) {
      groups.setSlot(group, bestSlot, root == NONE ? 0 : nodes.word(root, VALUE));
      if (!isPresent && !backlog.isEmpty(group)) {
        due.add(group);
      }
    }
  }

  private void catchUp() {
    Column[] value = {overdue.column(VALUE)};
    for (int i = 0; i < due.size(); i++) {
      int group = due.getInt(i);
      while (!backlog.isEmpty(group)) {
        overdue.column(0).append(group);
        overdue.endRow(backlog.take(group, value));
        if (overdue.isFull()) {
          addOverdue();
        }
      }
    }
    if (!overdue.isEmpty()) {
      addOverdue();
    }
    due.clear();
  }

  private void addOverdue() {
    enter(overdue);
    overdue.clear();
  }

  private int root(int group) {
    return (int) groups.slot(group, rootSlot);
  }

  /** A long value may have moved within its heap since its word was copied. */
  private long best(int group) {
    long word = groups.slot(group, bestSlot);
    return isLong(word) ? nodes.word(root(group), VALUE) : word;
  }

  private Heap heapOfBest(int group) {
    return isLong(groups.slot(group, bestSlot)) ? nodes.heap(root(group)) : NO_VALUES;
  }

  private boolean isLong(long word) {
    return preference.isVariableWidth() && Words.inHeap(word);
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
