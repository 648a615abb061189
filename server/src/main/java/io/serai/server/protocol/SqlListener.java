package io.serai.server.protocol;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.SeraiException;
import io.serai.server.port.Door;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a warehouse by PostgreSQL's protocol, with a thread for each connection. */
public final class SqlListener implements Door.Host, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SqlListener.class);
  private static final Duration STOP_POLL = Duration.ofMillis(100);
  private static final int STOP_POLLS = 100;
  private static final Duration REFUSAL_TIME = Duration.ofSeconds(2);

  private final Warehouse warehouse;
  private final Clients clients;
  private final ExecutorService threads;

  public SqlListener(Warehouse warehouse, Limits limits) {
    this.warehouse = warehouse;
    this.clients = new Clients(limits);
    this.threads = Door.threads("session", limits.sockets());
  }

  @Override
  public void admit(SocketChannel channel) throws IOException {
    try {
      threads.execute(() -> serve(channel));
    } catch (RejectedExecutionException | OutOfMemoryError full) {
      LOG.debug("Too many sockets are open to serve {}", channel.socket().getRemoteSocketAddress());
      channel.close();
    }
  }

  /** Tells a client that has just connected why it cannot be served, and closes its channel. */
  public static void refuse(SocketChannel channel, SeraiException reason) {
    try (Wire wire = new Wire(channel)) {
      Runnable stopTimer = wire.endAfter(REFUSAL_TIME, reason);
      try {
        // Before it has been told that there is no TLS, a client would not show the error.
        Greeting.read(wire);
        new Replies(wire).fatal(reason.problem());
      } catch (SeraiException unheard) {
        LOG.debug("A client was not told why it was refused", unheard);
      } finally {
        stopTimer.run();
      }
    }
  }

  /** Ends every connection. What their sessions have not committed is rolled back. */
  @Override
  public void close() {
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
}
