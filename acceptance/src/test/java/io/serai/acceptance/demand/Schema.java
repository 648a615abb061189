package io.serai.acceptance.demand;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.core.remote.Keep;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.table.Statistics;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.maintenance.Query;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.Plan;
import io.serai.sql.planner.Planner;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables to plan views against, with no warehouse. */
public final class Schema {
  private final Map<String, LocalTable> tables = new HashMap<>();
  private final Map<String, Value> constants = new HashMap<>();
  private final ZoneId zone;
  private Catalog catalog = Catalog.empty("test");

  public Schema(ZoneId zone) {
    this.zone = zone;
  }

  /**
   * Adds a table.
   *
   * @param columns as in {@code "id int NOT NULL, price numeric(6,2)"}
   */
  public Schema with(String name, String columns, List<String> key) {
    List<Attribute> attributes = new ArrayList<>();
    List<Integer> keyIds = new ArrayList<>();
    for (String column : columns.split(", ", -1)) {
      String[] words = column.split(" ", -1);
      int id = attributes.size() + 1;
      Type type = value("NULL::" + words[1]).type();
      attributes.add(new Attribute(id, words[0], type, column.endsWith("NOT NULL"), null, null));
      if (key.contains(words[0])) {
        keyIds.add(id);
      }
    }
    LocalTable table = new LocalTable(catalog.nextId(), "public", name, attributes, keyIds);
    catalog = catalog.withRelation(table);
    tables.put(name, table);
    return this;
  }

  public long id(String table) {
    return tables.get(table).id();
  }

  public Layout layout(String table) {
    return tables.get(table).layout();
  }

  /** The value of a constant expression. */
  public Value value(String sql) {
    return constants.computeIfAbsent(
        sql, first -> rows("SELECT " + sql).weights().keySet().iterator().next().get(0));
  }

  /** The result of a query that reads no table. */
  private Tally<List<Value>> rows(String sql) {
    BoundQuery query = binder().query(Parser.query(sql));
    Tally<List<Value>> rows = new Tally<>();
    PlanNode plan = new Planner(table -> Statistics.EMPTY).planQuery(query).root();
    Query.run(plan, (relation, selection, sink) -> {}, Tally.into(rows, query.types()), () -> {});
    return rows;
  }

  /** Plans a view whose tables all have one mode. */
  public Plan view(String sql, Keep keep, LongFunction<Statistics> statistics) {
    Statement create = Parser.statements("CREATE VIEW v AS " + sql).get(0).tree();
    BoundQuery query =
        binder().view(((Statement.CreateView) create).query(), List.of(), true).query();
    Keeping keeping = new Keeping(1, relation -> relation == Clock.RELATION ? Keep.COPY : keep);
    return new Planner(statistics).planView(query, keeping);
  }

  /** Plans a view that keeps nothing of tables without statistics. */
  Plan view(String sql) {
    return view(sql, Keep.NOTHING, table -> Statistics.EMPTY);
  }

  /** A row, whose values are written as text between bars. */
  List<Value> row(String table, String text) {
    List<Type> types = layout(table).types();
    String[] cells = text.split("\\|", -1);
    return IntStream.range(0, types.size())
        .mapToObj(
            i ->
                cells[i].equals("NULL")
                    ? Value.nullOf(types.get(i))
                    : TextFormat.of(types.get(i), zone).parse(cells[i]))
        .toList();
  }

  /** A read as {@code "sale by shop within day"}: the table, its keys and its bounded columns. */
  String describe(long relation, Selection selection) {
    Seek seek = selection.seek();
    String name =
        tables.values().stream()
            .filter(it -> it.id() == relation)
            .map(LocalTable::name)
            .findFirst()
            .orElse("kept");
    List<Integer> keys =
        seek == null ? List.of() : seek.index().stream().map(IndexKey::columnId).toList();
    List<Integer> bounded =
        selection.bounds().stream().map(Selection.Bound::columnId).distinct().toList();
    return name + columns(name, " by ", keys) + columns(name, " within ", bounded);
  }

  private String columns(String table, String prefix, List<Integer> ids) {
    return ids.isEmpty() || !tables.containsKey(table)
        ? ""
        : ids.stream()
            .map(id -> tables.get(table).columns().get(id - 1).name())
            .collect(Collectors.joining(", ", prefix, ""));
  }

  Map<Long, Layout> layouts() {
    return tables.values().stream().collect(Collectors.toMap(LocalTable::id, LocalTable::layout));
  }

  private Binder binder() {
    return new Binder(
        catalog,
        new BindSettings(
            List.of("public"), zone, Instant.EPOCH, "", name -> null, List.of(), List.of(), false));
  }
}
