package io.serai.acceptance.demand;

import static io.serai.acceptance.demand.Shop.SCHEMA;
import static io.serai.acceptance.demand.Shop.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.table.Statistics;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.demand.Demand;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** How working without state uses threads and memory, and how it ends early. */
class DemandLimitsTest {
  private static final String JOIN =
      "SELECT town, amount FROM sale JOIN shop ON shop.id = sale.shop";
  private static final State NEXT = Shop.edit(START, "-sale " + Shop.sale(7), "-shop 3|t3|NULL");
  private static final int MANY_ROWS = 1_000_000;

  private final ExecutorService oneThread = Executors.newSingleThreadExecutor();
  private final StateStore memory = StateStore.onHeap(8 << 20);
  private final Tally<List<Value>> rows = new Tally<>();

  @AfterEach
  void everythingIsFreed() {
    oneThread.shutdown();
    assertThat(memory.bytes()).isZero();
  }

  @Test
  void twoTablesAreAskedAtOnce() {
    Phaser bothAsked = new Phaser(2);
    Feed before =
        (relation, selection, sink) -> {
          bothAsked.arriveAndAwaitAdvance();
          START.honouringHints().read(relation, selection, sink);
        };
    change(JOIN, before, oneThread, () -> {});
    assertThat(rows.weights()).hasSize(21);
  }

  @Test
  void anExecutorThatRunsNothingHoldsNothingUp() {
    change(JOIN, START.honouringHints(), task -> {}, () -> {});
    assertThat(rows.weights()).hasSize(21);
  }

  @Test
  void aFailedReadEndsTheCall() {
    SeraiException down = SqlState.SERIALIZATION_FAILURE.error("the source has given way");
    Feed before =
        (relation, selection, sink) -> {
          START.honouringHints().read(relation, selection, sink);
          if (relation == SCHEMA.id("shop")) {
            throw down;
          }
        };
    assertThatThrownBy(() -> change(JOIN, before, oneThread, () -> {})).isSameAs(down);
    assertThat(rows.weights()).isEmpty();
  }

  @Test
  void aCallCanBeCancelledAtEachCheck() {
    SeraiException cancelled = SqlState.QUERY_CANCELED.error("cancelled");
    AtomicInteger checks = new AtomicInteger();
    KeptTable table = SCHEMA.view(JOIN).kept().get(0);
    change(table, START.honouringHints(), oneThread, checks::incrementAndGet);
    assertThat(checks).hasPositiveValue();
    for (int allowed = 0; allowed < checks.get(); allowed++) {
      AtomicInteger left = new AtomicInteger(allowed);
      Runnable check =
          () -> {
            if (left.decrementAndGet() < 0) {
              throw cancelled;
            }
          };
      assertThatThrownBy(() -> change(table, START.honouringHints(), oneThread, check))
          .isSameAs(cancelled);
      assertThat(memory.bytes()).isZero();
    }
  }

  @Test
  void whatIsHeldCountsTowardsTheBudget() {
    assertThatThrownBy(
            () ->
                change(
                    "SELECT rank() OVER (ORDER BY id) FROM sale",
                    manySales(START),
                    oneThread,
                    () -> {}))
        .isInstanceOfSatisfying(
            SeraiException.class, it -> assertThat(it.state()).isEqualTo(SqlState.OUT_OF_MEMORY));
  }

  @Test
  void aFillStreamsATableThatIsLargerThanTheBudget() {
    for (String sql :
        List.of(
            "SELECT sale.id FROM shop JOIN sale ON shop.id = sale.id % 20",
            "SELECT id FROM sale WHERE id > extract(hour FROM now()) - 100")) {
      AtomicLong sent = new AtomicLong();
      PlanNode input = SCHEMA.view(sql, Keep.COPY, DemandLimitsTest::statistics).root();
      new Demand(manySales(START), oneThread, memory, () -> {})
          .all(input, batch -> sent.addAndGet(batch.size()), (problem, weight) -> {});
      assertThat(sent).as(sql).hasValue(MANY_ROWS);
    }
  }

  @Test
  void aLostExtremeIsFoundWithoutHoldingTheTable() {
    State next = Shop.edit(START, "-sale " + Shop.sale(0));
    for (String sql :
        List.of("SELECT min(id) FROM sale", "SELECT id FROM sale ORDER BY id LIMIT 1")) {
      KeptTable table = SCHEMA.view(sql).kept().get(0);
      List<Value> first = List.of(Value.of(Type.BIGINT, 0));
      State stored = START.with(table.id(), table.layout(), new Tally<>(Map.of(first, 1L)));
      Tally<List<Value>> change = new Tally<>();
      new Demand(manySales(stored), oneThread, memory, () -> {})
          .change(
              table,
              next.since(START).ignoringHints(),
              Tally.into(change, List.of(Type.BIGINT)),
              (problem, weight) -> {});
      assertThat(change.weights())
          .isEqualTo(Map.of(first, -1L, List.of(Value.of(Type.BIGINT, 1)), 1L));
    }
  }

  @Test
  void aPartThatIsReadManyTimesIsWorkedOutOnce() {
    PlanNode level =
        SCHEMA.view("SELECT id FROM shop", Keep.COPY, table -> Statistics.EMPTY).root();
    for (int i = 0; i < 60; i++) {
      level =
          new PlanNode.Aggregate(new PlanNode.Union(List.of(level, level)), List.of(0), List.of());
    }
    StateStore ample = StateStore.onHeap(Long.MAX_VALUE);
    new Demand(START.honouringHints(), oneThread, ample, () -> {})
        .change(
            Trial.keeping(level),
            NEXT.since(START).ignoringHints(),
            Tally.into(rows, level.types()),
            (problem, weight) -> {});
    assertThat(rows.weights()).isEqualTo(Map.of(List.of(Value.of(Type.INTEGER, 3)), -1L));
  }

  private void change(String sql, Feed before, Executor parallel, Runnable checkCancelled) {
    change(SCHEMA.view(sql).kept().get(0), before, parallel, checkCancelled);
  }

  private void change(KeptTable table, Feed before, Executor parallel, Runnable checkCancelled) {
    new Demand(before, parallel, memory, checkCancelled)
        .change(
            table,
            NEXT.since(START).ignoringHints(),
            Tally.into(rows, table.input().types()),
            (problem, weight) -> {});
  }

  private static Statistics statistics(long table) {
    return new Statistics(table == SCHEMA.id("sale") ? MANY_ROWS : 20, Map.of());
  }

  /** The other tables, and the ids of very many sales. */
  private static Feed manySales(State others) {
    return (relation, selection, sink) -> {
      if (relation != SCHEMA.id("sale")) {
        others.honouringHints().read(relation, selection, sink);
        return;
      }
      Batch ids = Batch.of(List.of(Type.BIGINT));
      for (int id = 0; id < MANY_ROWS; id++) {
        ids.column(0).append(id);
        ids.endRow(1);
        if (ids.isFull() || id == MANY_ROWS - 1) {
          sink.accept(ids);
          ids.clear();
        }
      }
    };
  }
}
