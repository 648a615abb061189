package io.serai.server.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.concurrent.Future;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One client's socket, as calls that block.
 *
 * <p>The session's own thread turns the channel's event loop, and only while it waits. So no
 * message passes between threads, nothing is read ahead of the session, and a client that does not
 * read holds up its own statement instead of filling a queue.
 */
final class Wire implements AutoCloseable {
  private static final Duration LINGER = Duration.ofSeconds(2);
  private static final long UNTIL_AN_EVENT = 0;
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(50);

  /** The buffers that may be read from a client only to learn whether it has left. */
  private static final int MAX_READ_AHEAD = 16;

  private final SocketChannel channel;
  private final ManualIoEventLoop loop;
  private final Queue<ByteBuf> received = new ArrayDeque<>();
  private final AtomicReference<@Nullable SeraiException> ending = new AtomicReference<>();
  private boolean withinMessage;

  /** Takes over a channel that has just been accepted, for the current thread. */
  Wire(SocketChannel channel) {
    this.channel = channel;
    this.loop = new ManualIoEventLoop(Thread.currentThread(), NioIoHandler.newFactory());
    channel.config().setKeepAlive(true);
    channel.pipeline().addLast(new Receiver());
    ((EventLoop) loop).register(channel).addListener(this::endIfFailed);
  }

  SocketAddress peer() {
    return channel.remoteAddress();
  }

  /** Reads the message that opens a connection, which has no type. */
  Message readStartup() {
    return readBody('\0', Limits.LOGIN_MESSAGE_BYTES);
  }

  Message read(int maxBytes) {
    return readBody((char) readByte(), maxBytes);
  }

  /** Returns once a message has begun to arrive, and runs a check now and then until it does. */
  void awaitMessage(Runnable check) {
    while (received.isEmpty()) {
      check.run();
      awaitEvent(CHECK_INTERVAL.toNanos());
    }
  }

  /** Throws if the connection has ended, without waiting. */
  void poll() {
    if (received.size() < MAX_READ_AHEAD) {
      loop.runNow();
    }
    requireOpen();
  }

  /** Returns once the operating system has taken all the bytes. */
  void write(byte[] bytes, int length) {
    ChannelFuture written =
        channel.writeAndFlush(channel.alloc().ioBuffer(length).writeBytes(bytes, 0, length));
    if (!written.isDone()) {
      channel.config().setAutoRead(false);
      while (!written.isDone()) {
        awaitEvent(UNTIL_AN_EVENT);
      }
      channel.config().setAutoRead(true);
    }
    if (!written.isSuccess()) {
      throw end(lost());
    }
  }

  /** Ends the connection after a time, unless the action that this returns is run first. */
  Runnable endAfter(Duration time, SeraiException reason) {
    var timer = loop.schedule(() -> end(reason), time.toNanos(), TimeUnit.NANOSECONDS);
    return () -> timer.cancel(false);
  }

  /**
   * Makes every wait fail from now on. Any thread may call this. Returns the first reason given.
   */
  SeraiException end(SeraiException reason) {
    SeraiException earlier = ending.compareAndExchange(null, reason);
    loop.wakeup();
    return earlier == null ? reason : earlier;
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
    long deadline = System.nanoTime() + LINGER.toNanos();
    if (withinMessage || !received.isEmpty()) {
      channel.shutdownOutput().addListener(this::endIfFailed);
      channel.config().setAutoRead(true);
      while (channel.isActive() && deadline - System.nanoTime() > 0) {
        discardReceived();
        loop.run(LINGER.toNanos() / 10);
      }
    }
    Future<?> stopped = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    while (!stopped.isDone()) {
      loop.runNow();
    }
    discardReceived();
  }

  private Message readBody(char type, int maxBytes) {
    long length = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      length = length << 8 | readByte();
    }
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
    int filled = 0;
    while (filled < body.length) {
      ByteBuf buffer = awaitBytes();
      int count = Math.min(buffer.readableBytes(), body.length - filled);
      buffer.readBytes(body, filled, count);
      filled += count;
      releaseIfRead(buffer);
    }
    withinMessage = false;
    return new Message(type, body);
  }

  private int readByte() {
    ByteBuf buffer = awaitBytes();
    int value = buffer.readUnsignedByte();
    releaseIfRead(buffer);
    return value;
  }

  private ByteBuf awaitBytes() {
    while (received.isEmpty()) {
      awaitEvent(UNTIL_AN_EVENT);
    }
    return received.element();
  }

  private void awaitEvent(long nanos) {
    requireOpen();
    loop.run(nanos);
  }

  private void requireOpen() {
    if (!channel.isOpen()) {
      throw end(lost());
    }
    check();
  }

  private void releaseIfRead(ByteBuf buffer) {
    if (!buffer.isReadable()) {
      received.remove().release();
    }
  }

  private void discardReceived() {
    received.forEach(ByteBuf::release);
    received.clear();
  }

  private void endIfFailed(Future<?> outcome) {
    if (!outcome.isSuccess()) {
      end(lost());
    }
  }

  private static SeraiException lost() {
    return SqlState.CONNECTION_FAILURE.error("connection to client lost");
  }

  private final class Receiver extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      received.add((ByteBuf) bytes);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      end(lost().causedBy(failure));
    }
  }
}
