package io.serai.cluster;

import io.serai.warehouse.Warehouse;
import java.net.InetSocketAddress;

/** What a process does for its clients in each role. It has one at a time, or none. */
public interface Roles {
  /** A role that is being played. */
  interface Role extends AutoCloseable {
    @Override
    void close();
  }

  /** Serves a warehouse, which stays open until the role has been closed. */
  Role lead(Warehouse warehouse);

  /** Sends clients on to the ports of a leader that serves. */
  Role follow(InetSocketAddress sql, InetSocketAddress http);
}
