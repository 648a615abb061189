package io.serai.acceptance.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.serai.acceptance.SeraiProcess;
import io.serai.core.error.Problem;
import io.serai.routes.yaml.RouteFolder;
import io.serai.server.http.HttpListener;
import io.serai.server.port.Door;
import io.serai.server.protocol.Limits;
import io.serai.server.protocol.SqlListener;
import io.serai.warehouse.Members;
import io.serai.warehouse.Members.Member;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.jmx.MemberMXBean;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.Notification;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each interface shows of a cluster, on one node that is told of its members. */
class MembersTest {
  private static final InetSocketAddress ANY_PORT = new InetSocketAddress(SeraiProcess.HOST, 0);

  private final MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
  private final AtomicLong followerBytes = new AtomicLong(3072);
  private final Member follower = new Member("a:5701", "a:5480", followerBytes::get);
  private final Member leader = new Member("b:5701", "b:5480", () -> 1024);
  private final Members two =
      new Members(7, "b:5701", List.of(follower, leader), List.of("c:5701"));

  @TempDir private Path folder;
  private EmbeddedWarehouse warehouse;
  private RouteFolder routes;

  @BeforeEach
  void open() throws IOException {
    warehouse = EmbeddedWarehouse.open(folder.resolve("data"));
    routes = RouteFolder.watch(warehouse, folder.resolve("data"));
    warehouse.setPassword(Warehouse.ADMIN, SeraiProcess.PASSWORD);
    Path feed = Files.createDirectory(folder.resolve("feed"));
    warehouse.execute("CREATE SOURCE feed TYPE files WITH (path = '" + feed + "')");
    warehouse.execute("SYNC");
  }

  @AfterEach
  void close() {
    routes.close();
    warehouse.close();
  }

  @Test
  void aSingleNodeListsItself() {
    assertThat(shown()).containsExactly("[null, null, leader, null, 0, 1.0, 1]");
    warehouse.execute("ALTER SOURCE feed PAUSE");
    warehouse.setSqlAddress("127.0.0.1:5480");
    assertThat(shown()).containsExactly("[null, 127.0.0.1:5480, leader, null, 0, 1.0, 0]");
  }

  @Test
  void aPresentMemberHasARowAndAnAbsentOneANotice() {
    warehouse.setMembers(two);
    assertThat(shown())
        .containsExactly(
            "[a:5701, a:5480, follower, 7, 3072, 0.75, 0]",
            "[b:5701, b:5480, leader, 7, 1024, 0.25, 1]");
    assertThat(warehouse.execute("SHOW MEMBERS").notices())
        .extracting(Problem::message)
        .containsExactly("member c:5701 is listed, but is not in the cluster");
    followerBytes.set(-1);
    assertThat(shown())
        .containsExactly(
            "[a:5701, a:5480, follower, 7, null, null, 0]",
            "[b:5701, b:5480, leader, 7, 1024, null, 1]");
  }

  @Test
  void beansComeAndGoAndALeavingIsNotified() throws JMException {
    List<Notification> heard = new CopyOnWriteArrayList<>();
    jmx.addNotificationListener(name("type=Timeline"), (it, unused) -> heard.add(it), null, null);
    assertThat(beans()).containsExactly("local");
    warehouse.setMembers(two);
    assertThat(beans()).containsExactlyInAnyOrder("\"a:5701\"", "\"b:5701\"");
    MemberMXBean bean =
        JMX.newMXBeanProxy(jmx, name("type=Member,name=\"b:5701\""), MemberMXBean.class);
    assertThat(bean.getSqlAddress()).isEqualTo("b:5480");
    assertThat(bean.getStateShare()).isEqualTo(0.25);

    warehouse.setMembers(new Members(7, "b:5701", List.of(leader), List.of("a:5701", "c:5701")));
    assertThat(beans()).containsExactly("\"b:5701\"");
    assertThat(bean.getStateShare()).isEqualTo(1);
    await().until(() -> !heard.isEmpty());
    assertThat(heard)
        .extracting(it -> it.getType() + " " + it.getUserData())
        .containsExactly("serai.member.left {member=a:5701}");
  }

  @Test
  void prometheusTheApiAndTheConsoleShowThem() throws Exception {
    warehouse.setMembers(two);
    try (HttpListener listener =
            new HttpListener(warehouse, ANY_PORT.getAddress(), List.of(), () -> true);
        Door http = new Door("http", ANY_PORT, listener)) {
      Api api = new Api(URI.create("http://127.0.0.1:" + http.address().getPort()));
      assertThat(api.get("/metrics").body().lines())
          .contains(
              "serai_member_role{name=\"a:5701\",role=\"follower\"} 1.0",
              "serai_member_epoch{name=\"a:5701\"} 7.0",
              "serai_member_state_bytes{name=\"a:5701\"} 3072.0",
              "serai_member_state_share{name=\"b:5701\"} 0.25",
              "serai_member_source_routes{name=\"b:5701\"} 1.0");
      JsonNode status = Api.JSON.readTree(api.get("/api/status").body());
      assertThat(status.path("members")).hasSize(2);
      assertThat(status.at("/members/1"))
          .isEqualTo(
              Api.JSON.readTree(
                  """
                  {"address": "b:5701", "sql_address": "b:5480", "role": "leader", "epoch": 7,
                   "state_bytes": 1024, "state_share": 0.25, "source_routes": 1}"""));
      new BrowserScript("members.mjs", Map.of()).assertPasses(api.root(), folder);
    }
  }

  @Test
  void theStatusCommandShowsThem() throws IOException {
    warehouse.setMembers(two);
    try (SqlListener listener = new SqlListener(warehouse, new Limits(5, Duration.ofMinutes(1)));
        Door sql = new Door("sql", ANY_PORT, listener)) {
      Outcome status =
          Outcome.of(SeraiProcess.command("status", "--sql-port=" + sql.address().getPort()));
      assertThat(status.exitCode()).as(status.err()).isZero();
      assertThat(status.out())
          .containsSubsequence("members:", "a:5701", "follower", "0.75", "b:5701", "leader");
      assertThat(status.err()).contains("member c:5701 is listed");
    }
  }

  private List<String> shown() {
    return warehouse.execute("SHOW MEMBERS").rows().stream()
        .map(row -> row.toMap().values().toString())
        .toList();
  }

  private List<String> beans() throws JMException {
    return jmx.queryNames(name("type=Member,*"), null).stream()
        .map(it -> it.getKeyProperty("name"))
        .toList();
  }

  private ObjectName name(String keys) throws JMException {
    return new ObjectName(
        "serai:warehouse=" + warehouse.engine().catalog().shortWarehouseId() + "," + keys);
  }
}
