package io.serai.maintenance.kept;

import static io.serai.maintenance.Plans.join;
import static io.serai.maintenance.Plans.scan;
import static io.serai.maintenance.kept.FakeSource.TYPES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Sets;
import io.serai.core.column.Batch;
import io.serai.core.remote.Keep;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Maintainer;
import io.serai.maintenance.Query;
import io.serai.maintenance.RandomTable;
import io.serai.maintenance.Reading;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.maintenance.view.ViewTables;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.storage.FolderStore;
import io.serai.storage.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeeperTest {
  private static final long LEFT = 1;
  private static final long RIGHT = 2;
  private static final long LOCAL = 3;
  private static final long VIEW = 10;
  private static final long OTHER_VIEW = 11;
  private static final KeptTable JOINED = kept(1, Keep.NOTHING, joinOf(LEFT, RIGHT));
  private static final KeptTable COPIED = kept(2, Keep.AUXILIARY, scan(LEFT, TYPES));

  private final FakeSource source = new FakeSource();
  @TempDir private Path folder;
  private Store store;
  private Maintainer maintainer;

  @BeforeEach
  void open() {
    store = FolderStore.open(folder);
    maintainer = new Maintainer(store, StateStore.shared());
  }

  @AfterEach
  void close() {
    maintainer.close();
    store.close();
  }

  @Test
  void anAnswerLosesTheChangesThatCameAfterItsQuestion() {
    create(Map.of(VIEW, JOINED));
    int asked = source.queries.get();
    source.beforeSnapshot =
        () -> {
          source.beforeSnapshot = () -> {};
          source.commit(RIGHT, Bag.of("1|7"));
        };
    source.commit(LEFT, Bag.of("1|5"));
    await().until(() -> source.queries.get() > asked);
    assertThat(rowsOf(VIEW)).isEqualTo(Bag.of("1|5|1|7"));
  }

  @Test
  void anAnswerGainsTheChangesThatItsSourceHasSentAndNotShown() {
    create(Map.of(VIEW, JOINED));
    source.commit(RIGHT, Bag.of("1|6"));
    source.send(RIGHT, Bag.of("1|7").add("1|6", -1));
    assertThat(rowsOf(VIEW)).isEqualTo(new Bag());
    source.commit(LEFT, Bag.of("1|5"));
    assertThat(rowsOf(VIEW)).isEqualTo(Bag.of("1|5|1|7"));
  }

  @Test
  void aFillMissesNoChangeAndDoublesNone() {
    source.feed(maintainer);
    RandomTable table = new RandomTable(new Random(1), r -> r.nextInt(9) + "|" + r.nextInt(3));
    Bag expected = new Bag();
    for (int step = 0; step < 60; step++) {
      Bag change = table.change(5);
      source.commit(LEFT, change);
      expected.add(change);
      if (step == 20) {
        maintainer.submit(changes -> add(changes, VIEW, COPIED));
      }
    }
    assertThat(rowsOf(VIEW)).isEqualTo(expected);
  }

  @Test
  void aReaderFindsAllAtOneTimestampWhileChangesNeverStop() throws Exception {
    maintainer.submit(changes -> changes.createTable(LOCAL, Layout.bag(TYPES))).join();
    PlanNode mixed = joinOf(LEFT, LOCAL);
    create(Map.of(VIEW, kept(3, Keep.NOTHING, mixed), OTHER_VIEW, JOINED));
    AtomicBoolean goesOn = new AtomicBoolean(true);
    CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> keepWriting(goesOn));
    try {
      for (int read = 0; read < 40; read++) {
        try (Reading reading = settled(VIEW, OTHER_VIEW);
            Inquiry inquiry = maintainer.inquire(reading, Set.of(LEFT, RIGHT), () -> {})) {
          Feed all = inquiry.feedAt(reading.snapshot());
          assertThat(rowsOf(VIEW, reading)).isEqualTo(run(mixed, all));
          assertThat(rowsOf(OTHER_VIEW, reading)).isEqualTo(run(JOINED.input(), all));
        }
      }
    } finally {
      goesOn.set(false);
      writer.get();
    }
  }

  @Test
  void onlyAViewThatNeedsASourceWaitsForIt() {
    create(Map.of(VIEW, JOINED, OTHER_VIEW, COPIED));
    source.commit(RIGHT, Bag.of("1|7"));
    assertThat(rowsOf(VIEW)).isEqualTo(new Bag());
    source.isDown = true;
    source.commit(LEFT, Bag.of("1|5"));
    await().until(() -> maintainer.viewMetrics(VIEW).status().state() == State.WAITING);
    assertThat(maintainer.viewMetrics(VIEW).status().problem().message()).contains("is down");
    assertThat(rowsOf(OTHER_VIEW)).isEqualTo(Bag.of("1|5"));
    source.isDown = false;
    assertThat(rowsOf(VIEW)).isEqualTo(Bag.of("1|5|1|7"));
    assertThat(source.refills).isEmpty();
  }

  @Test
  void aRewriteIsReadAgainAndRecorded() {
    create(Map.of(VIEW, JOINED, OTHER_VIEW, COPIED));
    source.commit(RIGHT, Bag.of("1|7"));
    source.rewrite(LEFT, Bag.of("1|5"));
    assertThat(rowsOf(VIEW)).isEqualTo(Bag.of("1|5|1|7"));
    assertThat(rowsOf(OTHER_VIEW)).isEqualTo(Bag.of("1|5"));
    assertThat(source.refills).containsExactlyInAnyOrder("1 for [10]", "1 for [11]");
  }

  @Test
  void aRestartAsksOnlyForAViewThatWasBehind() {
    Map<Long, KeptTable> views = Map.of(VIEW, JOINED, OTHER_VIEW, COPIED);
    create(views);
    source.commit(LEFT, Bag.of("1|5"));
    source.commit(RIGHT, Bag.of("1|7"));
    assertThat(rowsOf(VIEW)).isEqualTo(Bag.of("1|5|1|7"));
    source.isDown = true;
    restart(views);
    assertThat(rowsOf(VIEW)).isEqualTo(Bag.of("1|5|1|7"));

    source.commit(LEFT, Bag.of("1|6"));
    restart(views);
    assertThat(rowsOf(OTHER_VIEW)).isEqualTo(Bag.of("1|5", "1|6"));
    assertThat(maintainer.viewMetrics(VIEW).status().state()).isEqualTo(State.WAITING);
    source.isDown = false;
    assertThat(rowsOf(VIEW)).isEqualTo(Bag.of("1|5|1|7", "1|6|1|7"));
    assertThat(source.refills).containsExactly("1 for [10]");
  }

  @Test
  void anAuxiliaryViewIsSharedAndGoesWithItsLastUser() {
    create(Map.of(VIEW, COPIED, OTHER_VIEW, COPIED));
    assertThat(source.queries).hasValue(1);
    maintainer.submit(changes -> changes.dropView(VIEW)).join();
    source.commit(LEFT, Bag.of("1|5"));
    assertThat(rowsOf(OTHER_VIEW)).isEqualTo(Bag.of("1|5"));
    maintainer.submit(changes -> changes.dropView(OTHER_VIEW)).join();
    try (Reading reading = maintainer.read()) {
      assertThat(reading.snapshot().table(COPIED.id())).isNull();
    }
    assertThat(maintainer.wanted()).isEmpty();
  }

  private void keepWriting(AtomicBoolean goesOn) {
    Function<Random, String> rows = r -> r.nextInt(9) + "|" + r.nextInt(3);
    Random random = new Random(2);
    List<RandomTable> tables =
        Stream.generate(() -> new RandomTable(random, rows)).limit(3).toList();
    while (goesOn.get()) {
      source.commit(LEFT, tables.get(0).change(2));
      source.commit(RIGHT, tables.get(1).change(2));
      Batch local = tables.get(2).change(2).toBatch(TYPES);
      maintainer.submit(changes -> changes.apply(new Edit.Rows(LOCAL, local))).join();
    }
  }

  private void create(Map<Long, KeptTable> views) {
    install(views);
    views.keySet().forEach(this::rowsOf);
  }

  private void restart(Map<Long, KeptTable> views) {
    close();
    open();
    install(views);
  }

  private void install(Map<Long, KeptTable> views) {
    maintainer.submit(changes -> views.forEach((id, table) -> add(changes, id, table))).join();
    source.feed(maintainer);
  }

  private Bag rowsOf(long view) {
    try (Reading reading = settled(view)) {
      return rowsOf(view, reading);
    }
  }

  private Reading settled(Long... views) {
    long seen = 0;
    while (true) {
      try (Reading latest = maintainer.readAfter(seen, Duration.ofSeconds(1));
          Reading reading = maintainer.settle(latest, Set.of(views), true).join()) {
        if (Stream.of(views)
            .map(reading::view)
            .allMatch(it -> it.state() == State.CURRENT && !it.behind())) {
          return reading.retain();
        }
        seen = reading.timestamp();
      }
    }
  }

  private static Bag rowsOf(long view, Reading reading) {
    return run(scan(view, ViewTables.types(reading.snapshot(), view)), reading.feed());
  }

  private static Bag run(PlanNode plan, Feed feed) {
    Bag rows = new Bag();
    Query.run(plan, feed, rows, () -> {});
    return rows;
  }

  private static void add(Changeset changes, long view, KeptTable table) {
    changes.keep(view, List.of(table));
    changes.addView(view, scan(table.id(), table.layout().types()));
  }

  private static PlanNode joinOf(long left, long right) {
    return join(scan(left, TYPES), List.of(0), scan(right, TYPES), List.of(0));
  }

  private static KeptTable kept(long number, Keep keep, PlanNode input) {
    Set<Long> unkept = Sets.intersection(PlanNodes.relations(input), Set.of(LEFT, RIGHT));
    return new KeptTable(
        KeptTable.idOf(number << 8), keep, unkept, input, scan(KeptTable.INPUT, input.types()));
  }
}
