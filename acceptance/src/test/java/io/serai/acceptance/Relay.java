package io.serai.acceptance;

import io.serai.core.thread.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Passes connections on to a local port, as a network that can fail would. */
public final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("relay"));
  private final Supplier<Valve> requests;
  private final Supplier<Valve> replies;

  /** Sees one direction of one connection. */
  public interface Valve {
    Valve OPEN = (bytes, length) -> true;

    /** Whether these bytes go on. It hangs up by throwing. */
    boolean passes(byte[] bytes, int length) throws IOException;
  }

  public Relay(int port, Supplier<Valve> requests, Supplier<Valve> replies) throws IOException {
    this.replies = replies;
    this.requests = requests;
    threads.execute(() -> accept(port));
  }

  public int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }

  private void accept(int port) {
    try {
      while (true) {
        link(listener.accept(), port);
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void link(Socket client, int port) throws IOException {
    try {
      Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
      threads.execute(() -> pass(client, server, requests.get()));
      threads.execute(() -> pass(server, client, replies.get()));
    } catch (IOException serverIsDown) {
      client.close();
    }
  }

  private static void pass(Socket from, Socket to, Valve valve) {
    byte[] buffer = new byte[1 << 12];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        if (valve.passes(buffer, length)) {
          to.getOutputStream().write(buffer, 0, length);
        }
      }
    } catch (IOException hungUp) {
      // Closing the other end passes that on.
    }
  }
}
