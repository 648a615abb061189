package io.serai.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.server.status.Status;
import io.serai.warehouse.Measurement;
import io.serai.warehouse.Result;
import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code GET /api/status} answers: the rows of some SHOW statements, with their figures. */
final class StatusReport {
  private StatusReport() {}

  /** A source, a view or a sink, in the list that it is found in. */
  private record Subject(String list, @Nullable Object schema, @Nullable Object name) {}

  static ObjectNode of(Session session, List<Measurement> measurements) {
    ObjectNode report = Json.object();
    Map<Subject, ObjectNode> shown = new HashMap<>();
    ArrayNode notices = report.putArray("notices");
    for (Status part : Status.values()) {
      ArrayNode list = report.putArray(part.title());
      Result result = session.execute(part.statement());
      result.notices().forEach(notice -> notices.add(notice.message()));
      for (Row row : result) {
        Map<String, @Nullable Object> values = row.toMap();
        ObjectNode fields = list.addObject();
        values.forEach((name, value) -> fields.set(name, toJson(value)));
        shown.put(new Subject(part.title(), values.get("schema"), values.get("name")), fields);
      }
    }
    ArrayNode routes = report.putArray("camel_routes");
    ObjectNode timeline = report.putObject("timeline");
    for (Measurement measured : measurements) {
      Map<String, String> names = measured.names();
      String list = measured.type().toLowerCase(Locale.ROOT) + "s";
      ObjectNode fields =
          switch (measured.type()) {
            case "Timeline" -> timeline;
            case "Route" -> routes.addObject();
            default -> shown.get(new Subject(list, names.get("schema"), names.get("name")));
          };
      if (fields != null) {
        names.forEach(fields::put);
        measured
            .values()
            .forEach((figure, value) -> fields.putIfAbsent(figure.key(), toJson(value)));
      }
    }
    return report.set("rejected_rows", timeline.get("rejected_rows"));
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
