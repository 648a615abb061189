package io.serai.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.common.net.HostAndPort;
import io.serai.acceptance.Cluster;
import io.serai.acceptance.Cluster.Place;
import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.server.port.Door;
import io.serai.server.relay.Relay;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Members in network namespaces, which know each other by name and listen on every address, as in
 * containers. The case runs in a JVM and a namespace of its own, and leaves the machine's alone.
 */
@Lengthy
class PartitionTest {
  private static final int MEMBERS = 3;

  @Test
  @Timeout(600)
  void aMemberThatIsCutOffCommitsNothingAndComesBack(@TempDir Path folder) throws IOException {
    try {
      PostgresPrograms.run(
          new ProcessBuilder("unshare", "--net", "ip", "link", "add", "type", "veth"));
    } catch (RuntimeException refused) {
      System.err.println("SKIPPED: the partition needs root, iproute2 and network namespaces");
      abort(refused.toString());
    }
    ProcessBuilder inside =
        new ProcessBuilder(
            "unshare",
            "--net",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            PartitionTest.class.getName(),
            Network.namespace(),
            folder.resolve("hosts").toString());
    inside.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    System.out.print(PostgresPrograms.run(inside));
  }

  /** Takes the machine's namespace, and a file that is to be the members' name server. */
  public static void main(String[] arguments) throws Exception {
    Path hosts = Files.createFile(Path.of(arguments[1]));
    try (Network network = new Network(MEMBERS, arguments[0]);
        Cluster cluster =
            new Cluster(
                IntStream.range(0, MEMBERS).mapToObj(it -> place(network, it, hosts)).toList(),
                "--listen=0.0.0.0",
                "--trusted-network",
                "--http-host=serai.test",
                "--login-timeout=10");
        Relay relay =
            new Relay(InetAddress.getLoopbackAddress(), postgresAt(PostgresServer.HOST), 100);
        Door door = new Door("postgres", postgresAt(Network.BRIDGE_ADDRESS), relay)) {
      startWithALateName(cluster, hosts);
      assertThat(ClusterTest.get(cluster.follower(), "/api/status").statusCode()).isEqualTo(200);
      Bank bank =
          new Bank(cluster, url -> url.replace(PostgresServer.HOST, Network.BRIDGE_ADDRESS));
      bank.endure(load -> cutOff(cluster.leader(), "the leader", cluster, network, load));
      bank.endure(load -> cutOff(cluster.follower(), "a follower", cluster, network, load));
    }
  }

  private static void startWithALateName(Cluster cluster, Path hosts) throws IOException {
    List<SeraiProcess> early = cluster.members().subList(0, MEMBERS - 1);
    for (int host = 0; host < MEMBERS; host++) {
      Files.writeString(
          hosts, Network.address(host) + " member" + host + "\n", StandardOpenOption.APPEND);
      if (host == early.size() - 1) {
        early.forEach(SeraiProcess::begin);
        early.forEach(SeraiProcess::awaitReady);
      }
    }
    cluster.startAll();
  }

  /** It still reaches the folder, the source, the sink's target and its clients. */
  private static void cutOff(
      SeraiProcess member, String role, Cluster cluster, Network network, Load load)
      throws Exception {
    List<SeraiProcess> others = cluster.allBut(member);
    try (Deposed sessions = new Deposed(member)) {
      others.forEach(
          other ->
              network.cut(cluster.members().indexOf(member), cluster.members().indexOf(other)));
      ClusterTest.report(role + " was cut off", load, others);
      cluster.awaitLeader(others).execute("SYNC bank", "SYNC report");
      sessions.send();
      sessions.assertAllFailed(others.get(0));
      ClusterTest.awaitNoLeader(member);
      assertThat(ClusterTest.stateOf(member::connect)).isEqualTo("57P03");
    } finally {
      network.heal();
    }
    ClusterTest.report("the network was mended", load, cluster.members());
  }

  private static Place place(Network network, int host, Path hosts) {
    return new Place(
        HostAndPort.fromParts("member" + host, 5701),
        Network.address(host),
        () -> {
          ProcessBuilder serai = network.on(host, SeraiProcess.command());
          serai.environment().put("JDK_JAVA_OPTIONS", "-Djdk.net.hosts.file=" + hosts);
          return serai;
        });
  }

  private static InetSocketAddress postgresAt(String host) {
    return new InetSocketAddress(host, PostgresServer.shared().port());
  }
}
