package io.serai.acceptance.sink;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.ColumnDefinition;
import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.base.Suppliers;
import io.serai.acceptance.CassandraServer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A test's own keyspace in the shared Cassandra, read as a user of the sink would read it. */
final class Keyspace {
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final Supplier<CqlSession> SESSION =
      Suppliers.memoize(() -> CassandraServer.connect(CassandraServer.shared().port()));

  final String name = "test" + COUNT.incrementAndGet();

  /** What follows the view's name in CREATE SINK. */
  String sink(String moreOptions) {
    return sink(CassandraServer.shared().port(), moreOptions);
  }

  String sink(int port, String moreOptions) {
    return " TYPE cassandra WITH (%s, keyspace = '%s'%s)"
        .formatted(
            CassandraServer.sinkOptions(port),
            name,
            moreOptions.isEmpty() ? "" : ", " + moreOptions);
  }

  /** A {@code $} stands for the keyspace. */
  List<Row> execute(String cql) {
    return SESSION.get().execute(cql.replace("$", name)).all();
  }

  long count(String from) {
    return execute("SELECT count(*) FROM $." + from).get(0).getLong(0);
  }

  /** Each row's true values by column name, as sorted texts. */
  List<String> rows(String table) {
    return execute("SELECT * FROM $." + table).stream().map(Keyspace::text).sorted().toList();
  }

  /** The partition's columns, a semicolon, and the clustering columns. */
  String key(String table) {
    List<Row> columns =
        execute(
            "SELECT * FROM system_schema.columns WHERE keyspace_name = '$' AND table_name = '%s'"
                .formatted(table));
    return names(columns, "partition_key") + "; " + names(columns, "clustering");
  }

  private static String names(List<Row> columns, String kind) {
    return columns.stream()
        .filter(it -> kind.equals(it.getString("kind")))
        .sorted(Comparator.comparingInt(it -> it.getInt("position")))
        .map(it -> it.getString("column_name"))
        .collect(joining(" "));
  }

  private static String text(Row row) {
    Map<String, String> values = new TreeMap<>();
    for (ColumnDefinition column : row.getColumnDefinitions()) {
      CqlIdentifier name = column.getName();
      if (!name.asInternal().startsWith("serai_")) {
        values.put(name.asInternal(), String.valueOf(row.getObject(name)));
      }
    }
    row.getMap("serai_exact", String.class, String.class)
        .forEach((column, exact) -> values.put(column, exact.equals("NULL") ? "null" : exact));
    return values.toString();
  }
}
