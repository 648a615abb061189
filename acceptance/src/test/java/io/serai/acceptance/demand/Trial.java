package io.serai.acceptance.demand;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Problem;
import io.serai.core.remote.Keep;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.value.Value;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.demand.Demand;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.Plan;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Follows the kept tables of one view from state to state, and checks each against recomputation.
 */
public final class Trial {
  private final String sql;
  private final List<KeptTable> tables;
  private final Executor parallel;
  private final Map<Long, Result> results = new HashMap<>();
  private State state;

  private record Result(Tally<List<Value>> rows, Tally<Problem> errors) {
    Result() {
      this(new Tally<>(), new Tally<>());
    }

    Result minus(Result other) {
      return new Result(rows.minus(other.rows), errors.minus(other.errors));
    }
  }

  /** One read of a table of the source, and how many rows it gave. */
  record Read(long relation, Selection selection, long rows) {}

  /** A plan that keeps nothing is tried whole, as the input of one table. */
  public Trial(String sql, Plan plan, State first, Executor parallel) {
    this.sql = sql;
    this.tables = plan.kept().isEmpty() ? List.of(keeping(plan.root())) : plan.kept();
    this.parallel = parallel;
    this.state = recompute(first);
  }

  /** Checks a fill, and returns its reads. */
  List<Read> fill() {
    List<Read> reads = new CopyOnWriteArrayList<>();
    for (KeptTable table : tables) {
      for (Feed feed : List.of(counting(reads), state.ignoringHints())) {
        Result found = new Result();
        BatchSink rows = Tally.into(found.rows, table.input().types());
        BatchSink positive =
            batch -> {
              assertThat(Arrays.stream(batch.weights(), 0, batch.size()).allMatch(it -> it > 0))
                  .as(sql)
                  .isTrue();
              rows.accept(batch);
            };
        run(feed, demand -> demand.all(table.input(), positive, found.errors::add));
        assertThat(found).as("fill of %s", sql).isEqualTo(results.get(table.id()));
      }
    }
    return reads;
  }

  public void checkFill() {
    fill();
  }

  /** Checks the change to another state, and returns its reads. */
  List<Read> change(State next) {
    Map<Long, Result> old = Map.copyOf(results);
    State after = recompute(next);
    Feed changes = after.since(state).ignoringHints();
    List<Read> reads = new CopyOnWriteArrayList<>();
    for (KeptTable table : tables) {
      for (Feed feed : List.of(counting(reads), state.ignoringHints())) {
        Result found = new Result();
        BatchSink rows = Tally.into(found.rows, table.input().types());
        run(feed, demand -> demand.change(table, changes, rows, found.errors::add));
        assertThat(found)
            .as("change of %s", sql)
            .isEqualTo(results.get(table.id()).minus(old.get(table.id())));
      }
    }
    state = after;
    return reads;
  }

  public void checkChange(State next) {
    change(next);
  }

  /** How many errors the rows raise now. */
  long errors() {
    return results.values().stream()
        .flatMap(result -> result.errors.weights().values().stream())
        .mapToLong(Long::longValue)
        .sum();
  }

  static KeptTable keeping(PlanNode input) {
    Selection all = Selection.of(Layout.bag(input.types()).columnIds());
    PlanNode same = new PlanNode.Scan(KeptTable.INPUT, all, input.types());
    return new KeptTable(KeptTable.idOf(0), Keep.NOTHING, Set.of(), input, same);
  }

  private void run(Feed before, Consumer<Demand> call) {
    StateStore memory = StateStore.onHeap(Long.MAX_VALUE);
    try {
      call.accept(new Demand(before, parallel, memory, () -> {}));
    } catch (RuntimeException failure) {
      throw new AssertionError(sql, failure);
    }
    assertThat(memory.bytes()).as("memory left by %s", sql).isZero();
  }

  private Feed counting(List<Read> reads) {
    Feed feed = state.honouringHints();
    return (relation, selection, sink) -> {
      long[] rows = {0};
      feed.read(
          relation,
          selection,
          new BatchSink() {
            @Override
            public void accept(Batch batch) {
              rows[0] += batch.size();
              sink.accept(batch);
            }

            @Override
            public boolean isSatisfied() {
              return sink.isSatisfied();
            }
          });
      if (!KeptTable.owns(relation) && relation != Clock.RELATION) {
        reads.add(new Read(relation, selection, rows[0]));
      }
    };
  }

  /** The state with each kept table, whose input's result is noted. */
  private State recompute(State tablesOnly) {
    State whole = tablesOnly;
    for (KeptTable table : tables) {
      Result input = evaluate(table.input(), whole);
      results.put(table.id(), input);
      State start =
          whole
              .with(KeptTable.INPUT, Layout.bag(table.input().types()), input.rows)
              .with(table.id(), table.layout(), new Tally<>());
      whole = whole.with(table.id(), table.layout(), evaluate(table.upkeep(), start).rows);
    }
    return whole;
  }

  private static Result evaluate(PlanNode plan, State state) {
    Result result = new Result();
    try (Dataflow dataflow = new Dataflow(StateStore.onHeap(Long.MAX_VALUE))) {
      Output output = dataflow.add(plan, Tally.into(result.rows, plan.types()));
      dataflow.step(state.honouringHints(), Limit.NONE);
      output.throwIfFailed();
      output.sendErrors(result.errors::add);
    }
    return result;
  }
}
