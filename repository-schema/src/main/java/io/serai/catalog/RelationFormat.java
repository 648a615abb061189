package io.serai.catalog;

import static io.serai.catalog.Json.flag;
import static io.serai.catalog.Json.list;
import static io.serai.catalog.Json.number;
import static io.serai.catalog.Json.optionalText;
import static io.serai.catalog.Json.putIfPresent;
import static io.serai.catalog.Json.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.table.ForeignKey;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of {@link CatalogFormat} that stores one relation. */
final class RelationFormat {
  private RelationFormat() {}

  static void write(Relation relation, ObjectNode node) {
    node.put("id", relation.id()).put("name", relation.name());
    if (relation instanceof View view) {
      node.put("kind", view.materialized() ? "materialized_view" : "view");
      node.put("sql", view.sql()).put("zone", view.zone().getId());
      view.options().forEach(node.putObject("options")::put);
      view.uses().forEach(node.putArray("uses")::add);
      node.put("revision", view.revision());
      putProblem(node, "suspension", view.suspension());
      BindingFormat.write(view, node);
    } else if (relation instanceof ArchivedTable archived) {
      ArchiveFormat.write(archived, node);
    } else if (relation instanceof VaultTable table) {
      node.put("kind", "vault").put("role", Json.spelling(table.role()));
      table.key().forEach(node.putArray("key")::add);
    } else if (relation instanceof RepositoryTable) {
      relation.key().forEach(node.put("kind", "repository").putArray("key")::add);
    } else {
      node.put("kind", relation instanceof MirroredTable ? "mirror" : "table");
      relation.key().forEach(node.putArray("key")::add);
    }
    if (relation instanceof LocalTable table) {
      LocalTableFormat.write(table, node);
    }
    if (relation instanceof MirroredTable mirror) {
      ArrayNode foreignKeys = node.putArray("foreign_keys");
      mirror.foreignKeys().forEach(key -> write(key, foreignKeys.addObject()));
      node.put("source", mirror.source())
          .put("local_id", mirror.localId())
          .put("loaded", mirror.loaded())
          .put("memo", mirror.memo());
      putProblem(node, "unreadable", mirror.unreadable());
      DeclarationFormat.write(mirror.declaration(), node);
      RemarksFormat.write(mirror.remarks(), node);
    }
    ArrayNode columns = node.putArray("columns");
    relation.columns().forEach(column -> write(column, columns.addObject()));
  }

  static Relation read(String schema, JsonNode node) {
    long id = number(node, "id");
    String name = text(node, "name");
    List<Attribute> columns = list(node, "columns", RelationFormat::column);
    String kind = text(node, "kind");
    return switch (kind) {
      case "table" ->
          LocalTableFormat.read(
              new LocalTable(id, schema, name, columns, list(node, "key", JsonNode::asInt)), node);
      case "mirror" ->
          new MirroredTable(
              id,
              schema,
              name,
              columns,
              list(node, "key", JsonNode::asInt),
              foreignKeys(node),
              number(node, "source"),
              text(node, "local_id"),
              problem(node, "unreadable"),
              flag(node, "loaded"),
              node.path("memo").asText(),
              DeclarationFormat.read(node),
              RemarksFormat.read(node));
      case "view", "materialized_view" ->
          new View(
              id,
              schema,
              name,
              columns,
              kind.equals("materialized_view"),
              text(node, "sql"),
              ZoneId.of(text(node, "zone")),
              Json.texts(node, "options"),
              list(node, "uses", JsonNode::asLong),
              node.path("revision").asLong(),
              problem(node, "suspension"),
              BindingFormat.read(node));
      case "archived" -> ArchiveFormat.read(id, name, columns, node);
      case "repository" ->
          new RepositoryTable(id, name, columns, list(node, "key", JsonNode::asInt));
      case "vault" ->
          new VaultTable(
              id,
              schema,
              name,
              columns,
              list(node, "key", JsonNode::asInt),
              Json.constant(node, "role", VaultTable.Role.values(), Json::spelling));
      default -> throw Json.invalid("kind");
    };
  }

  private static void write(Attribute column, ObjectNode node) {
    write(column.type(), node.put("id", column.id()).put("name", column.name()));
    if (column.number() != column.id()) {
      node.put("number", column.number());
    }
    if (column.notNull()) {
      node.put("not_null", true);
    }
    putIfPresent(node, "default", column.defaultSql());
    putIfPresent(node, "generated", column.generatedBy());
  }

  static void write(Type type, ObjectNode node) {
    node.put("type", type.kind().sqlName());
    if (type.precision() != Type.UNLIMITED) {
      node.put("precision", type.precision()).put("scale", type.scale());
    }
    if (type.kind() == Kind.ENUM) {
      type.labels().forEach(node.put("enum", type.enumName()).putArray("labels")::add);
    } else if (type.kind() == Kind.ARRAY) {
      write(type.element(), node.putObject("element"));
    } else if (type.kind() == Kind.RECORD) {
      ArrayNode fields = node.putArray("fields");
      for (int i = 0; i < type.members().size(); i++) {
        write(type.member(i), fields.addObject().put("name", type.labels().get(i)));
      }
    }
  }

  private static Attribute column(JsonNode node) {
    return new Attribute(
        (int) number(node, "id"),
        (int) number(node, node.has("number") ? "number" : "id"),
        text(node, "name"),
        type(node),
        flag(node, "not_null"),
        optionalText(node, "default"),
        optionalText(node, "generated"));
  }

  static Type type(JsonNode column) {
    Kind kind = Json.constant(column, "type", Kind.values(), Kind::sqlName);
    int precision = column.has("precision") ? (int) number(column, "precision") : Type.UNLIMITED;
    return switch (kind) {
      case ENUM -> Type.enumeration(text(column, "enum"), list(column, "labels", JsonNode::asText));
      case ARRAY -> Type.arrayOf(type(column.path("element")));
      case RECORD ->
          Type.record(
              list(column, "fields", field -> text(field, "name")),
              list(column, "fields", RelationFormat::type));
      case NUMERIC ->
          precision == Type.UNLIMITED
              ? Type.NUMERIC
              : Type.numeric(precision, (int) number(column, "scale"));
      default -> Type.of(kind, precision);
    };
  }

  private static void write(ForeignKey key, ObjectNode node) {
    node.put("name", key.name()).put("table", key.table());
    key.columns().forEach(node.putArray("columns")::add);
    key.referenced().forEach(node.putArray("referenced")::add);
  }

  private static List<ForeignKey> foreignKeys(JsonNode table) {
    return Json.optionalList(
        table,
        "foreign_keys",
        key ->
            new ForeignKey(
                text(key, "name"),
                list(key, "columns", JsonNode::asInt),
                text(key, "table"),
                list(key, "referenced", JsonNode::asInt)));
  }

  static void putProblem(ObjectNode parent, String field, @Nullable Problem problem) {
    if (problem != null) {
      ObjectNode node = parent.putObject(field);
      node.put("sqlstate", problem.state().code()).put("message", problem.message());
      putIfPresent(node, "detail", problem.detail());
      putIfPresent(node, "hint", problem.hint());
    }
  }

  static @Nullable Problem problem(JsonNode parent, String field) {
    if (!parent.has(field)) {
      return null;
    }
    JsonNode node = parent.path(field);
    return new Problem(
        Json.constant(node, "sqlstate", SqlState.values(), SqlState::code),
        text(node, "message"),
        optionalText(node, "detail"),
        optionalText(node, "hint"),
        0);
  }
}
