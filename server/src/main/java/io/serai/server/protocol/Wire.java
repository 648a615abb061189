package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's socket. The session's own thread blocks in it, so a round trip takes one read and
 * one write, no message passes between threads, and a client that does not read holds up its own
 * statement instead of filling a queue.
 */
final class Wire implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Wire.class);
  private static final Duration LINGER = Duration.ofSeconds(2);
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(50);

  /** How long a write may go on once the connection has been ended. */
  private static final Executor AFTER_GRACE =
      CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, Runnable::run);

  private static final int RECEIVED_BYTES = 32 << 10;

  /** The JDK copies what is written to a buffer of that size, which the thread then keeps. */
  private static final int MAX_WRITE_BYTES = 256 << 10;

  private final SocketChannel channel;
  private final ByteBuffer received = ByteBuffer.allocate(RECEIVED_BYTES).flip();
  private final AtomicReference<@Nullable SeraiException> ending = new AtomicReference<>();
  private volatile boolean isReading;
  private volatile boolean isWriting;
  private boolean withinMessage;

  /** Takes over a channel that has just been accepted, for the current thread. */
  Wire(SocketChannel channel) {
    this.channel = channel;
    tryTo(
        () -> {
          channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
          channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        });
  }

  SocketAddress peer() {
    return channel.socket().getRemoteSocketAddress();
  }

  /** Reads the message that opens a connection, which has no type. */
  Message readStartup() {
    return readBody('\0', Limits.LOGIN_MESSAGE_BYTES);
  }

  Message read(int maxBytes) {
    awaitBytes(1);
    return readBody((char) Byte.toUnsignedInt(received.get()), maxBytes);
  }

  /** Returns once a message has begun to arrive, and runs a check now and then until it does. */
  void awaitMessage(Runnable check) {
    while (!received.hasRemaining()) {
      check.run();
      check();
      try {
        receiveWithin(CHECK_INTERVAL);
      } catch (IOException e) {
        throw lose(e);
      }
    }
  }

  /** Throws if the connection has ended, without waiting. */
  void poll() {
    check();
    try {
      channel.configureBlocking(false);
      try {
        int count;
        do {
          count = receive();
        } while (count > 0);
      } finally {
        channel.configureBlocking(true);
      }
    } catch (IOException e) {
      throw lose(e);
    }
  }

  /**
   * Returns once the operating system has taken all the bytes. After the end of the connection, it
   * throws unless they are taken at once.
   */
  void write(byte[] bytes, int length) {
    isWriting = true;
    try {
      for (int sent = 0; sent < length; ) {
        SeraiException reason = ending.get();
        if (reason != null) {
          channel.configureBlocking(false);
        }
        int count =
            channel.write(ByteBuffer.wrap(bytes, sent, Math.min(length - sent, MAX_WRITE_BYTES)));
        if (count == 0 && reason != null) {
          // Half a message has gone, so nothing more could be understood.
          channel.shutdownOutput();
          throw reason;
        }
        sent += count;
      }
    } catch (IOException e) {
      throw lose(e);
    } finally {
      isWriting = false;
    }
  }

  /** Ends the connection after a time, unless the action that this returns is run first. */
  @SuppressWarnings("FutureReturnValueIgnored") // Its only failure is the one that is handled.
  Runnable endAfter(Duration time, SeraiException reason) {
    CompletableFuture<@Nullable SeraiException> timer = new CompletableFuture<>();
    timer.orTimeout(time.toNanos(), TimeUnit.NANOSECONDS).exceptionally(late -> interrupt(reason));
    return () -> timer.complete(null);
  }

  /** Makes every later wait fail. Returns the first reason given. */
  SeraiException end(SeraiException reason) {
    SeraiException earlier = ending.compareAndExchange(null, reason);
    return earlier == null ? reason : earlier;
  }

  /** As {@link #end}, for another thread than the session's, which may be waiting now. */
  SeraiException interrupt(SeraiException reason) {
    SeraiException first = end(reason);
    if (isReading) {
      tryTo(channel::shutdownInput);
    }
    if (isWriting) {
      AFTER_GRACE.execute(
          () -> {
            if (isWriting) {
              tryTo(channel::shutdownOutput);
            }
          });
    }
    return first;
  }

  /** Throws the reason why the connection is over, if it is. */
  void check() {
    SeraiException reason = ending.get();
    if (reason != null) {
      throw reason;
    }
  }

  @Override
  public void close() {
    // Closing on unread bytes resets the connection, and the client would lose our last message.
    if (withinMessage || received.hasRemaining()) {
      tryTo(this::linger);
    }
    tryTo(channel::close);
  }

  /** Discards what the client sends, until it closes its end or has had time to. */
  private void linger() throws IOException {
    long deadline = System.nanoTime() + LINGER.toNanos();
    channel.configureBlocking(true);
    channel.shutdownOutput();
    while (deadline - System.nanoTime() > 0) {
      receiveWithin(CHECK_INTERVAL);
    }
  }

  private Message readBody(char type, int maxBytes) {
    awaitBytes(Integer.BYTES);
    long length = Integer.toUnsignedLong(received.getInt());
    withinMessage = true;
    if (length < Integer.BYTES) {
      throw end(SqlState.PROTOCOL_VIOLATION.error("invalid message length"));
    }
    if (length > maxBytes) {
      throw end(
          SqlState.PROGRAM_LIMIT_EXCEEDED.error(
              "a message of " + length + " bytes exceeds the limit of " + maxBytes));
    }
    byte[] body = new byte[(int) length - Integer.BYTES];
    for (int filled = 0; filled < body.length; ) {
      awaitBytes(1);
      int count = Math.min(received.remaining(), body.length - filled);
      received.get(body, filled, count);
      filled += count;
    }
    withinMessage = false;
    return new Message(type, body);
  }

  private void awaitBytes(int count) {
    while (received.remaining() < count) {
      isReading = true;
      try {
        check();
        receive();
      } catch (IOException e) {
        throw lose(e);
      } finally {
        isReading = false;
      }
    }
  }

  /** Adds to the bytes that have been received, and says how many came. */
  private int receive() throws IOException {
    try {
      return requireOpen(channel.read(received.compact()));
    } finally {
      received.flip();
    }
  }

  /** Puts whatever comes in time in place of the bytes that have been received. */
  private void receiveWithin(Duration time) throws IOException {
    Socket socket = channel.socket();
    socket.setSoTimeout((int) time.toMillis());
    try {
      int count = requireOpen(socket.getInputStream().read(received.array()));
      received.clear().limit(count);
    } catch (SocketTimeoutException silence) {
      received.limit(0);
    }
  }

  private static int requireOpen(int count) throws EOFException {
    if (count < 0) {
      throw new EOFException();
    }
    return count;
  }

  private SeraiException lose(IOException cause) {
    return end(SqlState.CONNECTION_FAILURE.error("connection to client lost").causedBy(cause));
  }

  private interface SocketWork {
    void run() throws IOException;
  }

  /** For work that fails only if the connection is gone, which any read or write then finds. */
  private static void tryTo(SocketWork work) {
    try {
      work.run();
    } catch (IOException gone) {
      LOG.trace("A socket has been closed", gone);
    }
  }
}
