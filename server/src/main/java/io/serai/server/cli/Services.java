package io.serai.server.cli;

import io.serai.routes.yaml.RouteFolder;
import io.serai.server.http.HttpListener;
import io.serai.server.port.Door;
import io.serai.server.protocol.SqlListener;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;

/** What a server runs around an open warehouse: YAML routes, and the hosts of its two ports. */
final class Services implements AutoCloseable {
  private final RouteFolder routes;
  private final HttpListener http;
  private final SqlListener sql;
  private volatile boolean isReady;
  private boolean areSessionsEnded;

  Services(Warehouse warehouse, Path folder, Listening listening) {
    this.http =
        new HttpListener(
            warehouse, listening.http().getAddress(), listening.httpHosts(), () -> isReady);
    this.sql = new SqlListener(warehouse, listening.limits());
    this.routes = RouteFolder.watch(warehouse, folder);
  }

  Door.Host sql() {
    return sql;
  }

  Door.Host http() {
    return http;
  }

  /** From now until its sessions end, {@code /health} says so. */
  void ready() {
    isReady = true;
  }

  /** Meanwhile, {@code /health} says that the server is down. */
  void endSessions() {
    isReady = false;
    if (!areSessionsEnded) {
      areSessionsEnded = true;
      sql.close();
    }
  }

  @Override
  public void close() {
    try (routes;
        http) {
      endSessions();
    }
  }
}
