package io.serai.maintenance.join;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.plan.SearchKey;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * An index that finds those rows of a key that lie within one or two bounds.
 *
 * <p>Each key's rows are a tree in the order of the first bound's column. If the second bound is on
 * another column, the tree is an interval tree: each node names the one below it that this bound is
 * likeliest to admit, such as the latest end among intervals in the order of their starts, and a
 * search skips each subtree whose likeliest node fails. So a change costs log n, and a lookup at
 * most that much for each match.
 */
final class RangeIndex extends Index {
  private static final int LIKELIEST = 0;

  private final OrderedRows trees;
  private final Records entries;
  private final Bound first;

  /** The same as the first if there is only one. */
  private final Bound second;

  private final boolean hasTwoColumns;
  private final IntConsumer summary = this::findLikeliest;

  /** The keys that have been without rows in this step, once for each time. */
  private final LongList emptied;

  RangeIndex(List<Type> types, SearchKey key, StateStore state) {
    super(types, key, state);
    this.first = new Bound(types, key, key.equalities().size());
    this.second = new Bound(types, key, key.parts().size() - 1);
    this.hasTwoColumns = first.column != second.column;
    List<SortKey> order = List.of(new SortKey(first.column, false, false));
    this.trees =
        new OrderedRows(state, payloadTypes, order, hasTwoColumns ? 1 : 0, keys.records(), 0);
    this.entries = trees.records();
    this.emptied = state.longList();
  }

  @Override
  Records entries() {
    return entries;
  }

  @Override
  long weight(int entry) {
    return trees.weight(entry);
  }

  @Override
  void add(int[] keyIds, Column[] payload, Batch rows) {
    for (int row = 0; row < rows.size(); row++) {
      int key = keyIds[row];
      int entry = trees.addLazily(key, payload, row, rows.weight(row), false);
      if (trees.weight(entry) == 0) {
        trees.settle(key);
        trees.remove(key, entry);
        if (trees.root(key) == NONE) {
          emptied.add(key);
        }
      }
    }
    for (int row = 0; row < rows.size(); row++) {
      trees.settle(keyIds[row]);
      if (hasTwoColumns) {
        trees.summarize(keyIds[row], summary);
      }
    }
  }

  @Override
  public void finish() {
    emptied.sort();
    for (int i = 0; i < emptied.size(); i++) {
      int key = emptied.getId(i);
      if ((i == 0 || key != emptied.getId(i - 1)) && trees.root(key) == NONE) {
        keys.remove(key);
      }
    }
    emptied.clear();
  }

  @Override
  void match(int[] keyIds, Column[] probes, int count, Lookup lookup) {
    for (int row = 0; row < count; row++) {
      boolean mayMatch =
          keyIds[row] != NONE
              && !probes[first.part].isNull(row)
              && !probes[second.part].isNull(row);
      if (mayMatch && !search(trees.root(keyIds[row]), probes, row, lookup)) {
        return;
      }
    }
  }

  /** False once the lookup wants no more. */
  private boolean search(int root, Column[] probes, int row, Lookup lookup) {
    int node = root;
    while (node != NONE && (!hasTwoColumns || second.admits(likeliest(node), probes, row))) {
      boolean meetsSecond = second.admits(node, probes, row);
      if (!first.admits(node, probes, row)) {
        node = first.isUpper ? trees.left(node) : trees.right(node);
      } else if (!meetsSecond && !hasTwoColumns) {
        node = second.isUpper ? trees.left(node) : trees.right(node);
      } else if (search(trees.left(node), probes, row, lookup)
          && (!meetsSecond || lookup.pair(row, node))) {
        node = trees.right(node);
      } else {
        return false;
      }
    }
    return true;
  }

  private void findLikeliest(int node) {
    entries.setSlot(node, LIKELIEST, likelier(likelier(node, trees.left(node)), trees.right(node)));
  }

  /** Of a node and the likeliest of a subtree, the one that is admitted if either is. */
  private int likelier(int node, int subtree) {
    if (subtree == NONE) {
      return node;
    }
    int other = likeliest(subtree);
    return (second.compare(node, other) < 0) == second.isUpper ? node : other;
  }

  private int likeliest(int node) {
    return (int) entries.slot(node, LIKELIEST);
  }

  /** A comparison of one column of the entries with one part of a probe. */
  private final class Bound {
    private final int part;
    private final int column;
    private final boolean isUpper;
    private final boolean isStrict;
    private final Ordering ordering;

    Bound(List<Type> types, SearchKey key, int part) {
      SearchKey.Part own = key.parts().get(part);
      this.part = part;
      this.column = column(own.position());
      this.isUpper = own.test().isUpperBound();
      this.isStrict = own.test() == SearchKey.Test.LESS || own.test() == SearchKey.Test.GREATER;
      this.ordering = Ordering.of(types.get(own.position()));
    }

    boolean admits(int entry, Column[] probes, int row) {
      Column probe = probes[part];
      int order =
          ordering.compare(
              entries.word(entry, column),
              entries.heap(entry, column),
              probe.word(row),
              probe.heap());
      return order == 0 ? !isStrict : (order < 0) == isUpper;
    }

    int compare(int a, int b) {
      return ordering.compare(
          entries.word(a, column),
          entries.heap(a, column),
          entries.word(b, column),
          entries.heap(b, column));
    }
  }
}
