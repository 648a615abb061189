package io.serai.server.port;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.TimeUnit;

/** Threads for connections that do not block. */
public final class EventLoops {
  private EventLoops() {}

  public static EventLoopGroup one(String name) {
    return new MultiThreadIoEventLoopGroup(
        1, new DefaultThreadFactory("serai-" + name, true), NioIoHandler.newFactory());
  }

  /** Closes its connections too. */
  public static void close(EventLoopGroup thread) {
    thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
