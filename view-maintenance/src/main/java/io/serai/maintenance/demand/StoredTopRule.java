package io.serai.maintenance.demand;

import com.google.common.primitives.Ints;
import io.serai.core.column.Batch;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.RowOrder;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.TopNNode;
import java.util.List;

/**
 * A top-N whose rows are stored. They are all that a partition needs if they are all that it has,
 * or if no fewer rows than the limit will still sort among them.
 */
record StoredTopRule(TopNNode plan, StoredResult stored) implements Rule {
  // A partition's slots.
  private static final int LAST_ROW = 0;
  private static final int STORED = 1;
  private static final int GAINED = 2;
  private static final int SLOTS = 3;

  static boolean serves(TopNNode plan) {
    return plan.cut().offset() == 0
        && plan.cut().end() > 0
        && plan.cut().unit() != Cut.Unit.PEER_GROUPS;
  }

  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    Workspace space = round.space();
    Rows change = changes.get(0);
    TopNRule rule = new TopNRule(plan);
    Rows first = stored.fetch(rule.partitions().groupsOf(part, change, round), round);
    Rows leftShort = leftShort(first, change, space);
    Wanted unknown = rule.partitions().groupsOf(part, leftShort, round);
    Supply fetched = rule.firstRows(part, leftShort, change.removals(), round);
    return rule.step(part, unknown.others(first).plus(fetched), change, round);
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    return stored.fetch(wanted, round);
  }

  /** The changed rows of the partitions into whose cut a row may move that is not stored. */
  private Rows leftShort(Rows first, Rows change, Workspace space) {
    List<Integer> key = plan.partitioning().partition();
    int[] positions = Ints.toArray(key);
    KeyValues partitions =
        new KeyValues(key.stream().map(plan.types()::get).toList(), change.select(key), space);
    Records counts = space.state().records(List.of(), SLOTS);
    for (long i = 0; i < partitions.size(); i++) {
      counts.add();
    }
    Records rows = space.state().records(plan.types(), 0);
    RowOrder order = new RowOrder(plan.partitioning().order(), plan.types(), rows);
    for (Batch batch : first.batches()) {
      int[] ids = partitions.find(batch.select(positions));
      for (int row = 0; row < batch.size(); row++) {
        int last = (int) counts.slot(ids[row], LAST_ROW);
        if (last == Records.NONE || order.compare(batch.columns(), row, last) > 0) {
          counts.setSlot(ids[row], LAST_ROW, rows.add(batch.columns(), row));
        }
        counts.addToSlot(ids[row], STORED, batch.weight(row));
      }
    }
    for (Batch batch : change.batches()) {
      int[] ids = partitions.find(batch.select(positions));
      for (int row = 0; row < batch.size(); row++) {
        int last = (int) counts.slot(ids[row], LAST_ROW);
        if (last != Records.NONE && order.compare(batch.columns(), row, last) <= 0) {
          counts.addToSlot(ids[row], GAINED, batch.weight(row));
        }
      }
    }
    Supply affected =
        change.where(
            batch -> {
              int[] ids = partitions.find(batch.select(positions));
              return row -> isShort(counts.slot(ids[row], STORED), counts.slot(ids[row], GAINED));
            });
    return space.net(plan.types(), affected);
  }

  private boolean isShort(long rows, long gained) {
    return rows >= plan.cut().end() && rows + gained < plan.cut().end();
  }
}
