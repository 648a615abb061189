package io.serai.acceptance.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Stopwatch;
import io.serai.acceptance.Cluster;
import io.serai.acceptance.Cluster.Place;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** Three processes on loopback, which every case leaves as a whole cluster again. */
class ClusterTest {
  private static final String LOGIN_TIMEOUT = "--login-timeout=10";

  private static Cluster cluster;
  private static Bank bank;

  @BeforeAll
  static void start() {
    cluster = Cluster.start(3, LOGIN_TIMEOUT);
    bank = new Bank(cluster, UnaryOperator.identity());
  }

  @AfterAll
  static void stop() {
    cluster.close();
    bank.abandon();
  }

  @BeforeEach
  void mend() {
    cluster.startAll();
  }

  @Test
  void aFollowerServesCopySubscribeCancelAndHttp() throws Exception {
    SeraiProcess follower = cluster.follower();
    follower.execute(
        "CREATE TABLE note (id integer, body text)",
        "CREATE MATERIALIZED VIEW notes AS SELECT count(*) FROM note");
    String rows =
        IntStream.range(0, 5_000)
            .mapToObj(id -> id + "\t" + "x".repeat(1_000) + "\n")
            .collect(Collectors.joining());
    try (Connection subscriber = follower.connect();
        Statement subscription = subscriber.createStatement();
        Connection writer = follower.connect()) {
      subscriber.setAutoCommit(false);
      subscription.setFetchSize(1);
      ResultSet changes = subscription.executeQuery("SUBSCRIBE notes");
      CopyManager copy = writer.unwrap(PGConnection.class).getCopyAPI();
      copy.copyIn("COPY note FROM STDIN", new StringReader(rows));
      StringWriter copied = new StringWriter();
      copy.copyOut("COPY (TABLE note ORDER BY id) TO STDOUT", copied);
      assertThat(copied.toString().equals(rows)).as("the rows came back").isTrue();
      assertThat(List.of(next(changes), next(changes), next(changes)))
          .containsExactlyInAnyOrder("1 of 0", "-1 of 0", "1 of 5000");
    }
    try (Connection connection = follower.connect();
        Statement endless = connection.createStatement()) {
      endless.setQueryTimeout(1);
      assertThat(stateOf(() -> endless.execute("SUBSCRIBE notes"))).isEqualTo("57014");
    }
    assertThat(get(follower, "/health").statusCode()).isEqualTo(200);
    assertThat(get(follower, "/").body()).contains("<title>");
    assertThat(get(follower, "/api/status").body()).contains("\"follower\"", "by_teller");
  }

  @Test
  void aSourceChangesItsSchemaUnderLoad() throws Exception {
    bank.endure(
        load -> {
          // In the order in which pgbench locks them.
          bank.atSource(
              "ALTER TABLE account ADD vip boolean; ALTER TABLE history ADD memo text DEFAULT 'old'");
          cluster
              .follower()
              .execute(
                  "SYNC bank",
                  "CREATE MATERIALIZED VIEW memos AS SELECT DISTINCT memo FROM bank.history");
          bank.atSource(
              "INSERT INTO history VALUES (1, 0, 'new'); ALTER TABLE history RENAME memo TO remark");
        });
    assertThat(cluster.follower().query("TABLE memos")).containsExactlyInAnyOrder("old", "new");
  }

  @Test
  void theLeaderIsKilledAndComesBack() throws Exception {
    bank.endure(load -> killAndRestart(cluster.leader(), "the leader", load));
  }

  @Test
  void aFrozenLeaderWakesToCommitNothingAndDeposesNobody() throws Exception {
    bank.endure(
        load -> {
          SeraiProcess frozen = cluster.leader();
          List<SeraiProcess> others = cluster.allBut(frozen);
          try (Deposed sessions = new Deposed(frozen)) {
            String epoch;
            frozen.freeze();
            try {
              report("the leader was frozen", load, others);
              others.get(0).execute("SYNC bank", "SYNC report");
              epoch = epochAt(others.get(0));
              sessions.send();
            } finally {
              frozen.thaw();
            }
            sessions.assertAllFailed(others.get(0));
            assertThat(cluster.leader()).isIn(others);
            assertThat(epochAt(frozen)).isEqualTo(epoch);
          }
        });
  }

  @Test
  void aProcessWithAnotherSecretStaysOutsideAndServesNobody() throws Exception {
    Place place = Place.onLoopback(3, SeraiProcess::command);
    try (Cluster other =
        new Cluster(List.of(place), "--login-timeout=1", "--members=" + cluster.listed())) {
      SeraiProcess stranger = other.members().get(0);
      stranger.begin();
      stranger.awaitPorts();
      await()
          .atMost(Load.PATIENCE)
          .until(() -> stranger.log().contains("No leader: waiting for 2 of"));
      assertThat(stateOf(stranger::connect)).isEqualTo("57P03");
      assertThat(get(stranger, "/health").statusCode()).isEqualTo(503);
      assertThat(get(stranger, "/api/status").body()).contains("57P03");
      assertThat(cluster.leader().query("SHOW MEMBERS")).hasSize(3);
      assertThat(stranger.log() + cluster.logs())
          .as("a cluster's name")
          .doesNotContainPattern("\\p{XDigit}{64}");
    }
  }

