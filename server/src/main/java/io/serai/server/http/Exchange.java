package io.serai.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.serai.core.error.SqlState;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** One request and its answer, which ends the connection. One thread at a time works on it. */
final class Exchange {
  /** How long a client may take to send its request, or to take a part of the answer. */
  static final int PATIENCE_SECONDS = 30;

  private static final int WATCH_MILLIS = 50;
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
          + " font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none';"
          + " frame-ancestors 'none'";

  private final Channel channel;
  private final InetSocketAddress localAddress;
  private final InetSocketAddress peerAddress;
  private final HttpMethod method;
  private final HttpHeaders headers;
  private final QueryStringDecoder target;
  private final byte[] body;
  private final HttpHeaders answerHeaders = commonHeaders();

  Exchange(Channel channel, FullHttpRequest request) {
    this.channel = channel;
    this.localAddress = (InetSocketAddress) channel.localAddress();
    this.peerAddress = (InetSocketAddress) channel.remoteAddress();
    this.method = request.method();
    this.headers = request.headers();
    this.target = new QueryStringDecoder(request.uri());
    this.body = ByteBufUtil.getBytes(request.content());
  }

  /** Answers a request that could not be read. */
  static ChannelFuture refuse(Channel channel, Refusal refusal) {
    byte[] content = bytes(refusal.body());
    return channel.writeAndFlush(
        response(refusal.status(), commonHeaders(), HttpHeaderValues.APPLICATION_JSON, content));
  }

  HttpMethod method() {
    return method;
  }

  /** The path as it was sent, with no escape undone. */
  String path() {
    return target.rawPath();
  }

  /** A header's value, or an empty text. */
  String header(CharSequence name) {
    return headers.get(name, "");
  }

  Optional<String> parameter(String name) {
    try {
      return target.parameters().getOrDefault(name, List.of()).stream().findFirst();
    } catch (IllegalArgumentException badEscape) {
      throw SqlState.PROTOCOL_VIOLATION.error("the URL has a broken % escape").causedBy(badEscape);
    }
  }

  /** The body as a JSON object that has no fields but those named. */
  Fields fields(String... known) {
    return Fields.read(body, List.of(known));
  }

  InetSocketAddress localAddress() {
    return localAddress;
  }

  InetSocketAddress peerAddress() {
    return peerAddress;
  }

  boolean isClientGone() {
    return !channel.isActive();
  }

  /** Runs a check that never waits several times a second, until the result is cancelled. */
  Future<?> watch(Runnable check) {
    return channel
        .eventLoop()
        .scheduleWithFixedDelay(check, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
  }

  void setHeader(CharSequence name, CharSequence value) {
    answerHeaders.set(name, value);
  }

  void send(HttpResponseStatus status, JsonNode json) {
    send(status, HttpHeaderValues.APPLICATION_JSON, bytes(json));
  }

  void send(HttpResponseStatus status, CharSequence type, byte[] content) {
    write(response(status, answerHeaders, type, content));
  }

  void beginStream(CharSequence type) {
    setHeader(HttpHeaderNames.CONTENT_TYPE, type);
    setHeader(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED);
    write(new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, answerHeaders));
  }

  void stream(String text) {
    write(new DefaultHttpContent(Unpooled.wrappedBuffer(text.getBytes(UTF_8))));
  }

  void endStream() {
    write(LastHttpContent.EMPTY_LAST_CONTENT);
  }

  /** Waits until the socket has taken it, so that nothing piles up for a slow client. */
  private void write(Object part) {
    ChannelFuture written = channel.writeAndFlush(part);
    if (!written.awaitUninterruptibly(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      channel.close().awaitUninterruptibly(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
  }

  private static byte[] bytes(JsonNode json) {
    return (json + "\n").getBytes(UTF_8);
  }

  private static FullHttpResponse response(
      HttpResponseStatus status, HttpHeaders headers, CharSequence type, byte[] content) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(content));
    response
        .headers()
        .set(headers)
        .set(HttpHeaderNames.CONTENT_TYPE, type)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, content.length);
    return response;
  }

  private static HttpHeaders commonHeaders() {
    return new DefaultHttpHeaders()
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
        .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
        .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY)
        .set("x-content-type-options", "nosniff")
        .set("referrer-policy", "same-origin")
        .set("cross-origin-resource-policy", "same-origin");
  }
}
