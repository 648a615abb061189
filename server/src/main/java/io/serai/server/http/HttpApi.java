package io.serai.server.http;

import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.HEAD;
import static io.netty.handler.codec.http.HttpMethod.POST;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What each HTTP path answers. Everything but {@code /health} and files needs a login. */
final class HttpApi {
  private static final Logger LOG = LoggerFactory.getLogger(HttpApi.class);
  private static final String HEALTH = "/health";
  private static final int MAX_STATEMENTS = 32;
  private static final int MAX_STREAMS = 64;
  private static final int MAX_REPORTS = 32;
  private static final Duration REPORT_LIMIT = Duration.ofSeconds(30);

  private final Warehouse warehouse;
  private final SiteGuard guard;
  private final BooleanSupplier ready;
  private final Logins logins;
  private final SqlEndpoint sql;
  private final Sessions streams;
  private final Sessions reports;

  HttpApi(Warehouse warehouse, SiteGuard guard, BooleanSupplier ready) {
    this.warehouse = warehouse;
    this.guard = guard;
    this.ready = ready;
    this.logins = new Logins(warehouse);
    this.sql = new SqlEndpoint(new Sessions(warehouse, "statements", MAX_STATEMENTS));
    this.streams = new Sessions(warehouse, "subscriptions", MAX_STREAMS);
    this.reports = new Sessions(warehouse, "reports", MAX_REPORTS);
  }

  void answer(Exchange exchange) {
    try {
      route(exchange);
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
      Refusal refusal = Refusal.of(failure);
      if (refusal.problem().state() == SqlState.INTERNAL_ERROR) {
        LOG.error("A request for {} failed", exchange.path(), failure);
      }
      exchange.send(refusal.status(), refusal.body());
    }
  }

  static void answerUnavailable(Exchange exchange, SeraiException reason) {
    exchange.send(
        SERVICE_UNAVAILABLE,
        exchange.path().equals(HEALTH)
            ? Json.object().put("status", "down")
            : Refusal.of(reason).body());
  }

  private void route(Exchange exchange) {
    String path = exchange.path();
    if (path.equals(HEALTH)) {
      allow(exchange, GET, HEAD);
      health(exchange);
      return;
    }
    guard.checkHost(exchange);
    if (path.equals("/api") || path.startsWith("/api/") || path.equals("/metrics")) {
      guard.checkOrigin(exchange);
      if (path.equals("/api/login") && exchange.method().equals(POST)) {
        logins.logIn(exchange);
      } else {
        route(exchange, logins.require(exchange));
      }
    } else {
      allow(exchange, GET, HEAD);
      StaticFiles.answer(exchange);
    }
  }

  private void route(Exchange exchange, Logins.Login login) {
    switch (exchange.path()) {
      case "/api/login" -> {
        allow(exchange, GET, HEAD, POST);
        logins.describe(exchange, login);
      }
      case "/api/logout" -> {
        allow(exchange, POST);
        logins.logOut(exchange);
      }
      case "/api/status" -> {
        allow(exchange, GET, HEAD);
        exchange.send(OK, reports.run(exchange, login.user(), REPORT_LIMIT, this::status));
      }
      case "/api/openlineage" -> {
        allow(exchange, GET, HEAD);
        exchange.send(OK, reports.run(exchange, login.user(), REPORT_LIMIT, HttpApi::lineage));
      }
      case "/metrics" -> {
        allow(exchange, GET, HEAD);
        exchange.send(OK, Metrics.CONTENT_TYPE, Metrics.print(warehouse.measure()));
      }
      case "/api/sql" -> {
        allow(exchange, POST);
        sql.answer(exchange, login.user());
      }
      case "/api/subscribe" -> {
        allow(exchange, GET);
        new ChangeStream(exchange, () -> logins.confirm(login))
            .follow(warehouse, streams, login.user());
      }
      default -> throw Refusal.notFound();
    }
  }

  private static void allow(Exchange exchange, HttpMethod... methods) {
    if (!List.of(methods).contains(exchange.method())) {
      String allowed = Stream.of(methods).map(HttpMethod::name).collect(Collectors.joining(", "));
      exchange.setHeader(HttpHeaderNames.ALLOW, allowed);
      throw new Refusal(
          METHOD_NOT_ALLOWED, SqlState.PROTOCOL_VIOLATION.error("this path takes only " + allowed));
    }
  }

  private void health(Exchange exchange) {
    String status = !warehouse.isRunning() ? "stopped" : ready.getAsBoolean() ? "up" : "down";
    exchange.send(
        status.equals("up") ? OK : SERVICE_UNAVAILABLE, Json.object().put("status", status));
  }

  private static ArrayNode lineage(Session session) {
    ArrayNode events = Json.MAPPER.createArrayNode();
    for (Row row : session.execute("SHOW OPENLINEAGE")) {
      events.addRawValue(new RawValue(String.valueOf(row.get(0))));
    }
    return events;
  }

  private ObjectNode status(Session session) {
    session.leaveOutOfStatistics();
    return StatusReport.of(session, warehouse.measure());
  }
}
