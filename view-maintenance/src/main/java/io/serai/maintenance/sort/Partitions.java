package io.serai.maintenance.sort;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.codegen.RowProgram;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.Records;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Partitioning;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.function.IntConsumer;

/** The ordered rows of each partition, and the partitions that a step has touched. */
public final class Partitions {
  /** How many partitions are brought into the cache at once. */
  private static final int AHEAD = 128;

  private final OperatorContext context;
  private final RowProgram key;
  private final KeyTable table;
  private final OrderedRows rows;
  private final PeerGroups groups;
  private final int touchedSlot;
  private final LongList touched;
  private int[] ids = IntArrays.EMPTY_ARRAY;
  private int[] nodes = IntArrays.EMPTY_ARRAY;

  /** The first slots of each partition and of each row are the owner's. */
  public Partitions(
      Partitioning partitioning,
      List<Type> types,
      int partitionSlots,
      int rowSlots,
      OperatorContext context) {
    List<Expr> keys =
        partitioning.partition().stream()
            .map(column -> Functions.canonical(new Expr.Input(column, types.get(column))))
            .toList();
    this.context = context;
    this.touched = context.state().longList();
    this.key = RowPrograms.compile(types, List.of(), keys);
    this.touchedSlot = partitionSlots;
    this.table = context.state().keyTable(keys.stream().map(Expr::type).toList(), touchedSlot + 3);
    this.rows =
        new OrderedRows(
            context.state(), types, partitioning.order(), rowSlots, records(), touchedSlot + 1);
    this.groups =
        new PeerGroups(context.state(), types, partitioning.order(), records(), touchedSlot + 2);
  }

  /** The partitions' own slots. */
  public Records records() {
    return table.records();
  }

  public OrderedRows rows() {
    return rows;
  }

  /** Empty, unless the owner tells it of every change. */
  public PeerGroups groups() {
    return groups;
  }

  /** Each row's partition, in an array that the next call uses again. */
  public int[] touch(Batch changes) {
    ids = IntArrays.grow(ids, changes.size(), 0);
    table.findOrAdd(key.run(changes, context.errors()).columns(), changes.size(), ids);
    for (int row = 0; row < changes.size(); row++) {
      if (records().slot(ids[row], touchedSlot) == 0) {
        records().setSlot(ids[row], touchedSlot, 1);
        touched.add(ids[row]);
      }
    }
    prefetch(touchedSlot + 1, ids, changes.size());
    return ids;
  }

  /** Brings into the cache the node that a slot of each partition names. */
  void prefetch(int slot, int[] partitions, int count) {
    nodes = IntArrays.grow(nodes, count, 0);
    for (int i = 0; i < count; i++) {
      nodes[i] = (int) records().slot(partitions[i], slot);
    }
    rows.records().prefetch(nodes, count);
  }

  /** Ends a step: hands over each partition that it touched, and forgets those left empty. */
  public void settle(IntConsumer update) {
    for (int i = 0; i < touched.size() && !context.output().isSatisfied(); i++) {
      if (i % AHEAD == 0) {
        prefetchFrom(i);
      }
      int partition = touched.getId(i);
      update.accept(partition);
      records().setSlot(partition, touchedSlot, 0);
      if (rows.root(partition) == NONE) {
        table.remove(partition);
      }
    }
    touched.clear();
  }

  private void prefetchFrom(int first) {
    int count = Math.min(AHEAD, touched.size() - first);
    ids = IntArrays.grow(ids, count, 0);
    for (int i = 0; i < count; i++) {
      ids[i] = touched.getId(first + i);
    }
    records().prefetch(ids, count);
    prefetch(touchedSlot + 1, ids, count);
  }

  /** The position of a node's first peer, given the node's own. */
  public long startOfPeers(int partition, int node, long position) {
    int before = rows.previous(node);
    if (before == NONE || rows.order().compareKeys(before, node) != 0) {
      return position;
    }
    return rows.rank(rows.firstWhere(partition, at -> rows.order().compareKeys(at, node) >= 0));
  }

  /** The position after a node's last peer, given the node's own. */
  public long endOfPeers(int partition, int node, long position) {
    int after = rows.next(node);
    if (after == NONE || rows.order().compareKeys(after, node) != 0) {
      return position + rows.weight(node);
    }
    return rows.rank(
        partition, rows.firstWhere(partition, at -> rows.order().compareKeys(at, node) > 0));
  }
}
