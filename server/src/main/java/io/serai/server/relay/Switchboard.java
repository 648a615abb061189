package io.serai.server.relay;

import io.serai.server.port.Door;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands the connections of a port to a host that changes, so that the port itself stays open. */
public final class Switchboard implements Door.Host, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Switchboard.class);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

  private final Duration patience;
  private final Door.Host meanwhile;
  private final Door.Host fallback;
  private final ExecutorService threads;
  private volatile Door.@Nullable Host host;

  /**
   * Starts without a host. A host may wait, and throws if it cannot take a connection just now.
   *
   * @param patience how long a connection waits for a host that takes it
   * @param meanwhile what looks after it now and then as it waits, without taking it over
   * @param fallback what takes it after that
   * @param most how many may wait
   */
  public Switchboard(Duration patience, Door.Host meanwhile, Door.Host fallback, int most) {
    this.patience = patience;
    this.meanwhile = meanwhile;
    this.fallback = fallback;
    this.threads = Door.threads("switchboard", most);
  }

  /** Connections that an earlier host has taken stay with it. */
  public void switchTo(Door.@Nullable Host next) {
    host = next;
  }

  @Override
  public void admit(SocketChannel connection) throws IOException {
    try {
      threads.execute(() -> place(connection));
    } catch (RejectedExecutionException | OutOfMemoryError full) {
      connection.close();
    }
  }

  /** Those who still wait go to the fallback. */
  @Override
  public void close() {
    threads.shutdown();
  }

  private void place(SocketChannel connection) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (connection.isOpen() && !offer(connection, host)) {
      if (deadline - System.nanoTime() <= 0 || threads.isShutdown()) {
        offer(connection, fallback);
        return;
      }
      offer(connection, meanwhile);
      LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
    }
  }

  private static boolean offer(SocketChannel connection, Door.@Nullable Host to) {
    if (to == null) {
      return false;
    }
    try {
      to.admit(connection);
      return true;
    } catch (IOException refused) {
      LOG.debug("A connection could not be handed on", refused);
      return false;
    }
  }
}