  @Test
  @Lengthy
  void eachMemberIsKilledInTurn() throws Exception {
    for (SeraiProcess follower : cluster.allBut(cluster.leader())) {
      bank.endure(load -> killAndRestart(follower, "a follower", load));
    }
    bank.endure(load -> killAndRestart(cluster.leader(), "the leader", load));
  }

  @Test
  @Lengthy
  void aFollowerIsFrozenAndReturns() throws Exception {
    bank.endure(
        load -> {
          SeraiProcess frozen = cluster.follower();
          String epoch = epochAt(frozen);
          frozen.freeze();
          try {
            report("a follower was frozen", load, cluster.allBut(frozen));
          } finally {
            frozen.thaw();
          }
          assertThat(epochAt(cluster.leader())).isEqualTo(epoch);
        });
  }

  @Test
  @Lengthy
  void aMinorityCommitsNothing() throws Exception {
    bank.endure(
        load -> {
          SeraiProcess last = cluster.leader();
          try (Deposed sessions = new Deposed(last)) {
            cluster.allBut(last).forEach(SeraiProcess::kill);
            awaitNoLeader(last);
            sessions.send();
            assertThat(stateOf(last::connect)).isEqualTo("57P03");
            cluster.startAll();
            sessions.assertAllFailed(last);
          }
        });
  }

  @Test
  @Lengthy
  void aMemberThatNobodyListsJoinsTakesItsShareAndLeaves() throws Exception {
    Place place = Place.onLoopback(3, SeraiProcess::command);
    Path enrolment = cluster.data().resolve("cluster/voters/" + place.name());
    bank.endure(
        load -> {
          SeraiProcess fourth = cluster.add(place);
          try {
            cluster.startAll();
            assertThat(enrolment).exists();
            await()
                .atMost(Load.PATIENCE)
                .until(
                    () ->
                        fourth.query("SHOW MEMBERS").stream()
                            .allMatch(row -> Long.parseLong(row.split("\\|")[4]) > 0));
            load.awaitServed(cluster.allBut(fourth));
            assertThat(fourth.stop()).isZero();
            assertThat(enrolment).doesNotExist();
          } finally {
            cluster.remove(fourth);
          }
        });
  }

  @Test
  @Lengthy
  void theLeaderIsStoppedCleanly() throws Exception {
    bank.endure(
        load -> {
          SeraiProcess leader = cluster.leader();
          int earlier = leader.log().length();
          assertThat(leader.stop()).isZero();
          report("the leader had stopped", load, cluster.allBut(leader));
          assertThat(leader.log().substring(earlier))
              .endsWith("Serai has stopped\n")
              .doesNotContain("ERROR");
          leader.start();
        });
  }

  @Test
  @Lengthy
  void allAreKilledAndRestarted() throws Exception {
    bank.endure(
        load -> {
          cluster.members().forEach(SeraiProcess::kill);
          cluster.startAll();
        });
  }

  @Test
  @Lengthy
  void theFolderOpensOnASingleNodeAndAsAClusterAgain() throws Exception {
    bank.endure(
        load -> {
          assertThatThrownBy(() -> SeraiProcess.startOn(cluster.data()))
              .hasMessageContaining("in use");
          cluster.members().forEach(member -> assertThat(member.stop()).isZero());
          try (SeraiProcess single = SeraiProcess.startOn(cluster.data());
              Load alone = new Load(bank, List.of(single))) {
            single.execute("SYNC");
            alone.awaitServed(List.of(single));
            assertThatThrownBy(cluster.members().get(0)::start).hasMessageContaining("in use");
          }
          cluster.startAll();
        });
  }

  private static void killAndRestart(SeraiProcess member, String role, Load load) {
    member.kill();
    report(role + " was killed", load, cluster.allBut(member));
    member.start();
  }

  /** The time is for whoever reads the output, and is not checked. */
  static void report(String event, Load load, List<SeraiProcess> survivors) {
    Stopwatch since = Stopwatch.createStarted();
    load.awaitServed(survivors);
    System.out.println("Writes and views were served " + since + " after " + event);
  }

  /** A leader says "stopped" for a moment before it gives up its role. */
  static void awaitNoLeader(SeraiProcess member) {
    await()
        .atMost(Load.PATIENCE)
        .ignoreExceptions()
        .until(() -> get(member, "/health").body().contains("down"));
  }

  private static String epochAt(SeraiProcess member) {
    return member.query("SHOW MEMBERS").get(0).split("\\|")[3];
  }

  private static String next(ResultSet changes) throws SQLException {
    assertThat(changes.next()).isTrue();
    return changes.getString("weight") + " of " + changes.getString("count");
  }

  static String stateOf(ThrowingCallable failing) {
    return catchThrowableOfType(SQLException.class, failing).getSQLState();
  }

  static HttpResponse<String> get(SeraiProcess member, String path)
      throws IOException, InterruptedException {
    String login = SeraiProcess.USER + ":" + SeraiProcess.PASSWORD;
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(member.http(path))
                .header(
                    "Authorization",
                    "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
  }
}
