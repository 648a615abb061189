package io.serai.warehouse.query;

import io.serai.catalog.View;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.maintenance.Query;
import io.serai.maintenance.dataflow.Feed;
import io.serai.sql.bind.Binder;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.Plan;
import io.serai.sql.system.SystemCatalog;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.transaction.OpenTransaction;

/**
 * The rows that a transaction's queries read. A materialized view that has no current rows in the
 * snapshot, because the transaction made it or it was behind, is computed from its inputs.
 */
final class TransactionFeed implements Feed {
  private final Execution execution;
  private final boolean withOwnWrites;

  TransactionFeed(Execution execution) {
    this(execution, true);
  }

  private TransactionFeed(Execution execution, boolean withOwnWrites) {
    this.execution = execution;
    this.withOwnWrites = withOwnWrites;
  }

  void run(PlanNode plan, BatchSink sink) {
    Query.run(plan, this, sink, execution.cancellation()::check);
  }

  @Override
  public void read(long relation, Selection selection, BatchSink sink) {
    OpenTransaction transaction = execution.transaction();
    if (relation == Clock.RELATION) {
      sink.accept(
          Clock.at(transaction.startedAt()).select(Clock.LAYOUT.positions(selection.columnIds())));
    } else if (SystemCatalog.owns(relation)) {
      SystemCatalog.scan(relation, selection, execution.binder().systemState(), sink);
    } else if (execution.catalog().relation(relation) instanceof View view
        && !transaction.hasRowsOf(view)) {
      int[] columns = view.layout().positions(selection.columnIds());
      Plan plan = execution.planner().planQuery(Binder.definition(execution.catalog(), view));
      new TransactionFeed(execution, transaction.hasCreated(view))
          .run(plan.root(), rows -> sink.accept(rows.select(columns)));
    } else if (withOwnWrites) {
      transaction.scan(relation, selection, sink);
    } else {
      transaction.reading().feed().read(relation, selection, sink);
    }
  }
}
