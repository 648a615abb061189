package io.serai.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.core.error.SqlState;
import io.serai.core.remote.TableProfile;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The stored form of one source's estimates, by the ids of its tables. */
public final class ProfileFormat {
  private ProfileFormat() {}

  public static String write(Map<Long, TableProfile> profiles) {
    ObjectNode root = Json.MAPPER.createObjectNode();
    ArrayNode tables = root.putArray("tables");
    new TreeMap<>(profiles)
        .forEach((id, profile) -> write(profile, tables.addObject().put("id", id)));
    return root.toString();
  }

  public static Map<Long, TableProfile> read(String json) {
    Map<Long, TableProfile> profiles = new HashMap<>();
    try {
      for (JsonNode table : Json.MAPPER.readTree(json).path("tables")) {
        profiles.put(Json.number(table, "id"), profile(table));
      }
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw SqlState.DATA_CORRUPTED
          .error("the stored estimates of a source are damaged")
          .causedBy(e);
    }
    return profiles;
  }

  private static void write(TableProfile profile, ObjectNode node) {
    node.put("rows", profile.rows()).put("bytes", profile.bytes());
    ArrayNode columns = node.putArray("columns");
    new TreeMap<>(profile.columns())
        .forEach(
            (number, column) ->
                columns
                    .addObject()
                    .put("number", number)
                    .put("distinct", column.distinct())
                    .put("null_fraction", column.nullFraction())
                    .put("width", column.width()));
    ArrayNode indexes = node.putArray("indexes");
    profile.indexes().forEach(index -> index.forEach(indexes.addArray()::add));
  }

  private static TableProfile profile(JsonNode node) {
    Map<Integer, TableProfile.OfColumn> columns = new HashMap<>();
    for (JsonNode column : node.path("columns")) {
      columns.put(
          (int) Json.number(column, "number"),
          new TableProfile.OfColumn(
              column.path("distinct").asDouble(),
              column.path("null_fraction").asDouble(),
              column.path("width").asDouble()));
    }
    return new TableProfile(
        Json.number(node, "rows"),
        Json.number(node, "bytes"),
        columns,
        Json.list(node, "indexes", index -> index.valueStream().map(JsonNode::intValue).toList()));
  }
}
