package io.serai.maintenance.demand;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.plan.Threshold;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Changed rows need the old bound of their partition. A bound that moves needs the old rows that it
 * passes, and one that comes, goes or is NULL needs all of its partition.
 */
record ThresholdRule(Threshold plan) implements Rule {
  private static final int ROWS = 0;
  private static final int BOUND = 1;

  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    Rows changed = changes.get(ROWS);
    Rows moved = changes.get(BOUND);
    Supply rows = changed.removed();
    if (!moved.isEmpty()) {
      rows = round.slice(part.input(ROWS), passedBy(moved, round.space()), changed);
    }
    Supply bounds = moved.removed();
    // The one bound that there is shows its old value when it moves.
    if (!changed.isEmpty() && (moved.isEmpty() || !plan.partition().isEmpty())) {
      bounds = round.slice(part.input(BOUND), boundsOf(changed, round.space()), moved);
    }
    return round.step(part, List.of(rows, bounds), changes);
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    Workspace space = round.space();
    List<Integer> partition = plan.partition();
    Wanted rows = wanted.from(at -> at, plan.rows().types(), space);
    Wanted partitions = wanted.from(partition::indexOf, plan.bound().types(), space);
    if (!partition.isEmpty() && !rows.isAll() && partitions.isAll() && !round.isFill()) {
      Rows found = round.fetch(part.input(ROWS), rows);
      return marked(found, round.fetch(part.input(BOUND), boundsOf(found, space)), space);
    }
    Rows bounds = round.fetch(part.input(BOUND), partitions);
    if (wantsOnlyMarked(wanted, space)) {
      Range hull = hullOf(bounds);
      rows = rows.and(List.of(plan.isBelow() ? hull.upTo() : hull.onwards()));
    }
    return marked(round.old(part.input(ROWS), rows), bounds, space);
  }

  /**
   * The operator holds the rows that it is given, so each batch is taken back once it is marked.
   */
  private Supply marked(Supply rows, Rows bounds, Workspace space) {
    return sink -> {
      try (Steps steps = space.steps(plan)) {
        steps.take(List.of(Supply.NONE, bounds), sink);
        rows.sendTo(
            Supply.sink(
                batch -> {
                  Supply given = to -> to.accept(batch);
                  steps.take(List.of(given, Supply.NONE), sink);
                  steps.take(List.of(given.negated(), Supply.NONE), takenBack -> {});
                },
                sink::isSatisfied));
      }
    };
  }

  private Wanted passedBy(Rows moved, Workspace space) {
    List<Integer> key = boundKey();
    Wanted partitions =
        Wanted.keys(plan.partition(), plan.rows().types(), moved.select(key), space);
    Supply valued = moved.where(batch -> row -> !batch.column(key.size()).isNull(row));
    List<Type> keyTypes = plan.bound().types().subList(0, key.size());
    boolean eachHasBothValues =
        space.net(keyTypes, valued.select(key)).size() == 0
            && space.net(plan.bound().types(), valued).size() == moved.size();
    return eachHasBothValues ? partitions.and(List.of(hullOf(moved))) : partitions;
  }

  private Wanted boundsOf(Rows rows, Workspace space) {
    return Wanted.keys(boundKey(), plan.bound().types(), rows.select(plan.partition()), space);
  }

  private Range hullOf(Rows bounds) {
    Supply values = bounds.select(List.of(plan.partition().size()));
    return Range.around(plan.key(), plan.rows().types().get(plan.key()), values);
  }

  private boolean wantsOnlyMarked(Wanted wanted, Workspace space) {
    int mark = plan.rows().types().size();
    List<Type> types = List.of(Type.BOOLEAN);
    Supply unmarked = Supply.of(Type.BOOLEAN, List.of(Value.FALSE, Value.nullOf(Type.BOOLEAN)));
    Wanted marks = wanted.from(at -> at == mark ? 0 : -1, types, space);
    return space.net(types, marks.of(unmarked)).size() == 0;
  }

  private List<Integer> boundKey() {
    return IntStream.range(0, plan.partition().size()).boxed().toList();
  }
}
