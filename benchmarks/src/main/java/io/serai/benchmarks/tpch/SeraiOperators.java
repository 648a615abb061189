package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.table.Statistics;
import io.serai.core.value.JavaValues;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.planner.Plan;
import io.serai.sql.planner.Planner;
import io.serai.sql.syntax.Parser;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Like for like with Flink: the stream goes from memory to the operators, and the view's change
 * comes out after each step. No table is stored and nothing is logged. The plan is made before any
 * row arrives, so from no statistics.
 */
record SeraiOperators(Query query, TpchData data) implements Job<Measurement> {
  private static final String SCHEMA = "tpch";

  @Override
  public Measurement run() throws Exception {
    Plan plan = plan();
    plan.explain().forEach(line -> System.err.println("  " + line));
    SeraiInput input = new SeraiInput(query.tables(), data, query::fields);
    double seconds = Measurement.bestOf(() -> time(plan, input, changes -> {}));
    Contents contents = new Contents();
    time(plan, input, changes -> addTo(contents, changes));
    return new Measurement(input.changes(), input.changes() / seconds, contents, "");
  }

  private Plan plan() {
    Source source = new Source(0, SCHEMA, SCHEMA, Map.of(), "", "", Source.Phase.ACTIVE);
    Catalog catalog = Catalog.empty(SCHEMA).withSource(source);
    for (Table table : query.tables()) {
      catalog =
          catalog.withRelation(
              MirroredTable.of(id(table), source, SeraiInput.describe(table), true));
    }
    BindSettings settings =
        new BindSettings(
            List.of(SCHEMA),
            ZoneOffset.UTC,
            Instant.EPOCH,
            "",
            name -> null,
            List.of(),
            List.of(),
            false);
    BoundQuery bound = new Binder(catalog, settings).query(Parser.query(query.sql()));
    return new Planner(table -> Statistics.EMPTY).planView(bound);
  }

  private double time(Plan plan, SeraiInput input, BatchSink sink) {
    Map<Long, List<Integer>> columnIds = new HashMap<>();
    for (Table table : query.tables()) {
      columnIds.put(
          id(table),
          query.fields(table).stream().map(it -> table.fields().indexOf(it) + 1).toList());
    }
    List<Feed> steps = input.steps().stream().map(step -> feed(step, columnIds)).toList();
    try (Dataflow dataflow = new Dataflow(StateStore.shared())) {
      Output output = dataflow.add(plan.root(), sink);
      long start = System.nanoTime();
      for (Feed step : steps) {
        dataflow.step(step, Limit.NONE);
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      output.throwIfFailed();
      return seconds;
    }
  }

  private static Feed feed(Map<Table, List<Batch>> step, Map<Long, List<Integer>> columnIds) {
    Map<Long, List<Batch>> byId = new HashMap<>();
    step.forEach((table, batches) -> byId.put(id(table), batches));
    return (relation, selection, sink) -> {
      List<Integer> present = columnIds.getOrDefault(relation, List.of());
      int[] positions = selection.columnIds().stream().mapToInt(present::indexOf).toArray();
      for (Batch batch : byId.getOrDefault(relation, List.of())) {
        sink.accept(batch.select(positions));
      }
    };
  }

  private static long id(Table table) {
    return List.of(Table.values()).indexOf(table) + 1L;
  }

  private static void addTo(Contents contents, Batch changes) {
    for (int row = 0; row < changes.size(); row++) {
      List<@Nullable Object> cells = new ArrayList<>();
      for (Column column : changes.columns()) {
        cells.add(JavaValues.toJava(column, row));
      }
      contents.add(cells, changes.weight(row));
    }
  }
}
