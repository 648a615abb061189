package io.serai.server.protocol;

import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.util.NetUtil;
import io.serai.core.thread.Threads;
import io.serai.server.port.Door;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a warehouse by PostgreSQL's protocol, with a thread for each connection. */
public final class SqlListener implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SqlListener.class);
  private static final Duration STOP_POLL = Duration.ofMillis(100);
  private static final int STOP_POLLS = 100;

  private final Warehouse warehouse;
  private final Clients clients;
  private final ExecutorService threads;
  private final Door door;

  public SqlListener(Warehouse warehouse, InetSocketAddress address, Limits limits) {
    this.warehouse = warehouse;
    this.clients = new Clients(limits);
    this.threads =
        new ThreadPoolExecutor(
            0,
            limits.sockets(),
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            Threads.named("session"));
    this.door = new Door("sql", address, this::admit);
    warehouse.setSqlAddress(NetUtil.toSocketAddressString(door.address()));
  }

  public InetSocketAddress address() {
    return door.address();
  }

  /** Ends every connection. What their sessions have not committed is rolled back. */
  @Override
  public void close() {
    door.close();
    threads.shutdown();
    // Repeated, because a connection or a statement may be just starting.
    for (int poll = 0; poll < STOP_POLLS; poll++) {
      clients.terminateAll();
      if (Uninterruptibles.awaitTerminationUninterruptibly(threads, STOP_POLL)) {
        return;
      }
    }
  }

  private void serve(SocketChannel channel) {
    try (Wire wire = new Wire(channel)) {
      new ClientConnection(wire, warehouse, clients).run();
    }
  }

  private void admit(SocketChannel channel) throws IOException {
    try {
      threads.execute(() -> serve(channel));
    } catch (RejectedExecutionException | OutOfMemoryError full) {
      LOG.debug("Too many sockets are open to serve {}", channel.socket().getRemoteSocketAddress());
      channel.close();
    }
  }
}
