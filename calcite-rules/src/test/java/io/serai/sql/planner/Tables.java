package io.serai.sql.planner;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.core.table.Statistics;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Tables to plan against, which are empty unless a test says what they hold. */
final class Tables {
  private static final Map<String, Type> TYPES =
      Map.of(
          "int", Type.INTEGER,
          "numeric", Type.NUMERIC,
          "money", Type.numeric(15, 2),
          "float", Type.DOUBLE,
          "text", Type.TEXT,
          "char", Type.of(Kind.CHAR, 4),
          "varchar", Type.of(Kind.VARCHAR, 8),
          "date", Type.DATE);

  private final Map<Long, Statistics> statistics = new HashMap<>();
  private Catalog catalog = Catalog.empty("test");

  /**
   * @param keyColumns how many of the first columns are the primary key
   * @param columns as in {@code "k int, x money"}
   */
  Tables with(String name, int keyColumns, String columns) {
    List<Attribute> attributes = new ArrayList<>();
    for (String column : columns.split(", ", -1)) {
      String[] parts = column.split(" ", -1);
      int id = attributes.size() + 1;
      attributes.add(
          new Attribute(id, parts[0], TYPES.get(parts[1]), id <= keyColumns, null, null));
    }
    List<Integer> key = IntStream.rangeClosed(1, keyColumns).boxed().toList();
    catalog =
        catalog.withRelation(new LocalTable(catalog.nextId(), "public", name, attributes, key));
    return this;
  }

  /** Gives a table rows, and its first columns numbers of distinct values. */
  Tables holding(String name, long rows, long... distinct) {
    Map<Integer, Statistics.OfColumn> columns = new HashMap<>();
    for (long values : distinct) {
      columns.put(columns.size() + 1, new Statistics.OfColumn((double) values, 0, null, null));
    }
    statistics.put(catalog.resolve("public", name).id(), new Statistics(rows, columns));
    return this;
  }

  String nameOf(long table) {
    return Objects.requireNonNull(catalog.relation(table)).name();
  }

  Statistics statistics(long table) {
    return statistics.getOrDefault(table, Statistics.EMPTY);
  }

  BoundQuery bind(String sql) {
    return bind(sql, List.of(), false);
  }

  BoundQuery bind(String sql, List<Value> parameters, boolean deferred) {
    return binder(parameters, deferred).query(Parser.query(sql));
  }

  private Binder binder(List<Value> parameters, boolean deferred) {
    BindSettings settings =
        new BindSettings(
            List.of("public"),
            ZoneOffset.UTC,
            Instant.EPOCH,
            "",
            name -> null,
            parameters.stream().map(Value::type).toList(),
            parameters,
            deferred);
    return new Binder(catalog, settings);
  }

  BoundQuery bindView(String sql) {
    Statement create = Parser.statements("CREATE VIEW v AS " + sql).get(0).tree();
    return binder(List.of(), false)
        .view(((Statement.CreateView) create).query(), List.of(), true)
        .query();
  }

  Plan query(String sql) {
    return new Planner(this::statistics).planQuery(bind(sql));
  }

  Plan view(String sql) {
    return new Planner(this::statistics).planView(bind(sql));
  }
}
