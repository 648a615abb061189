package io.serai.server.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.TableDescription;
import io.serai.warehouse.Warehouse;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code GET /api/subscribe}: a SUBSCRIBE, as server-sent events. */
final class ChangeStream implements ResultSink {
  private static final int EVENT_CHARACTERS = 64 << 10;
  private static final int TIMESTAMP = 0;
  private static final int WEIGHT = 1;
  private static final int VALUES = 2;
  private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");

  private final Exchange exchange;
  private final Runnable confirmLogin;
  private final String after;
  private final boolean snapshot;
  private final StringBuilder pending = new StringBuilder();
  private final List<Problem> earlyNotices = new ArrayList<>();
  private long pendingTimestamp;
  private ZoneId zone = ZoneOffset.UTC;

  /** Null until the answer has begun. */
  private @Nullable JsonRows printer;

  ChangeStream(Exchange exchange, Runnable confirmLogin) {
    this.exchange = exchange;
    this.confirmLogin = confirmLogin;
    String lastEvent = exchange.header("last-event-id");
    this.after = lastEvent.isEmpty() ? exchange.parameter("after").orElse("") : lastEvent;
    if (!after.isEmpty() && !DIGITS.matcher(after).matches()) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "\"after\" must be a progress event's timestamp");
    }
    String wanted = exchange.parameter("snapshot").orElse("true");
    if (!wanted.equals("true") && !wanted.equals("false")) {
      throw SqlState.INVALID_PARAMETER_VALUE.error("\"snapshot\" must be true or false");
    }
    this.snapshot = after.isEmpty() && wanted.equals("true");
  }

  /** Returns when the stream has ended, and throws only if it never began. */
  void follow(Warehouse warehouse, Sessions sessions, String user) {
    TableDescription view =
        warehouse.describe(
            exchange
                .parameter("view")
                .orElseThrow(
                    () ->
                        SqlState.INVALID_PARAMETER_VALUE
                            .error("no view is named")
                            .hint("Ask for /api/subscribe?view=NAME.")));
    String sql =
        "SUBSCRIBE %s %s WITH (progress, snapshot = %s)"
            .formatted(
                Quoting.name(view.schema(), view.name()),
                after.isEmpty() ? "" : "AFTER " + after,
                snapshot);
    try {
      sessions.run(
          exchange,
          user,
          Duration.ZERO,
          session -> {
            zone = session.timeZone();
            session.executeAll(session.parse(sql), this);
            return this;
          });
    } catch (SeraiException failure) {
      if (printer == null) {
        throw failure;
      }
      send("failure", Json.problem(failure.problem()).toString());
    }
    exchange.endStream();
  }

  @Override
  public void columns(List<ResultColumn> columns) {
    printer = new JsonRows(columns, zone);
    exchange.setHeader("x-accel-buffering", "no");
    exchange.beginStream("text/event-stream");
    ObjectNode start = Json.object().put("snapshot", snapshot);
    start.set("columns", Json.columns(columns.subList(VALUES, columns.size())));
    send("columns", start.toString());
    earlyNotices.forEach(this::notice);
  }

  @Override
  public void rows(Batch rows) {
    confirmLogin.run();
    for (int row = 0; row < rows.size(); row++) {
      long timestamp = rows.column(TIMESTAMP).word(row);
      long weight = rows.column(WEIGHT).word(row);
      if (weight == 0) {
        progress(timestamp);
      } else {
        add(timestamp, weight, Objects.requireNonNull(printer).print(rows, row, VALUES));
      }
    }
    flush();
  }

  @Override
  public void notice(Problem notice) {
    if (printer == null) {
      earlyNotices.add(notice);
    } else {
      send("notice", Json.problem(notice).toString());
    }
  }

  private void add(long timestamp, long weight, String values) {
    if (timestamp != pendingTimestamp || pending.length() > EVENT_CHARACTERS) {
      flush();
    }
    pendingTimestamp = timestamp;
    pending.append(pending.isEmpty() ? "" : ",");
    pending.append("{\"weight\":").append(weight).append(",\"values\":").append(values).append('}');
  }

  private void flush() {
    if (!pending.isEmpty()) {
      send("changes", "{\"timestamp\":\"" + pendingTimestamp + "\",\"rows\":[" + pending + "]}");
      pending.setLength(0);
    }
  }

  /** Only these events have an id, so a browser resumes after a complete timestamp. */
  private void progress(long timestamp) {
    flush();
    send("progress", "{\"timestamp\":\"" + timestamp + "\"}\nid: " + timestamp);
  }

  private void send(String event, String data) {
    exchange.stream("event: " + event + "\ndata: " + data + "\n\n");
  }
}
