package io.serai.cluster.jet;

import static org.awaitility.Awaitility.await;

import com.google.common.net.HostAndPort;
import com.hazelcast.config.Config;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.DefaultNodeContext;
import com.hazelcast.instance.impl.HazelcastInstanceFactory;
import com.hazelcast.instance.impl.Node;
import com.hazelcast.instance.impl.NodeContext;
import com.hazelcast.instance.impl.NodeExtension;
import io.serai.cluster.member.MemberConfig;
import io.serai.storage.FolderStore;
import io.serai.warehouse.Row;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Members in this JVM, on loopback. The first has a warehouse, whose views run on them all. */
final class SmallCluster implements AutoCloseable {
  final EmbeddedWarehouse warehouse;
  final JetSpread spread;

  private final String name = UUID.randomUUID().toString();
  private final List<HazelcastInstance> members = new ArrayList<>();
  private final List<HostAndPort> addresses = new ArrayList<>();

  SmallCluster(Path folder, int size) {
    start();
    spread = new JetSpread(members.get(0));
    for (int i = 1; i < size; i++) {
      start();
    }
    awaitAll();
    warehouse = EmbeddedWarehouse.open(FolderStore.open(folder), spread);
  }

  void addMember() {
    start();
    awaitAll();
  }

  void killLastMember() {
    members.remove(members.size() - 1).getLifecycleService().terminate();
  }

  /** By member. */
  List<Long> stateBytes() {
    return members.stream().map(it -> Premises.of(it).host().stateBytes()).toList();
  }

  int runningJobs() {
    return Premises.of(members.get(0)).leadersEnds().size();
  }

  List<String> rows(String sql) {
    List<String> rows = new ArrayList<>();
    for (Row row : warehouse.execute(sql)) {
      rows.add(row.toString());
    }
    return rows;
  }

  @Override
  public void close() {
    warehouse.close();
    spread.close();
    members.forEach(it -> it.getLifecycleService().terminate());
  }

  private void awaitAll() {
    await().atMost(Duration.ofMinutes(1)).until(() -> spread.members() == members.size());
  }

  private void start() {
    InetSocketAddress own = freeAddress();
    Config config = MemberConfig.of(name, own, addresses);
    NodeContext waking =
        new DefaultNodeContext() {
          @Override
          public NodeExtension createNodeExtension(Node node) {
            return new WakingExtension(node);
          }
        };
    members.add(
        HazelcastInstanceFactory.newHazelcastInstance(config, config.getInstanceName(), waking));
    addresses.add(HostAndPort.fromParts(own.getAddress().getHostAddress(), own.getPort()));
  }

  private static InetSocketAddress freeAddress() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return (InetSocketAddress) socket.getLocalSocketAddress();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
