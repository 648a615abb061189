package io.serai.server.relay;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.serai.server.port.Door;
import io.serai.server.port.EventLoops;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Semaphore;

/** Passes the bytes of each connection to and from another port, as fast as both ends take them. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails closes its channel, and so both.
public final class Relay implements Door.Host, AutoCloseable {
  private static final int CONNECT_MILLIS = 2_000;

  private final InetAddress from;
  private final InetSocketAddress to;
  private final Semaphore connections;
  private final EventLoopGroup thread = EventLoops.one("relay");

  /** Past the most connections, one more is closed. */
  public Relay(InetAddress from, InetSocketAddress to, int most) {
    this.from = from;
    this.to = to;
    this.connections = new Semaphore(most);
  }

  /** Waits for the other port to accept. If it does not, this throws and leaves the client be. */
  @Override
  public void admit(SocketChannel connection) throws IOException {
    SocketChannel onward = connect();
    if (!connections.tryAcquire()) {
      onward.close();
      connection.close();
      return;
    }
    NioSocketChannel client = new NioSocketChannel(connection);
    NioSocketChannel server = new NioSocketChannel(onward);
    client.closeFuture().addListener(closed -> connections.release());
    // A client may have said all that it has to, and still wait for the answers.
    client.config().setAllowHalfClosure(true);
    prepare(client, server);
    prepare(server, client);
    thread.register(server);
    thread.register(client);
  }

  /** Ends every connection. */
  @Override
  public void close() {
    EventLoops.close(thread);
  }

  private SocketChannel connect() throws IOException {
    SocketChannel onward = SocketChannel.open();
    try {
      onward.bind(new InetSocketAddress(from, 0)).socket().connect(to, CONNECT_MILLIS);
      return onward;
    } catch (IOException failure) {
      onward.close();
      throw failure;
    }
  }

  private static void prepare(NioSocketChannel channel, NioSocketChannel other) {
    channel.config().setKeepAlive(true).setTcpNoDelay(true).setAutoRead(false);
    channel.pipeline().addLast(new Pump(other));
  }

  /** Reads one channel while the other has room. One thread runs both. */
  private static final class Pump extends ChannelInboundHandlerAdapter {
    private final NioSocketChannel other;

    Pump(NioSocketChannel other) {
      this.other = other;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
      if (other.isRegistered()) {
        context.channel().config().setAutoRead(true);
        other.config().setAutoRead(true);
      }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      other.writeAndFlush(bytes, other.voidPromise());
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
      other.config().setAutoRead(context.channel().isWritable());
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      if (event instanceof ChannelInputShutdownEvent) {
        other.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> other.shutdownOutput());
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      if (other.isRegistered()) {
        other.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      context.close();
    }
  }
}
