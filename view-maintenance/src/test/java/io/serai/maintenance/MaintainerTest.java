package io.serai.maintenance;

import static io.serai.maintenance.Plans.countBy;
import static io.serai.maintenance.Plans.join;
import static io.serai.maintenance.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.memory.Scratch;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.maintenance.dataflow.Spread;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.maintenance.view.StepBudget;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Contents;
import io.serai.storage.FolderStore;
import io.serai.storage.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaintainerTest {
  private static final long TABLE = 1;
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.INTEGER);
  private static final PlanNode ROWS = scan(TABLE, TYPES);
  private static final PlanNode PER_KEY = countBy(ROWS, 0);

  private final StateStore state =
      StateStore.spilling(2 << 20).limitedTo(() -> OptionalLong.of(6 << 20));
  private Store store;
  private Maintainer maintainer;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = FolderStore.open(folder);
    maintainer =
        new Maintainer(
            store, state, Spread.LOCAL, new StepBudget(Duration.ofMillis(200), Duration.ZERO));
    commit(changes -> changes.createTable(TABLE, Layout.bag(TYPES)));
  }

  @AfterEach
  void close() {
    maintainer.close();
    store.close();
    assertThat(state.bytes()).isZero();
  }

  @Test
  void viewsMadeWhileChangesFlowMissNone() {
    RandomTable table = new RandomTable(new Random(1), r -> r.nextInt(30) + "|" + r.nextInt(5));
    List<PlanNode> plans = new ArrayList<>();
    for (int step = 0; step < 600; step++) {
      maintainer.submit(write(table.change(20)));
      if (step % 30 == 0) {
        long id = 10 + plans.size();
        PlanNode earlier =
            id % 2 == 0 ? PER_KEY : scan(id - 1, plans.get(plans.size() - 1).types());
        PlanNode plan = countBy(join(earlier, List.of(0), ROWS, List.of(0)), 3, 1);
        plans.add(plan);
        commit(changes -> changes.addView(id, plan));
      }
      try (Reading reading = maintainer.read()) {
        int view = step % plans.size();
        if (reading.view(10 + view).state() == State.CURRENT) {
          assertThat(difference(plans.get(view), reading, 10 + view)).isEqualTo(new Bag());
        }
      }
    }
    for (int view = 0; view < plans.size(); view++) {
      try (Reading reading = awaitState(10 + view, State.CURRENT)) {
        assertThat(difference(plans.get(view), reading, 10 + view)).isEqualTo(new Bag());
      }
    }
  }

  @Test
  void aTransactionThatStandsAloneFindsTheViewsUpToDate() {
    commit(changes -> changes.addView(10, ROWS));
    awaitState(10, State.CURRENT).close();
    maintainer.pause();
    maintainer.submit(write(Bag.of("1|1")));
    CompletableFuture<Long> alone =
        maintainer.submit(
            new Transaction() {
              @Override
              public boolean standsAlone() {
                return true;
              }

              @Override
              public void apply(Changeset changes) {
                changes.putFact("rows", Long.toString(changes.table(10).rowCount()));
              }
            });
    maintainer.resume();
    alone.join();
    try (Reading reading = maintainer.read()) {
      assertThat(reading.snapshot().fact("rows")).isEqualTo("1");
    }
  }

  @Test
  void aRefusedTransactionLeavesItsGroupAlone() {
    maintainer.pause();
    CompletableFuture<Long> first = maintainer.submit(write(Bag.of("1|1")));
    CompletableFuture<Long> refused =
        maintainer.submit(
            new Transaction() {
              @Override
              public void check(Contents before) {
                throw SqlState.UNIQUE_VIOLATION.error(before.table(TABLE).rowCount() + " row");
              }

              @Override
              public void apply(Changeset changes) {
                changes.dropTable(TABLE);
              }
            });
    CompletableFuture<Long> last = maintainer.submit(write(Bag.of("2|2")));
    assertThat(maintainer.timelineMetrics().queueDepth()).isEqualTo(3);
    maintainer.resume();

    assertThat(first.join()).isLessThan(last.join());
    assertThatThrownBy(refused::join).hasRootCauseMessage("1 row");
    assertThat(rows(ROWS)).isEqualTo(Bag.of("1|1", "2|2"));
    assertThat(maintainer.timelineMetrics().commitGroups()).isEqualTo(2);
  }

  @Test
  void aFullTimelineBlocksItsSenders() throws InterruptedException {
    Transaction large =
        new Transaction() {
          @Override
          public void apply(Changeset changes) {
            write(Bag.of("1|1")).apply(changes);
          }

          @Override
          public long bytes() {
            return 1L << 30;
          }
        };
    maintainer.pause();
    maintainer.submit(large);
    Thread sender = new Thread(() -> commit(large));
    sender.start();
    await().until(() -> sender.getState() == Thread.State.WAITING);
    assertThat(maintainer.timelineMetrics().queueDepth()).isEqualTo(1);

    maintainer.resume();
    sender.join();
    assertThat(rows(ROWS)).isEqualTo(Bag.of("1|1", "1|1"));
  }

  @Test
  void aSlowViewLeavesTheGroupAndTheOthersGoOn() {
    PlanNode pairs = join(ROWS, List.of(), ROWS, List.of());
    addView(11, countBy(pairs));
    addView(12, countBy(ROWS));

    long timestamp = commit(write(numbered(9000)));

    try (Reading reading = maintainer.read()) {
      assertThat(reading.view(11).state()).isEqualTo(State.CATCHING_UP);
      assertThat(reading.view(11).frontier()).isPositive().isLessThan(timestamp);
      assertThat(reading.view(12).state()).isEqualTo(State.CURRENT);
    }
    awaitState(11, State.CURRENT).close();
    assertThat(rows(scan(11, List.of(Type.BIGINT)))).isEqualTo(Bag.of("81000000"));
  }

  @Test
  void aViewPastTheLimitFailsAloneAndCanBeResumed() {
    PlanNode pairs = join(ROWS, List.of(), ROWS, List.of());
    addView(10, pairs);
    addView(11, countBy(scan(10, pairs.types())));
    addView(12, countBy(ROWS));

    commit(write(numbered(1000)));
    try (Reading reading = awaitState(10, State.FAILED)) {
      assertThat(reading.view(10).problem().state())
          .isEqualTo(SqlState.CONFIGURATION_LIMIT_EXCEEDED);
      assertThat(reading.view(11).state()).isEqualTo(State.WAITING);
      assertThat(reading.view(11).problem()).isEqualTo(reading.view(10).problem());
      assertThat(reading.view(12).state()).isEqualTo(State.CURRENT);
    }

    commit(write(numbered(1000).negated().add(numbered(3))));
    maintainer.resumeView(10);
    awaitState(11, State.CURRENT).close();
    assertThat(rows(scan(11, List.of(Type.BIGINT)))).isEqualTo(Bag.of("9"));
  }

  @Test
  void aDiskThatRefusesStateFailsOnlyTheViewThatNeedsIt(@TempDir Path folder) {
    addView(10, countBy(join(ROWS, List.of(), ROWS, List.of()), 0, 2));
    addView(11, countBy(ROWS));

    Runnable end = Scratch.useDirectory(folder.resolve("missing"));
    try {
      commit(write(numbered(300)));
      try (Reading reading = awaitState(10, State.FAILED)) {
        assertThat(reading.view(10).problem().state()).isEqualTo(SqlState.DISK_FULL);
      }
    } finally {
      end.run();
    }
    commit(write(numbered(1)));
    assertThat(rows(scan(11, List.of(Type.BIGINT)))).isEqualTo(Bag.of("301"));
  }

  @Test
  void aViewWhoseRowsOutgrowTheLimitFailsAloneAndFreesThem() {
    addView(10, ROWS);
    addView(11, countBy(scan(10, TYPES)));
    addView(12, countBy(ROWS));

    for (int start = 0; start < 200_000; start += 2000) {
      commit(write(numbered(start, start + 2000)));
    }
    try (Reading reading = maintainer.read()) {
      assertThat(reading.view(10).state()).isEqualTo(State.FAILED);
      assertThat(reading.view(10).problem().state())
          .isEqualTo(SqlState.CONFIGURATION_LIMIT_EXCEEDED);
      assertThat(reading.snapshot().table(10).rowCount()).isZero();
      assertThat(reading.view(12).state()).isEqualTo(State.CURRENT);
    }

    commit(changes -> changes.apply(new Edit.Truncate(TABLE)));
    commit(write(numbered(3)));
    maintainer.resumeView(10);
    awaitState(11, State.CURRENT).close();
    assertThat(rows(scan(11, List.of(Type.BIGINT)))).isEqualTo(Bag.of("3"));
  }

  @Test
  void aViewWithMoreRowsThanCanBeCountedFailsAlone() {
    PlanNode twice = new PlanNode.Union(List.of(ROWS, ROWS));
    addView(10, twice);
    commit(write(new Bag().add("1|1", 1L << 61).add("2|2", 1L << 61)));
    commit(changes -> changes.addView(11, twice));
    addView(12, countBy(ROWS));

    for (long view : List.of(10, 11)) {
      try (Reading reading = awaitState(view, State.FAILED)) {
        assertThat(reading.view(view).problem().state()).isEqualTo(SqlState.PROGRAM_LIMIT_EXCEEDED);
      }
    }
    assertThat(rows(scan(12, List.of(Type.BIGINT)))).isEqualTo(Bag.of("4611686018427387904"));
  }

  @Test
  void aReaderThatRunsAwayLeavesRoomForTheViews() {
    addView(10, PER_KEY);
    try (StateStore reader = state.forReaders()) {
      Records held = reader.records(TYPES, 1);
      assertThatThrownBy(() -> IntStream.range(0, 1 << 20).forEach(row -> held.add()))
          .hasMessageContaining("temp_file_limit");

      commit(write(numbered(1000)));
      assertThat(maintainer.viewMetrics(10).status().state()).isEqualTo(State.CURRENT);
    }
  }

  @Test
  void aSubscriberSeesOnlyTheDifferenceThatAPauseMade() throws InterruptedException {
    commit(write(Bag.of("1|1", "2|1")));
    addView(10, PER_KEY);
    BlockingQueue<Object> heard = new LinkedBlockingQueue<>();
    maintainer.subscribe(
        new NeverReplaced(10),
        true,
        new ViewListener() {
          @Override
          public void changed(long timestamp, Batch changes) {
            Bag bag = new Bag();
            bag.accept(changes);
            heard.add(bag);
          }

          @Override
          public void stalled(Problem problem) {
            heard.add(problem);
          }

          @Override
          public void failed(Problem problem) {
            heard.add(problem.state());
          }
        });
    assertThat(heard.take()).isEqualTo(Bag.of("1|1", "2|1"));

    maintainer.pauseView(10);
    commit(write(Bag.of("2|5")));
    assertThat(maintainer.viewMetrics(10).status().state()).isEqualTo(State.PAUSED);
    maintainer.resumeView(10);
    assertThat(heard.take()).isEqualTo(Bag.of("2|2").add("2|1", -1));

    commit(changes -> changes.dropView(10));
    assertThat(heard.take()).isEqualTo(SqlState.UNDEFINED_TABLE);
  }

  @Test
  void aCommitThatFailsStopsWritesAndReads() {
    Transaction broken =
        changes -> {
          throw SqlState.DISK_FULL.error("no space");
        };
    String stopped = "the warehouse has stopped: no space";
    assertThatThrownBy(() -> commit(broken)).hasRootCauseMessage(stopped);
    assertThatThrownBy(() -> commit(write(Bag.of("1|1")))).hasRootCauseMessage(stopped);
    assertThatThrownBy(maintainer::read).hasMessage(stopped);
  }

  private long commit(Transaction transaction) {
    return maintainer.submit(transaction).join();
  }

  private void addView(long id, PlanNode plan) {
    commit(changes -> changes.addView(id, plan));
    awaitState(id, State.CURRENT).close();
  }

  private Reading awaitState(long view, State wanted) {
    Reading reading = maintainer.read();
    while (reading.view(view).state() != wanted) {
      reading.close();
      reading = maintainer.readAfter(reading.timestamp(), Duration.ofSeconds(1));
    }
    return reading;
  }

  private Bag rows(PlanNode plan) {
    Bag rows = new Bag();
    try (Reading reading = maintainer.read()) {
      Query.run(plan, reading.feed(), rows, () -> {});
    }
    return rows;
  }

  private static Bag difference(PlanNode plan, Reading reading, long view) {
    Bag difference = new Bag();
    Query.run(Query.difference(plan, view), reading.feed(), difference, () -> {});
    return difference;
  }

  private static Bag numbered(int count) {
    return numbered(0, count);
  }

  private static Bag numbered(int start, int end) {
    Bag rows = new Bag();
    for (int i = start; i < end; i++) {
      rows.add(i + "|0", 1);
    }
    return rows;
  }

  private static Transaction write(Bag change) {
    Batch rows = change.toBatch(TYPES);
    return changes -> changes.apply(new Edit.Rows(TABLE, rows));
  }
}
