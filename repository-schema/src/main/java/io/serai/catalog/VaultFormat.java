package io.serai.catalog;

import static io.serai.catalog.Json.constant;
import static io.serai.catalog.Json.list;
import static io.serai.catalog.Json.number;
import static io.serai.catalog.Json.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.catalog.vault.Amendment;
import io.serai.catalog.vault.Hashing;
import io.serai.catalog.vault.Hub;
import io.serai.catalog.vault.Link;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import io.serai.catalog.vault.Vault;
import java.time.Instant;
import java.util.List;

/** The part of {@link CatalogFormat} that stores the models of Data Vaults. */
final class VaultFormat {
  private VaultFormat() {}

  static void write(Vaults vaults, ObjectNode root) {
    vaults.all().forEach(vault -> Json.add(root.withArray("vaults"), vault, VaultFormat::write));
  }

  static List<Vault> read(JsonNode root) {
    return Json.optionalList(root, "vaults", VaultFormat::vault);
  }

  private static void write(Vault vault, ObjectNode node) {
    node.put("id", vault.id())
        .put("name", vault.name())
        .put("convention", Json.spelling(vault.hashing().convention()))
        .put("algorithm", Json.spelling(vault.hashing().algorithm()))
        .put("version", vault.version())
        .put("collisions", vault.collisions());
    vault.from().forEach(node.putArray("from")::add);
    vault.options().forEach(node.putObject("options")::put);
    ArrayNode hubs = node.putArray("hubs");
    vault.hubs().forEach(hub -> hubs.addObject().put("table", hub.table()).put("name", hub.name()));
    ArrayNode links = node.putArray("links");
    for (Link link : vault.links()) {
      ObjectNode one = links.addObject().put("table", link.table()).put("name", link.name());
      link.hubs().forEach(one.putArray("hubs")::add);
    }
    ArrayNode mappings = node.putArray("mappings");
    vault.mappings().forEach(mapping -> write(mapping, mappings.addObject()));
    RelationFormat.putProblem(node, "failure", vault.failure());
    vault.closed().forEach(it -> write(it, node.withArray("closed").addObject()));
    vault.history().forEach(it -> write(it, node.withArray("history").addObject()));
  }

  private static Vault vault(JsonNode node) {
    return new Vault(
        number(node, "id"),
        text(node, "name"),
        list(node, "from", JsonNode::asText),
        Json.texts(node, "options"),
        new Hashing(
            constant(node, "convention", Hashing.Convention.values(), Json::spelling),
            constant(node, "algorithm", Hashing.Algorithm.values(), Json::spelling)),
        (int) number(node, "version"),
        number(node, "collisions"),
        list(node, "hubs", hub -> new Hub(number(hub, "table"), text(hub, "name"))),
        list(node, "links", VaultFormat::link),
        list(node, "mappings", VaultFormat::mapping),
        RelationFormat.problem(node, "failure"),
        Json.optionalList(node, "closed", VaultFormat::reference),
        Json.optionalList(node, "history", VaultFormat::amendment));
  }

  private static void write(Amendment amendment, ObjectNode node) {
    node.put("version", amendment.version())
        .put("time", amendment.time().toString())
        .put("change", amendment.change())
        .put("operator", Json.spelling(amendment.operator()))
        .put("table", amendment.table())
        .put("detail", amendment.detail());
    amendment.archived().forEach(node.putArray("archived")::add);
  }

  private static Amendment amendment(JsonNode node) {
    return new Amendment(
        (int) number(node, "version"),
        Instant.parse(text(node, "time")),
        number(node, "change"),
        constant(node, "operator", Amendment.Operator.values(), Json::spelling),
        text(node, "table"),
        text(node, "detail"),
        list(node, "archived", JsonNode::asText));
  }

  private static Link link(JsonNode node) {
    return new Link(
        number(node, "table"), text(node, "name"), list(node, "hubs", JsonNode::asLong));
  }

  private static void write(Mapping mapping, ObjectNode node) {
    node.put("source", mapping.source())
        .put("name", mapping.name())
        .put("target", mapping.target())
        .put("unique", mapping.unique())
        .put("tracking", mapping.tracking())
        .put("state", Json.spelling(mapping.state()));
    ArrayNode keys = node.putArray("keys");
    mapping.keys().forEach(key -> key.forEach(keys.addObject().putArray("columns")::add));
    mapping.subKey().forEach(node.putArray("sub_key")::add);
    ArrayNode satellites = node.putArray("satellites");
    mapping.satellites().forEach(satellite -> write(satellite, satellites.addObject()));
    ArrayNode references = node.putArray("references");
    mapping.references().forEach(reference -> write(reference, references.addObject()));
  }

  private static Mapping mapping(JsonNode node) {
    return new Mapping(
        number(node, "source"),
        text(node, "name"),
        number(node, "target"),
        list(node, "keys", key -> columnIds(key, "columns")),
        columnIds(node, "sub_key"),
        Json.flag(node, "unique"),
        number(node, "tracking"),
        list(node, "satellites", VaultFormat::satellite),
        list(node, "references", VaultFormat::reference),
        constant(node, "state", Mapping.State.values(), Json::spelling));
  }

  private static void write(Satellite satellite, ObjectNode node) {
    ArrayNode fields = node.put("table", satellite.table()).putArray("fields");
    for (Satellite.Field field : satellite.fields()) {
      fields.addObject().put("source", field.source()).put("column", field.column());
    }
  }

  private static Satellite satellite(JsonNode node) {
    return new Satellite(
        number(node, "table"),
        list(
            node,
            "fields",
            it -> new Satellite.Field((int) number(it, "source"), (int) number(it, "column"))));
  }

  private static void write(Reference reference, ObjectNode node) {
    node.put("name", reference.name())
        .put("foreign_key", reference.foreignKey())
        .put("link", reference.link())
        .put("tracking", reference.tracking());
    reference.columns().forEach(node.putArray("columns")::add);
  }

  private static Reference reference(JsonNode node) {
    return new Reference(
        text(node, "name"),
        text(node, "foreign_key"),
        columnIds(node, "columns"),
        number(node, "link"),
        number(node, "tracking"));
  }

  private static List<Integer> columnIds(JsonNode node, String field) {
    return list(node, field, JsonNode::asInt);
  }
}
