package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Splitter;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.remote.TableProfile;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Snapshots of a source that is not copied, and what they answer. */
class RemoteSnapshotTest {
  private static final Runnable NEVER = () -> {};
  private static final Selection IDS = Selection.of(List.of(1));

  @AutoClose private final Mirroring m = new Mirroring();
  private final ScriptedWarehouse warehouse = new ScriptedWarehouse(m, Map.of("keep", "nothing"));

  RemoteSnapshotTest() throws SQLException {
    m.write(
        """
        CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE DOMAIN amount AS numeric;
        CREATE TABLE pet (id int PRIMARY KEY, name varchar(9) COLLATE "und-x-icu", code char(3),
          mood mood, weight amount, home inet, chip bytea, "tame?" bool);
        INSERT INTO pet VALUES (1, 'a"\\,''', 'x', 'sad', 1.0, '10.0.0.1', '\\x00ff', true),
          (2, 'Z', 'y', 'glad', 'NaN', '10.0.0.0/8', '', false), (3, 'NULL', 'x', NULL, 2, NULL, NULL, NULL),
          (4, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
        CREATE TABLE visit (id int, fee int) PARTITION BY RANGE (id);
        CREATE TABLE early PARTITION OF visit FOR VALUES FROM (0) TO (10);
        INSERT INTO visit VALUES (1, 1), (1, 1)
        """);
    warehouse.attach();
    warehouse.watch();
    warehouse.start();
  }

  @AfterEach
  void detach() {
    warehouse.close();
  }

