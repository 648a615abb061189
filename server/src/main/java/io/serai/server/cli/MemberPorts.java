package io.serai.server.cli;

import io.serai.cluster.Roles;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.server.http.HttpListener;
import io.serai.server.port.Door;
import io.serai.server.protocol.Greeting;
import io.serai.server.protocol.Limits;
import io.serai.server.protocol.SqlListener;
import io.serai.server.relay.Relay;
import io.serai.server.relay.Switchboard;
import io.serai.warehouse.Warehouse;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

/** The SQL and HTTP ports of a member of a cluster, which stay open whatever its role. */
final class MemberPorts implements Roles, AutoCloseable {
  private final SeraiException noLeader =
      SqlState.CANNOT_CONNECT_NOW
          .error("the cluster has no leader that this member can reach")
          .hint("Try again, or try another member. This member's log says what it waits for.");
  private final Server server;
  private final InetAddress own;
  private final Limits limits;
  private final HttpListener unavailable = HttpListener.unavailable(noLeader);
  private final Switchboard sqlClients;
  private final Switchboard httpClients;
  private final Door sql;
  private final Door http;
  private boolean isAnnounced;

  /** Listens. The address is the one by which the leader knows this member. */
  MemberPorts(Server server, InetAddress own) {
    this.server = server;
    this.own = own;
    this.limits = server.listening().limits();
    this.sqlClients =
        new Switchboard(
            limits.loginTime(),
            Greeting::declineEncryption,
            client -> SqlListener.refuse(client, noLeader),
            limits.sockets());
    this.httpClients =
        new Switchboard(Duration.ZERO, client -> {}, unavailable, HttpListener.MAX_CONNECTIONS);
    this.http = new Door("http", server.listening().http(), httpClients);
    this.sql = new Door("sql", server.listening().sql(), sqlClients);
  }

  InetSocketAddress sql() {
    return sql.address();
  }

  InetSocketAddress http() {
    return http.address();
  }

  @Override
  public Role lead(Warehouse warehouse) {
    Services services = server.serve(warehouse);
    services.ready();
    return switchTo(services.sql(), services.http(), services::close);
  }

  @Override
  public Role follow(InetSocketAddress leaderSql, InetSocketAddress leaderHttp) {
    Relay sqlRelay = new Relay(own, leaderSql, limits.sockets());
    Relay httpRelay = new Relay(own, leaderHttp, HttpListener.MAX_CONNECTIONS);
    return switchTo(
        sqlRelay,
        httpRelay,
        () -> {
          sqlRelay.close();
          httpRelay.close();
        });
  }

  @Override
  public void close() {
    sql.close();
    http.close();
    sqlClients.close();
    httpClients.close();
    unavailable.close();
  }

  private Role switchTo(Door.Host sqlHost, Door.Host httpHost, Runnable closeHosts) {
    sqlClients.switchTo(sqlHost);
    httpClients.switchTo(httpHost);
    if (!isAnnounced) {
      isAnnounced = true;
      server.announce(sql(), http());
    }
    return () -> {
      sqlClients.switchTo(null);
      httpClients.switchTo(null);
      closeHosts.run();
    };
  }
}
