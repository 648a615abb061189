package io.serai.maintenance.demand;

import static io.serai.maintenance.demand.ExtremesRule.isExtreme;

import com.google.common.primitives.Ints;
import io.serai.core.column.Batch;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Extremes whose results are stored, beside counts and exact sums. A group needs no old row unless
 * it loses an extreme, or perhaps its last value. With γ for the results:
 *
 * <pre>γ(R′) = γ(R) ⊕ γ(added) ⊖ γ(removed)      where ⊖ leaves the extremes alone</pre>
 */
record StoredExtremesRule(PlanNode.Aggregate plan, StoredResult stored) implements Rule {
  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    Workspace space = round.space();
    Rows change = changes.get(0);
    List<Type> types = part.types();
    Rows old = stored.fetch(Wanted.keys(key(), types, change.select(plan.key()), space), round);
    Rows added = space.net(types, space.fill(plan, List.of(change.added()), Workspace.IGNORED));
    Rows removed = space.net(types, space.fill(plan, List.of(change.removed()), Workspace.IGNORED));
    Supply doubtful = inDoubt(old, added, removed, space).select(key());

    Wanted results = Wanted.keys(key(), types, doubtful, space);
    Supply before = results.others(old);
    List<Supply> parts = List.of(before.plus(results.others(added)), results.others(removed));
    // Without a key, an aggregate would have a row even if it were given none.
    Supply combined =
        results.others(space.fill(combination(), parts, Workspace.IGNORED)).plus(before.negated());

    List<Type> inputTypes = part.input(0).types();
    Rows rest =
        space.net(inputTypes, Wanted.keys(plan.key(), inputTypes, doubtful, space).of(change));
    return rest.isEmpty()
        ? combined
        : combined.plus(new ExtremesRule(plan).change(part, List.of(rest), round));
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    return stored.fetch(wanted, round);
  }

  /** The results of what is removed, for the groups whose new results cannot be told. */
  private Rows inDoubt(Rows old, Rows added, Rows removed, Workspace space) {
    Results olds = new Results(old, space);
    Results additions = new Results(added, space);
    Supply doubtful =
        removed.where(
            batch -> {
              IntFunction<List<Value>> was = olds.of(batch);
              IntFunction<List<Value>> gained = additions.of(batch);
              return row -> !isKnown(was.apply(row), gained.apply(row), results(batch, row));
            });
    return space.net(plan.types(), doubtful);
  }

  /** Takes a group's results, and those of the rows that it gains, if any, and loses. */
  private boolean isKnown(List<Value> old, List<Value> gained, List<Value> lost) {
    boolean hasRows = plan.key().isEmpty() || !gained.isEmpty();
    for (int i = 0; i < lost.size(); i++) {
      AggregateCall call = plan.calls().get(i);
      Value more = gained.isEmpty() ? Value.nullOf(call.type()) : gained.get(i);
      if (!lost.get(i).isNull() && !isKnown(call, old.get(i), more, lost.get(i))) {
        return false;
      }
      hasRows |= isExtreme(call) && !old.get(i).isNull();
    }
    return hasRows;
  }

  private static boolean isKnown(AggregateCall call, Value old, Value gained, Value lost) {
    return switch (call.function()) {
      case MIN, MAX ->
          beats(call, old, lost)
              || gained.equals(old)
              || (!gained.isNull() && beats(call, gained, old));
      // A sum of no values is NULL, so some value must be seen to remain.
      case SUM -> isFinite(lost) && (!gained.isNull() || !old.equals(lost));
      default -> true;
    };
  }

  private static boolean beats(AggregateCall call, Value a, Value b) {
    int order = Ordering.of(call.type()).compare(a.word(), a.heap(), b.word(), b.heap());
    return call.function() == AggregateCall.Function.MIN ? order < 0 : order > 0;
  }

  private static boolean isFinite(Value sum) {
    return sum.type().kind() != Kind.NUMERIC
        || Numerics.form(sum.word(), sum.heap()) == Numerics.Form.FINITE;
  }

  /** Adds up the results of its first input, and takes those of its second away. */
  private PlanNode combination() {
    List<Type> types = plan.types();
    List<Expr> opposite = new ArrayList<>();
    key().forEach(position -> opposite.add(new Expr.Input(position, types.get(position))));
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : plan.calls()) {
      int position = opposite.size();
      Type type = call.type();
      List<Expr> result = List.of(new Expr.Input(position, type));
      opposite.add(
          isExtreme(call)
              ? new Expr.Literal(Value.nullOf(type))
              : Functions.resolve("-", List.of(type)).call(result, ZoneOffset.UTC));
      AggregateCall.Function function =
          isExtreme(call) ? call.function() : AggregateCall.Function.SUM;
      calls.add(new AggregateCall(function, List.of(position), false, type));
    }
    PlanNode takenAway = new PlanNode.Compute(Workspace.input(1, types), List.of(), opposite);
    return new PlanNode.Aggregate(
        new PlanNode.Union(List.of(Workspace.input(0, types), takenAway)), key(), calls);
  }

  private List<Integer> key() {
    return IntStream.range(0, plan.key().size()).boxed().toList();
  }

  private List<Value> results(Batch groups, int row) {
    return IntStream.range(plan.key().size(), groups.width())
        .mapToObj(position -> Value.of(groups.column(position), row))
        .toList();
  }

  /** Rows of the aggregate, by their keys. */
  private final class Results {
    private final int[] key = Ints.toArray(key());
    private final KeyTable groups;
    private final Records rows;

    Results(Rows results, Workspace space) {
      this.groups = space.state().keyTable(plan.types().subList(0, key.length), 1);
      this.rows = space.state().records(plan.types(), 0);
      for (Batch batch : results.batches()) {
        int[] ids = new int[batch.size()];
        groups.findOrAdd(batch.columns(key), ids.length, ids);
        for (int row = 0; row < ids.length; row++) {
          groups.records().setSlot(ids[row], 0, rows.add(batch.columns(), row));
        }
      }
    }

    /** The results for the key of each row of a batch; empty if there are none. */
    IntFunction<List<Value>> of(Batch others) {
      int[] ids = new int[others.size()];
      groups.find(others.columns(key), ids.length, ids);
      Batch found = Batch.of(plan.types());
      return row -> {
        if (ids[row] == Records.NONE) {
          return List.of();
        }
        rows.read(new int[] {(int) groups.records().slot(ids[row], 0)}, 1, found);
        return results(found, 0);
      };
    }
  }
}
