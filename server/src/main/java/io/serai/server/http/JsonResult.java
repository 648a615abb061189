package io.serai.server.http;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.CopyOutput;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.Session;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;

/** Gathers the first rows of a text's last statement, and the notices of all. */
final class JsonResult implements ResultSink {
  private static final int MAX_CHARACTERS = 16 << 20;
  private static final int MAX_NOTICES = 1000;

  private final Session session;
  private final int maxRows;
  private final long startedAt = System.nanoTime();
  private final ArrayNode notices = Json.MAPPER.createArrayNode();
  private Part current;
  private Part last;
  private CommandTag tag = CommandTag.of("");

  /** What one statement has returned. */
  private final class Part {
    final List<ResultColumn> columns;
    final JsonRows printer;
    final ArrayNode rows = Json.MAPPER.createArrayNode();
    long characters;
    boolean truncated;

    Part(List<ResultColumn> columns) {
      this.columns = columns;
      this.printer = new JsonRows(columns, session.timeZone());
    }

    void add(String row) {
      characters += row.length();
      truncated = rows.size() == maxRows || characters > MAX_CHARACTERS;
      if (!truncated) {
        rows.addRawValue(new RawValue(row));
      }
    }
  }

  JsonResult(Session session, int maxRows) {
    this.session = session;
    this.maxRows = maxRows;
    this.current = new Part(List.of());
    this.last = current;
  }

  @Override
  public void columns(List<ResultColumn> columns) {
    current = new Part(columns);
  }

  @Override
  public void rows(Batch batch) {
    for (int row = 0; row < batch.size() && !current.truncated; row++) {
      String text = current.printer.print(batch, row, 0);
      for (long copies = batch.weight(row); copies > 0 && !current.truncated; copies--) {
        current.add(text);
      }
    }
  }

  @Override
  public boolean isSatisfied() {
    return current.truncated;
  }

  @Override
  public void notice(Problem notice) {
    if (notices.size() < MAX_NOTICES) {
      notices.add(Json.problem(notice));
    }
  }

  @Override
  public void completed(CommandTag completed) {
    tag = completed;
    last = current;
    current = new Part(List.of());
  }

  @Override
  public InputStream copyIn(boolean binary, int columns, Runnable check) {
    throw noCopy();
  }

  @Override
  public CopyOutput copyOut(boolean binary, int columns) {
    throw noCopy();
  }

  ObjectNode toJson() {
    boolean endedEarly = last.truncated && tag.command().equals("SELECT");
    ObjectNode json = Json.object().put("command", tag.command());
    json.put("count", endedEarly ? null : tag.rows());
    json.set("columns", Json.columns(last.columns));
    json.set("rows", last.rows);
    json.put("truncated", last.truncated);
    json.set("notices", notices);
    return json.put("elapsed_ms", Duration.ofNanos(System.nanoTime() - startedAt).toMillis());
  }

  private static SeraiException noCopy() {
    return SeraiException.unsupported("COPY over HTTP").hint("Use serai sql, serai load or psql.");
  }
}
