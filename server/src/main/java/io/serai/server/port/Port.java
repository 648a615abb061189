package io.serai.server.port;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.util.concurrent.TimeUnit;

/** A listening socket, with one thread of its own. */
public final class Port implements AutoCloseable {
  private final EventLoopGroup thread;
  private final Channel channel;

  private Port(String name, InetSocketAddress address, ServerBootstrap bootstrap) {
    SocketProtocolFamily family = SocketProtocolFamily.of(Addresses.family(address));
    thread =
        new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("serai-" + name, true), NioIoHandler.newFactory());
    ChannelFuture bound =
        bootstrap
            .group(thread)
            .channelFactory(() -> new NioServerSocketChannel(SelectorProvider.provider(), family))
            .bind(address)
            .awaitUninterruptibly();
    channel = bound.channel();
    if (!bound.isSuccess()) {
      close();
      throw Addresses.cannotListen(name, address, bound.cause());
    }
  }

  /** Listens, and serves every connection on the port's own thread. */
  public static Port serving(String name, InetSocketAddress address, ChannelHandler connections) {
    return new Port(name, address, new ServerBootstrap().childHandler(connections));
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) channel.localAddress();
  }

  @Override
  public void close() {
    thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
