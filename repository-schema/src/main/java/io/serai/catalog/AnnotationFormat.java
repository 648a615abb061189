package io.serai.catalog;

import static io.serai.catalog.Json.list;
import static io.serai.catalog.Json.optionalText;
import static io.serai.catalog.Json.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;

/** The part of {@link CatalogFormat} that stores comments, subject areas and domain maps. */
final class AnnotationFormat {
  private AnnotationFormat() {}

  static void write(Annotations annotations, ObjectNode root) {
    annotations
        .comments()
        .forEach((on, text) -> write(on, root.withArray("comments").addObject()).put("text", text));
    for (Map.Entry<String, SubjectArea> named : annotations.areas().entrySet()) {
      SubjectArea area = named.getValue();
      ObjectNode node = root.withArray("subject_areas").addObject().put("name", named.getKey());
      Json.putIfPresent(node, "description", area.description());
      area.tables().forEach(node.putArray("tables")::add);
    }
    for (Map.Entry<String, DomainMap> named : annotations.maps().entrySet()) {
      DomainMap map = named.getValue();
      ObjectNode node = root.withArray("domain_maps").addObject().put("name", named.getKey());
      Json.putIfPresent(node, "description", map.description());
      write(map.from(), node.putObject("from"));
      write(map.to(), node.putObject("to"));
      ArrayNode pairs = node.putArray("pairs");
      for (DomainMap.Pair pair : map.pairs()) {
        ObjectNode entry = pairs.addObject().put("from", pair.from());
        Json.putIfPresent(entry, "to", pair.to());
        Json.putIfPresent(entry, "resolution", pair.resolution());
      }
    }
  }

  static Annotations read(JsonNode root) {
    Map<Referent, String> comments = new LinkedHashMap<>();
    root.path("comments").forEach(node -> comments.put(referent(node), text(node, "text")));
    Map<String, SubjectArea> areas = new LinkedHashMap<>();
    root.path("subject_areas").forEach(node -> areas.put(text(node, "name"), area(node)));
    Map<String, DomainMap> maps = new LinkedHashMap<>();
    root.path("domain_maps").forEach(node -> maps.put(text(node, "name"), map(node)));
    return new Annotations(comments, areas, maps);
  }

  private static ObjectNode write(Referent referent, ObjectNode node) {
    return node.put("kind", Json.spelling(referent.kind()))
        .put("id", referent.id())
        .put("number", referent.number())
        .put("schema", referent.schema())
        .put("name", referent.name());
  }

  private static Referent referent(JsonNode node) {
    return new Referent(
        Json.constant(node, "kind", Referent.Kind.values(), Json::spelling),
        Json.number(node, "id"),
        (int) Json.number(node, "number"),
        text(node, "schema"),
        text(node, "name"));
  }

  private static SubjectArea area(JsonNode node) {
    return new SubjectArea(
        optionalText(node, "description"), list(node, "tables", JsonNode::longValue));
  }

  private static DomainMap map(JsonNode node) {
    return new DomainMap(
        optionalText(node, "description"),
        referent(node.path("from")),
        referent(node.path("to")),
        list(
            node,
            "pairs",
            pair ->
                new DomainMap.Pair(
                    text(pair, "from"),
                    optionalText(pair, "to"),
                    optionalText(pair, "resolution"))));
  }
}
