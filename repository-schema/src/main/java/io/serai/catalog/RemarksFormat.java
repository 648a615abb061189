package io.serai.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.core.source.Remarks;
import java.util.HashMap;
import java.util.Map;

/** The part of {@link CatalogFormat} that stores what a source remarks of a table. */
final class RemarksFormat {
  private RemarksFormat() {}

  static void write(Remarks remarks, ObjectNode table) {
    if (remarks.equals(Remarks.NONE)) {
      return;
    }
    ObjectNode node = table.putObject("remarks");
    Json.putIfPresent(node, "comment", remarks.comment());
    ObjectNode columns = node.putObject("columns");
    remarks.columns().forEach((number, text) -> columns.put(number.toString(), text));
    for (Remarks.Rule rule : remarks.rules()) {
      ObjectNode entry = node.withArray("rules").addObject().put("name", rule.name());
      rule.columns().forEach(entry.putArray("columns")::add);
      Json.putIfPresent(entry, "check", rule.check());
    }
  }

  static Remarks read(JsonNode table) {
    JsonNode node = table.get("remarks");
    if (node == null) {
      return Remarks.NONE;
    }
    Map<Integer, String> columns = new HashMap<>();
    Json.texts(node, "columns")
        .forEach((number, text) -> columns.put(Integer.valueOf(number), text));
    return new Remarks(
        Json.optionalText(node, "comment"),
        columns,
        Json.optionalList(
            node,
            "rules",
            rule ->
                new Remarks.Rule(
                    Json.text(rule, "name"),
                    Json.list(rule, "columns", JsonNode::intValue),
                    Json.optionalText(rule, "check"))));
  }
}
