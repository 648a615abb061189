package io.serai.server.http;

import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.serai.core.error.SeraiException;
import io.serai.server.login.Passwords;
import io.serai.server.status.Status;
import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.util.Base64;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What each HTTP path answers. Everything under {@code /api} needs a login. */
final class HttpApi {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final String BASIC = "Basic ";

  private final Warehouse warehouse;
  private final BooleanSupplier ready;

  HttpApi(Warehouse warehouse, BooleanSupplier ready) {
    this.warehouse = warehouse;
    this.ready = ready;
  }

  FullHttpResponse answer(HttpRequest request) {
    try {
      return route(request, new QueryStringDecoder(request.uri()).rawPath());
    } catch (RuntimeException failure) {
      return error(INTERNAL_SERVER_ERROR, SeraiException.from(failure).problem().message());
    }
  }

  static FullHttpResponse error(HttpResponseStatus status, String message) {
    return json(status, JSON.objectNode().put("error", message));
  }

  private FullHttpResponse route(HttpRequest request, String path) {
    if (path.equals("/health")) {
      return get(request, this::health);
    }
    if (path.equals("/api") || path.startsWith("/api/")) {
      Optional<String> user = logIn(request.headers().get(HttpHeaderNames.AUTHORIZATION, ""));
      if (user.isEmpty()) {
        FullHttpResponse refusal = error(UNAUTHORIZED, "a user name and its password are needed");
        refusal.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, BASIC + "realm=\"Serai\"");
        return refusal;
      }
      if (path.equals("/api/status")) {
        return get(request, () -> status(user.get()));
      }
    }
    return error(NOT_FOUND, "no such path");
  }

  private static FullHttpResponse get(HttpRequest request, Supplier<FullHttpResponse> resource) {
    if (request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD)) {
      return resource.get();
    }
    FullHttpResponse refusal = error(METHOD_NOT_ALLOWED, "this path can only be read");
    refusal.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
    return refusal;
  }

  private FullHttpResponse health() {
    boolean up = ready.getAsBoolean();
    return json(up ? OK : SERVICE_UNAVAILABLE, JSON.objectNode().put("status", up ? "up" : "down"));
  }

  private FullHttpResponse status(String user) {
    ObjectNode report = JSON.objectNode();
    try (Session session = warehouse.session(user)) {
      for (Status part : Status.values()) {
        ArrayNode rows = report.putArray(part.title());
        for (Row row : session.execute(part.statement())) {
          ObjectNode fields = rows.addObject();
          row.toMap().forEach((name, value) -> fields.set(name, toJson(value)));
        }
      }
    }
    return json(OK, report);
  }

  private Optional<String> logIn(String authorization) {
    if (!authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return Optional.empty();
    }
    String[] login;
    try {
      byte[] decoded = Base64.getDecoder().decode(authorization.substring(BASIC.length()).strip());
      login = new String(decoded, UTF_8).split(":", 2);
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
    return Optional.of(login[0])
        .filter(user -> login.length == 2 && new Passwords(warehouse).matches(user, login[1]));
  }

  private static JsonNode toJson(@Nullable Object value) {
    if (value == null) {
      return JSON.nullNode();
    }
    return value instanceof Number || value instanceof Boolean
        ? JSON.pojoNode(value)
        : JSON.textNode(value.toString());
  }

  private static FullHttpResponse json(HttpResponseStatus status, JsonNode body) {
    byte[] bytes = (body + "\n").getBytes(UTF_8);
    FullHttpResponse response =
        new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(bytes));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
        .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, bytes.length);
    return response;
  }
}
