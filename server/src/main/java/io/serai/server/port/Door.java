package io.serai.server.port;

import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.util.NetUtil;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.thread.Threads;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listening socket whose one thread hands each connection on, as a channel that blocks. */
public final class Door implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Door.class);
  private static final Duration REST_AFTER_FAILURE = Duration.ofSeconds(1);

  private final ServerSocketChannel channel;
  private final Thread thread;

  /** Takes a connection over, and must not wait for it. */
  public interface Host {
    void admit(SocketChannel connection) throws IOException;
  }

  public Door(String name, InetSocketAddress address, Host host) {
    try {
      channel = listen(address);
    } catch (IOException | UnsupportedOperationException failure) {
      throw cannotListen(name, address, failure);
    }
    thread = Threads.named(name).newThread(() -> acceptAll(host));
    thread.start();
  }

  /** A thread for each of at most so many connections. It rejects one more. */
  public static ExecutorService threads(String name, int most) {
    return new ThreadPoolExecutor(
        0, most, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), Threads.named(name));
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) channel.socket().getLocalSocketAddress();
  }

  @Override
  public void close() {
    // This closes the channel too.
    thread.interrupt();
    Uninterruptibles.joinUninterruptibly(thread);
  }

  private static ServerSocketChannel listen(InetSocketAddress address) throws IOException {
    ServerSocketChannel opened = ServerSocketChannel.open(family(address));
    try {
      return opened.bind(address, NetUtil.SOMAXCONN);
    } catch (IOException failure) {
      opened.close();
      throw failure;
    }
  }

  private void acceptAll(Host host) {
    while (channel.isOpen()) {
      try {
        host.admit(channel.accept());
      } catch (IOException | OutOfMemoryError failure) {
        if (channel.isOpen()) {
          // Descriptors or threads have run out, and others may give some back.
          LOG.warn("A connection could not be accepted", failure);
          LockSupport.parkNanos(REST_AFTER_FAILURE.toNanos());
        }
      }
    }
  }

  /** Left to itself, Java would listen for IPv4 through a socket of IPv6. */
  private static StandardProtocolFamily family(InetSocketAddress address) {
    return address.getAddress() instanceof Inet4Address
        ? StandardProtocolFamily.INET
        : StandardProtocolFamily.INET6;
  }

  private static SeraiException cannotListen(
      String name, InetSocketAddress address, Throwable cause) {
    return SqlState.IO_ERROR
        .error(
            "cannot listen for %s on %s: %s"
                .formatted(
                    name.toUpperCase(Locale.ROOT),
                    NetUtil.toSocketAddressString(address),
                    cause.getMessage()))
        .hint("Stop what uses the port, or choose another with --" + name + "-port or --listen.");
  }
}
