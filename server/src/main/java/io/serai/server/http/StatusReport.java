package io.serai.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.server.status.Status;
import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import org.jspecify.annotations.Nullable;

/** What {@code GET /api/status} answers. */
final class StatusReport {
  private StatusReport() {}

  static ObjectNode of(Session session) {
    ObjectNode report = Json.object();
    for (Status part : Status.values()) {
      ArrayNode rows = report.putArray(part.title());
      for (Row row : session.execute(part.statement())) {
        ObjectNode fields = rows.addObject();
        row.toMap().forEach((name, value) -> fields.set(name, toJson(value)));
      }
    }
    return report;
  }

  private static JsonNode toJson(@Nullable Object value) {
    if (value == null) {
      return JsonNodeFactory.instance.nullNode();
    }
    return value instanceof Number || value instanceof Boolean
        ? JsonNodeFactory.instance.pojoNode(value)
        : JsonNodeFactory.instance.textNode(value.toString());
  }
}
