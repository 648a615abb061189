package io.serai.acceptance.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.serai.acceptance.SeraiProcess;
import io.serai.warehouse.jmx.RouteMXBean;
import io.serai.warehouse.jmx.SourceMXBean;
import io.serai.warehouse.jmx.TimelineMXBean;
import io.serai.warehouse.jmx.ViewMXBean;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMX;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.Notification;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server as a remote JMX client, Prometheus and the console see it. */
class MonitoringTest {
  private static final Pattern DOCUMENTED =
      Pattern.compile("(?m)^\\| (\\w+) \\| `(\\w+)` \\| `(\\w+)` \\| (?:`(\\w+)` )?\\| (.*) \\|$");

  @TempDir private static Path folder;
  private static SeraiProcess server;
  private static JMXConnector connector;
  private static MBeanServerConnection jmx;
  private static Api api;

  @BeforeAll
  static void start() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(SeraiProcess.HOST))) {
      port = free.getLocalPort();
    }
    String option = "-Dcom.sun.management.jmxremote.";
    server =
        SeraiProcess.start(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "-Djava.rmi.server.hostname=" + SeraiProcess.HOST,
                option + "host=" + SeraiProcess.HOST,
                option + "port=" + port,
                option + "rmi.port=" + port,
                option + "authenticate=false",
                option + "ssl=false"),
            Map.of());
    api = new Api(server.http("/"));
    Files.writeString(
        server.data().resolve("routes/beat.yaml"),
        """
        - route:
            id: beat
            from:
              uri: timer:beat?period=100
              steps:
                - setBody: {constant: 1}
        """);
    Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.csv"), "n\n1\n2\nx\n");
    server.execute(
        "CREATE SOURCE feed TYPE files WITH (path = '" + folder.resolve("in") + "')",
        "CREATE TABLE feed.daily (n int) WITH (pattern = '*.csv')",
        "CREATE MATERIALIZED VIEW total AS SELECT sum(n) FROM feed.daily",
        "CREATE SINK out FROM total TYPE files WITH (path = '"
            + Files.createDirectory(folder.resolve("out"))
            + "')",
        "SYNC");
    connector =
        JMXConnectorFactory.connect(
            new JMXServiceURL(
                "service:jmx:rmi:///jndi/rmi://" + SeraiProcess.HOST + ":" + port + "/jmxrmi"));
    jmx = connector.getMBeanServerConnection();
  }

  @AfterAll
  static void stop() throws IOException {
    connector.close();
    server.close();
  }

  @Test
  void theDocumentedNamesAreThoseOfJmxPrometheusAndTheApi() throws Exception {
    List<MatchResult> rows =
        DOCUMENTED.matcher(Files.readString(Path.of("../docs/monitoring.md"))).results().toList();
    JsonNode status = Api.JSON.readTree(api.get("/api/status").body());
    Set<String> attributes = new HashSet<>();
    for (ObjectName bean : jmx.queryNames(new ObjectName("serai:*"), null)) {
      for (MBeanAttributeInfo attribute : jmx.getMBeanInfo(bean).getAttributes()) {
        jmx.getAttribute(bean, attribute.getName());
        String about = attribute.getDescription().replaceAll(" \\([a-z ]+\\)$", "");
        attributes.add(bean.getKeyProperty("type") + " " + attribute.getName() + " " + about);
      }
    }
    assertThat(attributes)
        .containsExactlyInAnyOrderElementsOf(
            rows.stream()
                .map(row -> row.group(1) + " " + row.group(2) + " " + row.group(5))
                .toList());
    for (MatchResult row : rows) {
      String list =
          row.group(1).equals("Route") ? "camel_route" : row.group(1).toLowerCase(Locale.ROOT);
      assertThat(
              status
                  .at(list.equals("timeline") ? "/timeline" : "/" + list + "s/0")
                  .has(row.group(3)))
          .as(row.group())
          .isTrue();
    }
    // A folder of files keeps no log and a single node has no epoch, so those are not known.
    Stream<String> served =
        api.get("/metrics")
            .body()
            .lines()
            .filter(line -> line.startsWith("# TYPE "))
            .map(line -> line.split(" ")[2]);
    assertThat(
            Stream.concat(
                served, Stream.of("serai_source_retained_wal_bytes", "serai_member_epoch")))
        .containsExactlyInAnyOrderElementsOf(
            rows.stream().map(row -> row.group(4)).filter(Objects::nonNull).toList());
    assertThat(status.path("rejected_rows").asInt()).isEqualTo(1);
  }

  @Test
  void metricsAreInBaseUnitsWithEscapedLabels() throws Exception {
    server.execute(
        "CREATE MATERIALIZED VIEW \"a\"\"b\\c\nd\" AS SELECT 1", "TABLE \"a\"\"b\\c\nd\"");
    long micros = bean("type=Timeline", TimelineMXBean.class).getTimestampMicros();
    List<String> lines = api.get("/metrics").body().lines().toList();
    assertThat(lines)
        .contains(
            "serai_view_rows{name=\"a\\\"b\\\\c\\nd\",schema=\"public\"} 1.0",
            "serai_source_rejected_rows{name=\"feed\"} 1.0",
            "# TYPE serai_source_changes_total counter");
    assertThat(lines)
        .filteredOn(line -> line.startsWith("serai_timeline_timestamp_seconds "))
        .singleElement()
        .satisfies(
            line ->
                assertThat(Double.parseDouble(line.split(" ")[1]))
                    .isBetween(micros / 1e6, micros / 1e5));
    assertThat(jmx.getMBeanInfo(name("type=Timeline")).getAttributes())
        .anyMatch(
            it ->
                it.getName().equals("LagMillis") && it.getDescription().endsWith("(milliseconds)"));
  }

  @Test
  void lineageIsAnArrayOfEvents() throws Exception {
    JsonNode events = Api.JSON.readTree(api.get("/api/openlineage").body());
    assertThat(events.isArray()).as(events.toString()).isTrue();
    assertThat(events.findValues("outputs").toString()).contains("public.total");
  }

  @Test
  void statementsAreInTheStatisticsButPollsAndTheWarmUpAreNot() throws Exception {
    api.get("/api/status");
    api.sql("SHOW TABLES");
    server.execute("SYNC feed");
    assertThat(
            server.query(
                "SELECT application, statement FROM repository.query_statistics WHERE statement LIKE 'SHOW %' OR statement LIKE 'SELECT n, sum(%'"))
        .containsExactly("http|SHOW TABLES");
  }

  @Test
  void aViewIsRegisteredAndVerified() throws Exception {
    TimelineMXBean timeline = bean("type=Timeline", TimelineMXBean.class);
    timeline.registerView("copied", "SELECT n FROM feed.daily");
    ViewMXBean view = bean("type=View,name=copied", ViewMXBean.class);
    assertThat(view.verify()).isZero();
    assertThat(view.getRowCount()).isEqualTo(2);
    view.pause();
    assertThatThrownBy(view::verify)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("paused");
    view.resume();
    assertThatThrownBy(() -> timeline.registerView("two", "SELECT 1; DROP SINK out"))
        .hasMessageContaining("one statement");
    assertThatThrownBy(() -> timeline.registerView("copied", "SELECT 1"))
        .hasMessageContaining("already exists");
  }

  @Test
  void aCheckpointWritesFiles() throws Exception {
    server.execute("CREATE TABLE saved AS SELECT 1 AS n");
    List<Path> before = files();
    bean("type=Timeline", TimelineMXBean.class).checkpoint();
    assertThat(files()).anyMatch(file -> !before.contains(file));
  }

  @Test
  void routesAreCountedAndFollowTheirOwners() throws Exception {
    RouteMXBean beat = bean("type=Route,kind=folder,name=beat", RouteMXBean.class);
    beat.pause();
    assertThat(beat.getState()).isEqualTo("paused");
    long count = beat.getExchangeCount();
    beat.resume();
    await().until(() -> beat.getExchangeCount() > count && beat.getState().equals("running"));

    RouteMXBean delivering = bean("type=Route,kind=sink,owner=out", RouteMXBean.class);
    assertThatThrownBy(delivering::pause).hasMessageContaining("sink \"out\"");
    SourceMXBean source = bean("type=Source,name=feed", SourceMXBean.class);
    source.pause();
    assertThat(jmx.queryNames(new ObjectName("serai:owner=feed,*"), null)).isEmpty();
    source.resume();
    assertThat(bean("type=Route,kind=source,owner=feed", RouteMXBean.class).getState())
        .isEqualTo("running");
  }

  @Test
  void aDroppedColumnAndItsSuspendedViewAreNotified() throws Exception {
    server.execute(
        "CREATE TABLE t (a int, b int)",
        "CREATE MATERIALIZED VIEW needs_b AS SELECT a FROM t WHERE b > 0");
    BlockingQueue<Notification> all = listen("type=Timeline");
    BlockingQueue<Notification> own = listen("type=View,name=needs_b");
    server.execute("ALTER TABLE t DROP b");
    assertThat(heard(all, "DELETED_COLUMN public.t.b").getType()).isEqualTo("serai.schema.changed");
    Notification suspension = heard(own, "needs_b");
    assertThat(suspension.getType()).isEqualTo("serai.view.suspended");
    assertThat(suspension.getUserData().toString()).contains("view=public.needs_b");
    assertThat(heard(all, "needs_b").getSequenceNumber()).isEqualTo(suspension.getSequenceNumber());
  }

  @Test
  void aSourceThatGoesDownIsNotified() throws Exception {
    Path gone = Files.createDirectory(folder.resolve("gone"));
    server.execute(
        "CREATE SOURCE gone TYPE files WITH (path = '" + gone + "')",
        "CREATE TABLE gone.t (n int) WITH (pattern = '*')",
        "SYNC gone");
    BlockingQueue<Notification> own = listen("type=Source,name=gone");
    Files.delete(gone);
    Notification failure = heard(own, "is down");
    assertThat(failure.getType()).isEqualTo("serai.source.failed");
    assertThat(failure.getMessage()).contains(gone.toString());
    server.execute("DROP SOURCE gone CASCADE");
  }

  private static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(server.data())) {
      return files.toList();
    }
  }

  private static BlockingQueue<Notification> listen(String keys) throws Exception {
    BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
    jmx.addNotificationListener(
        name(keys), (notification, unused) -> heard.add(notification), null, null);
    return heard;
  }

  private static Notification heard(BlockingQueue<Notification> all, String words) {
    Predicate<Notification> sought = it -> it.getMessage().contains(words);
    await().untilAsserted(() -> assertThat(all).as(server.log()).anyMatch(sought));
    return all.stream().filter(sought).findFirst().orElseThrow();
  }

  private static <T> T bean(String keys, Class<T> type) throws Exception {
    return JMX.newMXBeanProxy(jmx, name(keys), type);
  }

  private static ObjectName name(String keys) throws Exception {
    ObjectName pattern = new ObjectName("serai:" + keys + ",*");
    return await()
        .pollDelay(Duration.ZERO)
        .until(() -> jmx.queryNames(pattern, null), found -> found.size() == 1)
        .iterator()
        .next();
  }
}
