package io.serai.catalog;

import static io.serai.catalog.Json.list;
import static io.serai.catalog.Json.number;
import static io.serai.catalog.Json.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The old names of one schema's mirrored tables, or of a vault's relations, and of their columns.
 * Each lasts until it is used again, or what it names is dropped.
 *
 * @param tables ids by name
 * @param columns numbers by table and name
 */
record Aliases(Map<String, Long> tables, Map<ColumnName, Integer> columns) {
  static final Aliases NONE = new Aliases(Map.of(), Map.of());

  record ColumnName(long table, String name) {}

  Aliases {
    tables = Collections.unmodifiableMap(tables);
    columns = Collections.unmodifiableMap(columns);
  }

  /** After some relations have been added, or have replaced those with their ids. */
  Aliases after(Collection<Relation> changed, Map<Long, Relation> before) {
    Map<String, Long> newTables = new LinkedHashMap<>(tables);
    Map<ColumnName, Integer> newColumns = new LinkedHashMap<>(columns);
    boolean isVault = before.values().stream().anyMatch(VaultTable.class::isInstance);
    for (Relation now : changed) {
      Relation old = before.get(now.id());
      if (old instanceof MirroredTable || (isVault && old != null)) {
        newTables.put(old.name(), old.id());
        old.columns().forEach(it -> newColumns.put(nameOf(old, it), it.number()));
        newColumns
            .entrySet()
            .removeIf(it -> it.getKey().table() == now.id() && now.numbered(it.getValue()) == null);
        now.columns().forEach(it -> newColumns.remove(nameOf(now, it)));
      }
    }
    changed.forEach(now -> newTables.remove(now.name()));
    return new Aliases(newTables, newColumns);
  }

  Aliases without(long table) {
    Map<String, Long> newTables = new LinkedHashMap<>(tables);
    Map<ColumnName, Integer> newColumns = new LinkedHashMap<>(columns);
    newTables.values().removeIf(id -> id == table);
    newColumns.keySet().removeIf(column -> column.table() == table);
    return new Aliases(newTables, newColumns);
  }

  @Nullable Attribute column(Relation table, String name) {
    Integer number = columns.get(new ColumnName(table.id(), name));
    return number == null ? null : table.numbered(number);
  }

  void write(ObjectNode schema) {
    if (equals(NONE)) {
      return;
    }
    ArrayNode all = schema.putArray("aliases");
    tables.forEach((name, id) -> all.addObject().put("name", name).put("table", id));
    columns.forEach(
        (it, number) ->
            all.addObject().put("name", it.name()).put("table", it.table()).put("column", number));
  }

  static Aliases read(JsonNode schema) {
    if (!schema.has("aliases")) {
      return NONE;
    }
    Map<String, Long> tables = new LinkedHashMap<>();
    Map<ColumnName, Integer> columns = new LinkedHashMap<>();
    for (JsonNode alias : list(schema, "aliases", Function.identity())) {
      String name = text(alias, "name");
      long table = number(alias, "table");
      if (alias.has("column")) {
        columns.put(new ColumnName(table, name), (int) number(alias, "column"));
      } else {
        tables.put(name, table);
      }
    }
    return new Aliases(tables, columns);
  }

  private static ColumnName nameOf(Relation table, Attribute column) {
    return new ColumnName(table.id(), column.name());
  }
}