  @Test
  void anExactSnapshotWaitsForWhatItIncludesAndKnowsWhatItDoesNot() throws SQLException {
    open("pet").close();
    assertThat(m.replicaIdentity("pet")).isEqualTo("f");
    warehouse.edits.clear();
    try (Connection running = m.begin("INSERT INTO pet VALUES (5)")) {
      m.write("SET synchronous_commit = off; INSERT INTO pet VALUES (6)");
      try (RemoteSnapshot snapshot = open("pet")) {
        assertThat(warehouse.edits).hasSize(1);
        running.commit();
        m.write("INSERT INTO pet VALUES (7)");
        warehouse.sync();
        assertThat(warehouse.edits)
            .extracting(it -> snapshot.includes(it.getKey()))
            .containsExactly(true, false, false);
        assertThat(ids(snapshot, "pet", IDS)).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 6L);
      }
    }
  }

  @Test
  void keysAndBoundsFindWhatSeraiWould() {
    try (RemoteSnapshot snapshot = open("pet")) {
      Function<Selection, List<Long>> found =
          it -> ids(snapshot, "pet", it).stream().sorted().toList();
      assertThat(found.apply(seek(List.of(1), "2", "2", "9"))).containsExactly(2L);
      assertThat(found.apply(seek(List.of(1)))).isEmpty();
      assertThat(found.apply(seek(List.of(2), "a\"\\,'", "NULL"))).containsExactly(1L, 3L);
      assertThat(found.apply(seek(List.of(3), "x", "-"))).containsExactly(1L, 3L, 4L);
      assertThat(found.apply(seek(List.of(3, 4), "x|-", "x|sad", "x|sad", "y|sad", "-|-")))
          .containsExactly(1L, 3L, 4L);
      assertThat(found.apply(seek(List.of(5), "1.000", "NaN"))).containsExactly(1L, 2L);
      assertThat(found.apply(seek(List.of(6), "10.0.0.1", "no address", ""))).containsExactly(1L);
      assertThat(found.apply(seek(List.of(7, 8), "\\x00ff|t"))).containsExactly(1L);
      assertThat(found.apply(between(2, "Z", "b"))).containsExactly(1L, 2L);
      assertThat(found.apply(between(2, "a\"\\,'", "a\"\\,'"))).containsExactly(1L);
      assertThat(found.apply(between(5, "2", "NaN"))).containsExactly(2L, 3L);
      assertThat(found.apply(between(4, "sad", "glad"))).contains(1L, 2L);

      List<String> rows = new ArrayList<>();
      snapshot.read(
          7,
          warehouse.id("pet"),
          seek(List.of(1), "1"),
          it -> rows.addAll(ScriptedWarehouse.text(it)));
      assertThat(rows).containsExactly("1 1|a\"\\,'|x  |sad|1.0|10.0.0.1|\\x00ff|t");
    }
    assertThat(warehouse.remote().statement(warehouse.id("pet"), seek(List.of(1))))
        .endsWith("FROM \"pet\" WHERE \"id\" = ANY ($1::int4[])");
  }

  @Test
  void schemaChangesThatAreNotYetStreamedMisdirectNoQuery() {
    CompletableFuture<Void> held = holdTheStream();
    m.write(
        "ALTER TABLE pet RENAME id TO was; ALTER TABLE pet ADD id int DEFAULT 9;"
            + " ALTER TABLE pet RENAME TO beast; CREATE TABLE pet (id int);"
            + " ALTER TABLE beast DROP name, ALTER code TYPE text");
    long pet = warehouse.id("pet");
    try (RemoteSnapshot snapshot = warehouse.remote().open(Set.of(pet), false, NEVER)) {
      for (int column : List.of(2, 3)) {
        assertRetried(
            () -> ids(snapshot, "pet", Selection.of(List.of(column))), "dropped or retyped");
      }
      assertThat(ids(snapshot, "pet", IDS)).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
      m.write(
          "ALTER SCHEMA public RENAME TO zoo; CREATE SCHEMA public; CREATE TABLE beast (was int)");
      assertRetried(() -> ids(snapshot, "pet", IDS), "was renamed");
    } finally {
      held.complete(null);
    }
  }

  @Test
  void aSnapshotIgnoresALaterPartitionAndGivesWayToTruncate() {
    m.write("CREATE TABLE late AS SELECT 11 id, 1 fee");
    try (RemoteSnapshot snapshot = open("visit")) {
      m.write("ALTER TABLE visit ATTACH PARTITION late FOR VALUES FROM (10) TO (20)");
      assertThat(ids(snapshot, "visit", IDS)).containsExactly(1L, 1L);
      m.write("TRUNCATE early");
      assertRetried(() -> ids(snapshot, "visit", IDS), "another session was waiting");
    }
    try (RemoteSnapshot snapshot = open("visit")) {
      assertThat(ids(snapshot, "visit", IDS)).containsExactly(11L);
    }
  }

  @Test
  void aReadEndsWhenItsSinkIsSatisfiedOrItIsCancelled() throws SQLException {
    m.write("INSERT INTO visit SELECT 2, generate_series(1, 60000)");
    AtomicInteger batches = new AtomicInteger();
    BatchSink firstOnly =
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            batches.incrementAndGet();
          }

          @Override
          public boolean isSatisfied() {
            return true;
          }
        };
    Runnable cancelAtSecond =
        () -> {
          if (batches.get() > 1) {
            throw new IllegalStateException("cancelled");
          }
        };
    long visit = warehouse.id("visit");
    try (RemoteSnapshot snapshot = warehouse.remote().open(Set.of(visit), false, cancelAtSecond)) {
      snapshot.read(0, visit, IDS, firstOnly);
      assertThat(batches).hasValue(1);
      assertThat(ids(snapshot, "visit", IDS)).hasSize(60_002);
      assertThatThrownBy(() -> snapshot.read(0, visit, IDS, batch -> batches.incrementAndGet()))
          .hasMessage("cancelled");
      assertThat(batches).hasValue(2);
    }
    m.awaitAtSource("SELECT count(*) = 0 FROM pg_locks WHERE relation = " + visit);
  }

  @Test
  void nobodyQueuesBehindSeraiWhileALongTransactionHasTheTable() throws SQLException {
    AtomicInteger pauses = new AtomicInteger();
    CompletableFuture<RemoteSnapshot> opening;
    try (Connection report = m.begin("TABLE pet")) {
      opening =
          CompletableFuture.supplyAsync(
              () -> warehouse.remote().open(warehouse.ids("pet"), true, pauses::incrementAndGet));
      while (pauses.get() < 6 && !opening.isDone()) {
        m.write("BEGIN; LOCK TABLE pet IN ROW EXCLUSIVE MODE NOWAIT; COMMIT");
      }
      report.commit();
    }
    opening.join().close();
    assertThat(m.replicaIdentity("pet")).isEqualTo("f");
  }

  @Test
  void aDeadSessionIsReplacedAndAPausedSourceSaysSo() throws SQLException {
    open("pet").close();
    m.atSource(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            + " WHERE datname = current_database() AND query = 'ROLLBACK'");
    try (RemoteSnapshot snapshot = open("pet")) {
      assertThat(ids(snapshot, "pet", IDS)).hasSize(4);
      warehouse.connector.pause();
      assertThatThrownBy(() -> ids(snapshot, "pet", IDS))
          .hasMessageContaining("\"scripted\" is paused");
    }
    assertThatThrownBy(() -> open("pet")).hasMessageContaining("\"scripted\" is paused");
  }

  @Test
  void aProfileSumsPartitionsAndGuessesAtWhatWasNeverAnalysed() {
    m.write(
        """
        CREATE TABLE late PARTITION OF visit FOR VALUES FROM (10) TO (20);
        INSERT INTO visit SELECT n % 20, n FROM generate_series(1, 1998) n;
        CREATE INDEX ON visit (fee, id, (id + 1)); CREATE INDEX ON visit (id) WHERE fee > 0;
        ANALYZE early, late; CREATE TABLE fresh WITH (autovacuum_enabled = off) AS SELECT generate_series(1, 5000) n
        """);
    warehouse.sync();
    Map<Long, TableProfile> profiles = warehouse.remote().profile();
    TableProfile visit = profiles.get(warehouse.id("visit"));
    assertThat(visit.rows()).isEqualTo(2000);
    assertThat(visit.indexes()).containsExactly(List.of(2, 1));
    assertThat(visit.columns().get(2).distinct()).isBetween(1900.0, 2000.0);
    assertThat(profiles.get(warehouse.id("fresh")).rows()).isBetween(4000L, 7000L);
  }

  private RemoteSnapshot open(String table) {
    return warehouse.remote().open(warehouse.ids(table), true, NEVER);
  }

  /** Stops the connector at its next row, until the result is completed. */
  private CompletableFuture<Void> holdTheStream() {
    CompletableFuture<Void> held = new CompletableFuture<>();
    warehouse.watch("visit");
    warehouse.atFirstRows.add(held::join);
    m.write("INSERT INTO visit VALUES (2)");
    return held;
  }

  private List<Long> ids(RemoteSnapshot snapshot, String table, Selection selection) {
    List<Long> ids = new ArrayList<>();
    snapshot.read(
        1,
        warehouse.id(table),
        selection,
        batch ->
            IntStream.range(0, batch.size()).forEach(row -> ids.add(batch.column(0).word(row))));
    return ids;
  }

  /** The keys' values are parted by a bar, and a hyphen is NULL. */
  private Selection seek(List<Integer> columns, String... keys) {
    Batch prefixes = Batch.of(columns.stream().map(this::type).toList());
    for (String key : keys) {
      List<String> values = Splitter.on('|').splitToList(key);
      for (int i = 0; i < columns.size(); i++) {
        value(columns.get(i), values.get(i)).appendTo(prefixes.column(i));
      }
      prefixes.endRow(1);
    }
    Seek seek = new Seek(columns.stream().map(IndexKey::ascending).toList(), prefixes, null, NEVER);
    return new Selection(warehouse.table("pet").layout().columnIds(), List.of(), seek);
  }

  private Selection between(int column, String low, String high) {
    return new Selection(
        List.of(1, column),
        List.of(new Selection.Bound(column, value(column, low), value(column, high))));
  }

  private Value value(int column, String text) {
    return text.equals("-")
        ? Value.nullOf(type(column))
        : TextFormat.of(type(column), ZoneOffset.UTC).parse(text);
  }

  private Type type(int column) {
    return warehouse.table("pet").columns().get(column - 1).type();
  }

  private static void assertRetried(Runnable read, String cause) {
    SeraiException failure = catchThrowableOfType(SeraiException.class, read::run);
    assertThat(failure).hasMessageContaining(cause);
    assertThat(failure.state()).isEqualTo(SqlState.SERIALIZATION_FAILURE);
  }
}
