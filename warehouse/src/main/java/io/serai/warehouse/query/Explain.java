package io.serai.warehouse.query;

import io.serai.catalog.MirroredTable;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.planner.Plan;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.keep.Unkept;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Listing;
import io.serai.warehouse.statement.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** EXPLAIN of a query, or of the query that finds the rows of an INSERT, UPDATE or DELETE. */
record Explain(Statements statements) implements Handler<Statement.Explain> {
  private static final List<ResultColumn> COLUMNS = List.of(ResultColumn.text("QUERY PLAN"));

  @Override
  public Description describe(Statement.Explain explain, Execution execution) {
    return new Description(bind(explain, execution).parameterTypes(), COLUMNS);
  }

  @Override
  public CommandTag run(Statement.Explain explain, Execution execution) {
    long start = System.nanoTime();
    Plan plan = new TransactionShortcuts(execution, bind(explain, execution)).plan();
    List<String> lines = new ArrayList<>(plan.explain());
    for (long relation : TransactionFeed.scannedBy(plan.root())) {
      MirroredTable table = Unkept.table(relation, execution.catalog());
      if (table != null) {
        lines.add(
            "Remote scan: %s is read at source %s, which has %s"
                .formatted(
                    table.qualifiedName(),
                    table.schema(),
                    Unkept.option(execution.catalog().keepOf(relation))));
      }
    }
    long planned = System.nanoTime();
    if (explain.analyze()) {
      Measurement measurement = new Measurement(execution.sink(), new ScanCounts());
      CommandTag tag = statements.find(explain.statement()).run(execution.with(measurement));
      lines.addAll(measurement.scans().lines(execution.catalog()));
      lines.add("Rows: " + tag.rows());
      lines.add(time("Planning", planned - start));
      lines.add(time("Total", System.nanoTime() - planned));
    }
    execution
        .control()
        .answer(() -> Listing.send(COLUMNS, out -> lines.forEach(out::add), execution.sink()));
    return CommandTag.of("EXPLAIN");
  }

  private static String time(String what, long nanos) {
    return String.format(Locale.ROOT, "%s Time: %.3f ms", what, nanos / 1e6);
  }

  private static BoundQuery bind(Statement.Explain explain, Execution execution) {
    return explain.statement() instanceof Statement.Change change
        ? execution.binder().change(change).rows()
        : execution.binder().query((Query) explain.statement());
  }

  /** Drops the result of a statement that is run only to be measured. */
  record Measurement(ResultSink client, ScanCounts scans) implements ResultSink {
    @Override
    public void columns(List<ResultColumn> columns) {}

    @Override
    public void rows(Batch rows) {}

    @Override
    public void notice(Problem notice) {
      client.notice(notice);
    }
  }
}
