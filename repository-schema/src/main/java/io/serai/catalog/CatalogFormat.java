package io.serai.catalog;

import static io.serai.catalog.Json.list;
import static io.serai.catalog.Json.number;
import static io.serai.catalog.Json.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.time.DateTimeException;

/**
 * The catalog's stored form. Every later release must open it, so each field is spelled out here
 * and none follows from the name of a Java field.
 */
final class CatalogFormat {
  private static final int VERSION = 4;

  private CatalogFormat() {}

  static String write(Catalog catalog) {
    ObjectNode root = Json.MAPPER.createObjectNode();
    root.put("format", VERSION)
        .put("warehouse", catalog.warehouseId())
        .put("next_id", catalog.nextId());
    ArrayNode users = root.putArray("users");
    for (User user : catalog.users()) {
      users.addObject().put("name", user.name()).put("verifier", user.verifier());
    }
    ArrayNode sources = root.putArray("sources");
    catalog.sources().forEach(source -> write(source, sources.addObject()));
    ArrayNode schemas = root.putArray("schemas");
    catalog.schemas().forEach(schema -> write(schema, schemas.addObject()));
    ArrayNode indexes = root.putArray("indexes");
    catalog.indexes().forEach(index -> IndexFormat.write(index, indexes.addObject()));
    ChangeLogFormat.write(catalog.changeLog(), root);
    PathwayFormat.write(catalog.pathways(), root);
    catalog.enums().write(root);
    catalog.sinks().write(root);
    VaultFormat.write(catalog.vaults(), root);
    AnnotationFormat.write(catalog.annotations(), root);
    return root.toString();
  }

  static Catalog read(String json) {
    try {
      JsonNode root = Json.MAPPER.readTree(json);
      long version = number(root, "format");
      if (version > VERSION) {
        throw SqlState.FEATURE_NOT_SUPPORTED
            .error("the catalog has format " + version + ", and this release reads " + VERSION)
            .hint("Open the folder with the release of Serai that wrote it, or a later one.");
      }
      Catalog catalog =
          new Catalog(
                  text(root, "warehouse"),
                  number(root, "next_id"),
                  ChangeLogFormat.read(root),
                  PathwayFormat.read(root),
                  list(root, "users", user -> new User(text(user, "name"), text(user, "verifier"))),
                  list(root, "schemas", CatalogFormat::schema),
                  list(root, "sources", CatalogFormat::source),
                  Json.optionalList(root, "indexes", IndexFormat::read))
              .withEnums(EnumTypes.read(root))
              .withSinks(Sinks.read(root))
              .withAnnotations(AnnotationFormat.read(root));
      for (Vault vault : VaultFormat.read(root)) {
        catalog = catalog.withVault(vault);
      }
      return catalog;
    } catch (JsonProcessingException e) {
      // The parser's message quotes the text, which holds secrets.
      throw damaged("It is not valid JSON.");
    } catch (IllegalArgumentException | DateTimeException e) {
      throw damaged(String.valueOf(e.getMessage()));
    }
  }

  private static void write(Source source, ObjectNode node) {
    node.put("id", source.id())
        .put("name", source.name())
        .put("type", source.type())
        .put("identity", source.identity())
        .put("token", source.token())
        .put("phase", Json.spelling(source.phase()));
    source.options().forEach(node.putObject("options")::put);
  }

  private static Source source(JsonNode node) {
    return new Source(
        number(node, "id"),
        text(node, "name"),
        text(node, "type"),
        Json.texts(node, "options"),
        text(node, "identity"),
        text(node, "token"),
        Json.constant(node, "phase", Source.Phase.values(), Json::spelling));
  }

  private static void write(Namespace schema, ObjectNode node) {
    node.put("name", schema.name()).put("version", schema.version());
    ArrayNode relations = node.putArray("relations");
    schema.relations().forEach(relation -> Json.add(relations, relation, RelationFormat::write));
    schema.aliases().write(node);
  }

  private static Namespace schema(JsonNode node) {
    String name = text(node, "name");
    return new Namespace(
        name,
        number(node, "version"),
        list(node, "relations", relation -> RelationFormat.read(name, relation)),
        Aliases.read(node));
  }

  private static SeraiException damaged(String detail) {
    return SqlState.DATA_CORRUPTED.error("the stored catalog is damaged").detail(detail);
  }
}
