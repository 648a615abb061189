package io.serai.catalog;

import static io.serai.catalog.Json.flag;
import static io.serai.catalog.Json.list;
import static io.serai.catalog.Json.number;
import static io.serai.catalog.Json.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.core.table.IndexKey;

/** The part of {@link CatalogFormat} that stores one index. */
final class IndexFormat {
  private IndexFormat() {}

  static void write(Index index, ObjectNode node) {
    node.put("id", index.id()).put("name", index.name()).put("relation", index.relation());
    ArrayNode keys = node.putArray("keys");
    for (IndexKey key : index.keys()) {
      keys.addObject()
          .put("column", key.columnId())
          .put("descending", key.descending())
          .put("nulls_first", key.nullsFirst());
    }
  }

  static Index read(JsonNode node) {
    return new Index(
        number(node, "id"),
        text(node, "name"),
        number(node, "relation"),
        list(node, "keys", IndexFormat::key));
  }

  private static IndexKey key(JsonNode node) {
    return new IndexKey(
        (int) number(node, "column"), flag(node, "descending"), flag(node, "nulls_first"));
  }
}
