package io.serai.maintenance.sort;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers each partition's groups of peers. A group is one node that weighs as much as its rows.
 */
public final class PeerGroups {
  private final int[] columns;
  private final OrderedRows groups;

  PeerGroups(StateStore state, List<Type> types, List<SortKey> order, Records sets, int rootSlot) {
    this.columns = order.stream().mapToInt(SortKey::position).toArray();
    List<Type> keyTypes = order.stream().map(key -> types.get(key.position())).toList();
    List<SortKey> keys =
        IntStream.range(0, order.size()).mapToObj(i -> order.get(i).at(i)).toList();
    this.groups = new OrderedRows(state, keyTypes, keys, 0, sets, rootSlot);
  }

  public void add(int[] partitions, Batch changes) {
    Column[] key = changes.columns(columns);
    for (int row = 0; row < changes.size(); row++) {
      int group = groups.seek(partitions[row], key, row, true);
      if (group == NONE || groups.order().comparePrefix(key, row, group) != 0) {
        groups.add(partitions[row], key, row, changes.weight(row));
      } else if (groups.addWeight(group, changes.weight(row)) == 0) {
        groups.remove(partitions[row], group);
      }
    }
  }

  /** The number of the group that holds a position, from zero. */
  public long numberAt(int partition, long position) {
    return groups.index(groups.select(partition, position));
  }

  /**
   * The position at which a group starts; one of the partition's ends if there is no such group.
   */
  public long start(int partition, long number) {
    return number <= 0 ? 0 : groups.rank(partition, groups.atIndex(partition, number));
  }
}
