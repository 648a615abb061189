package io.serai.server.cli;

import com.google.common.net.HostAndPort;
import io.netty.util.NetUtil;
import io.serai.cluster.Member;
import io.serai.server.login.AdminPassword;
import io.serai.server.port.Door;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A server from its start until a signal stops it. */
record Server(Path folder, Listening listening, PrintWriter out) {
  void runAlone() {
    try (Warehouse warehouse = Warehouse.open(folder)) {
      CompletableFuture<?> stop = watchSignals();
      try (Services services = serve(warehouse);
          Door http = new Door("http", listening.http(), services.http())) {
        try (Door sql = new Door("sql", listening.sql(), services.sql())) {
          warehouse.setSqlAddress(NetUtil.toSocketAddressString(sql.address()));
          services.ready();
          announce(sql.address(), http.address());
          stop.join();
        }
        services.endSessions();
      }
    }
  }

  void runAsMember(InetSocketAddress clusterPort, List<HostAndPort> members) {
    Member member = new Member(folder, clusterPort, members, watchSignals()::isDone);
    try (MemberPorts ports = new MemberPorts(this, member.address())) {
      tell("Serai is joining its cluster", ports.sql(), ports.http());
      member.run(ports.sql().getPort(), ports.http().getPort(), ports);
    }
  }

  Services serve(Warehouse warehouse) {
    AdminPassword.establish(warehouse, folder);
    warmUp(warehouse);
    return new Services(warehouse, folder, listening);
  }

  void announce(InetSocketAddress sql, InetSocketAddress http) {
    if (Files.exists(AdminPassword.file(folder))) {
      out.println("The password of " + Warehouse.ADMIN + " is in " + AdminPassword.file(folder));
    }
    if (!sql.getAddress().isLoopbackAddress()) {
      out.println("Connections are not encrypted: keep both ports on a network that you trust");
    }
    tell("Serai is ready", sql, http);
  }

  private void tell(String news, InetSocketAddress sql, InetSocketAddress http) {
    out.printf(
        "%s: SQL on %s, HTTP on %s%n",
        news, NetUtil.toSocketAddressString(sql), NetUtil.toSocketAddressString(http));
  }

  private CompletableFuture<?> watchSignals() {
    return StopSignal.watch().thenAccept(signal -> out.println("Serai is stopping on " + signal));
  }

  /** Loads the planner and the compiler, which would cost the first client a second or so. */
  @SuppressWarnings("FutureReturnValueIgnored") // It fails only if the server stops meanwhile.
  private static void warmUp(Warehouse warehouse) {
    CompletableFuture.runAsync(
        () -> {
          try (Session session = warehouse.session()) {
            session.leaveOutOfStatistics();
            session.execute(
                "SELECT n, sum(n + 1) FROM (VALUES (1), (2)) a (n) JOIN (VALUES (1), (3)) b (n)"
                    + " USING (n) GROUP BY n ORDER BY n");
          }
        });
  }
}
