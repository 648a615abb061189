package io.serai.routes.sink.cassandra;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.metadata.schema.ColumnMetadata;
import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A table of Cassandra, as it is or as it should be.
 *
 * @param types in CQL, by the name of each column
 */
record TableDefinition(Map<String, String> types, List<String> partition, List<String> clustering) {
  static TableDefinition of(TableMetadata table) {
    Map<String, String> types = new LinkedHashMap<>();
    table
        .getColumns()
        .forEach(
            (name, column) -> types.put(name.asInternal(), column.getType().asCql(true, true)));
    return new TableDefinition(
        types, names(table.getPartitionKey()), names(table.getClusteringColumns().keySet()));
  }

  /** Whether adding columns makes it the other. */
  boolean growsInto(TableDefinition other) {
    return partition.equals(other.partition)
        && clustering.equals(other.clustering)
        && other.types.entrySet().containsAll(types.entrySet());
  }

  String create(String table) {
    return "CREATE TABLE IF NOT EXISTS %s (%s, %s)"
        .formatted(table, declare(types.keySet().stream()), primaryKey());
  }

  /** Gives a smaller table the columns that it lacks. */
  String add(String table, TableDefinition smaller) {
    return "ALTER TABLE %s ADD (%s)"
        .formatted(
            table, declare(types.keySet().stream().filter(it -> !smaller.types.containsKey(it))));
  }

  /** It takes all columns, in their order. */
  String insert(String table) {
    return "INSERT INTO %s (%s) VALUES (%s)"
        .formatted(
            table, list(types.keySet()), String.join(", ", Collections.nCopies(types.size(), "?")));
  }

  /** It takes the key's columns, in their order. */
  String delete(String table) {
    return Stream.concat(partition.stream(), clustering.stream())
        .map(it -> Destination.quote(it) + " = ?")
        .collect(joining(" AND ", "DELETE FROM " + table + " WHERE ", ""));
  }

  String primaryKey() {
    return "PRIMARY KEY ((%s)%s)"
        .formatted(list(partition), clustering.isEmpty() ? "" : ", " + list(clustering));
  }

  private String declare(Stream<String> columns) {
    return columns.map(it -> Destination.quote(it) + " " + types.get(it)).collect(joining(", "));
  }

  private static String list(Collection<String> columns) {
    return columns.stream().map(Destination::quote).collect(joining(", "));
  }

  private static List<String> names(Collection<ColumnMetadata> columns) {
    return columns.stream().map(it -> it.getName().asInternal()).toList();
  }
}
