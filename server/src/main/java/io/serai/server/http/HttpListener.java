package io.serai.server.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.thread.Threads;
import io.serai.server.port.Door;
import io.serai.server.port.EventLoops;
import io.serai.warehouse.Warehouse;
import java.net.InetAddress;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Serves {@link HttpApi}: one request for each connection, on a thread of its own. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done if closing fails.
public final class HttpListener implements Door.Host, AutoCloseable {
  public static final int MAX_CONNECTIONS = 256;
  private static final int MAX_BODY_BYTES = 1 << 20;

  private final Consumer<Exchange> api;
  private final Semaphore connections = new Semaphore(MAX_CONNECTIONS);
  private final ExecutorService workers = Executors.newCachedThreadPool(Threads.named("request"));
  private final EventLoopGroup thread = EventLoops.one("http");

  /** The host names are those that it answers to besides its own address. */
  public HttpListener(
      Warehouse warehouse, InetAddress listen, List<String> hostNames, BooleanSupplier ready) {
    this(new HttpApi(warehouse, new SiteGuard(listen, hostNames), ready)::answer);
  }

  private HttpListener(Consumer<Exchange> api) {
    this.api = api;
  }

  /** One that has no warehouse, and answers every request with the reason. */
  public static HttpListener unavailable(SeraiException reason) {
    return new HttpListener(exchange -> HttpApi.answerUnavailable(exchange, reason));
  }

  @Override
  public void admit(SocketChannel connection) {
    Channel channel = new NioSocketChannel(connection);
    channel.pipeline().addLast(new Connections());
    thread.register(channel);
  }

  @Override
  public void close() {
    EventLoops.close(thread);
    workers.shutdown();
  }

  private final class Connections extends ChannelInitializer<Channel> {
    @Override
    protected void initChannel(Channel channel) {
      if (!connections.tryAcquire()) {
        channel.close();
        return;
      }
      Future<?> timer =
          channel
              .eventLoop()
              .schedule(() -> channel.close(), Exchange.PATIENCE_SECONDS, TimeUnit.SECONDS);
      channel.closeFuture().addListener(closed -> timer.cancel(false));
      channel.closeFuture().addListener(closed -> connections.release());
      channel
          .pipeline()
          .addLast(new HttpServerCodec(), new WholeRequest(), new FirstRequest(timer));
    }
  }

  private static final class WholeRequest extends HttpObjectAggregator {
    WholeRequest() {
      super(MAX_BODY_BYTES);
    }

    /** Leaves the closing to the client, which would miss the answer while it is still sending. */
    @Override
    protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage request) {
      Exchange.refuse(
          context.channel(),
          new Refusal(
              HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
              SqlState.PROGRAM_LIMIT_EXCEEDED
                  .error("the request's body is longer than " + MAX_BODY_BYTES + " bytes")
                  .hint("Use the SQL port for a long statement, and serai load for a file.")));
    }
  }

  private final class FirstRequest extends SimpleChannelInboundHandler<FullHttpRequest> {
    private final Future<?> timer;
    private boolean answered;

    FirstRequest(Future<?> timer) {
      this.timer = timer;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
      if (answered) {
        return;
      }
      answered = true;
      if (request.decoderResult().isFailure()) {
        Refusal malformed = Refusal.of(SqlState.PROTOCOL_VIOLATION.error("malformed request"));
        Exchange.refuse(context.channel(), malformed).addListener(ChannelFutureListener.CLOSE);
        return;
      }
      Exchange exchange = new Exchange(context.channel(), request);
      timer.cancel(false);
      workers.execute(
          () -> {
            try {
              api.accept(exchange);
            } finally {
              context.close();
            }
          });
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      context.close();
    }
  }
}
