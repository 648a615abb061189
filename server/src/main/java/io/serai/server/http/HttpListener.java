package io.serai.server.http;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.serai.core.thread.Threads;
import io.serai.server.port.Port;
import io.serai.warehouse.Warehouse;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Serves {@link HttpApi}: one request for each connection, which has a limited time to live. */
public final class HttpListener implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 256;
  private static final int CONNECTION_SECONDS = 30;

  private final HttpApi api;
  private final Semaphore connections = new Semaphore(MAX_CONNECTIONS);
  private final ExecutorService workers = Executors.newCachedThreadPool(Threads.named("request"));
  private final Port port;

  public HttpListener(Warehouse warehouse, InetSocketAddress address, BooleanSupplier ready) {
    this.api = new HttpApi(warehouse, ready);
    this.port = Port.serving("http", address, new Connections());
  }

  public InetSocketAddress address() {
    return port.address();
  }

  @Override
  public void close() {
    port.close();
    workers.shutdown();
  }

  private final class Connections extends ChannelInitializer<SocketChannel> {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done if closing fails.
    protected void initChannel(SocketChannel channel) {
      if (!connections.tryAcquire()) {
        channel.close();
        return;
      }
      var timer =
          channel.eventLoop().schedule(() -> channel.close(), CONNECTION_SECONDS, TimeUnit.SECONDS);
      channel.closeFuture().addListener(closed -> timer.cancel(false));
      channel.closeFuture().addListener(closed -> connections.release());
      channel.pipeline().addLast(new HttpServerCodec(), new FirstRequest());
    }
  }

  private final class FirstRequest extends SimpleChannelInboundHandler<HttpRequest> {
    private boolean answered;

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpRequest request) {
      if (answered) {
        return;
      }
      answered = true;
      if (request.decoderResult().isFailure()) {
        send(context, HttpApi.error(HttpResponseStatus.BAD_REQUEST, "malformed request"));
      } else {
        workers.execute(() -> send(context, api.answer(request)));
      }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done if closing fails.
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      context.close();
    }

    private void send(ChannelHandlerContext context, FullHttpResponse response) {
      HttpUtil.setKeepAlive(response, false);
      context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }
  }
}
