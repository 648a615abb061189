package io.serai.acceptance.sink;

import io.serai.core.thread.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Passes connections on to a local port, until clients have sent so many bytes. */
final class BreakingProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("proxy"));
  private final AtomicLong bytesLeft = new AtomicLong(Long.MAX_VALUE);

  BreakingProxy(int port) throws IOException {
    threads.execute(() -> accept(port));
  }

  int port() {
    return listener.getLocalPort();
  }

  /** From then on, it hangs up on any client that sends something. */
  void breakAfter(long bytes) {
    bytesLeft.set(bytes);
  }

  boolean isBroken() {
    return bytesLeft.get() < 0;
  }

  void mend() {
    bytesLeft.set(Long.MAX_VALUE);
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
      threads.execute(() -> pass(client, server, bytesLeft));
      threads.execute(() -> pass(server, client, new AtomicLong(Long.MAX_VALUE)));
    } catch (IOException serverIsDown) {
      client.close();
    }
  }

  private static void pass(Socket from, Socket to, AtomicLong allowance) {
    byte[] buffer = new byte[1 << 12];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      for (int length = in.read(buffer);
          length >= 0 && allowance.addAndGet(-length) >= 0;
          length = in.read(buffer)) {
        to.getOutputStream().write(buffer, 0, length);
      }
    } catch (IOException hungUp) {
      // Closing the other end passes that on.
    }
  }
}
