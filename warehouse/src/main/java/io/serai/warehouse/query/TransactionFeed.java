package io.serai.warehouse.query;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.column.BatchSink;
import io.serai.core.remote.Keep;
import io.serai.core.table.Selection;
import io.serai.maintenance.Query;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.kept.Inquiry;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.bind.Binder;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.IndexScan;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.planner.Plan;
import io.serai.sql.system.SystemCatalog;
import io.serai.storage.SharedScan;
import io.serai.storage.TableVersion;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one query of a transaction reads. A materialized view that has no current rows in
 * the snapshot, because the transaction made it or it was behind, is computed from its inputs.
 * Tables that are not copied are read at their sources, in one snapshot of each.
 */
public final class TransactionFeed implements AutoCloseable {
  private final Execution execution;
  private final OpenTransaction transaction;
  private final Supplier<Set<Long>> scanned;
  private final boolean isVerifying;
  private @Nullable Inquiry inquiry;

  private TransactionFeed(Execution execution, Supplier<Set<Long>> scanned, boolean isVerifying) {
    this.isVerifying = isVerifying;
    this.execution = execution;
    this.transaction = execution.transaction();
    this.scanned = scanned;
  }

  static void run(PlanNode plan, Execution execution, BatchSink sink) {
    try (TransactionFeed feed = new TransactionFeed(execution, () -> scannedBy(plan), false)) {
      feed.run(plan, true, sink);
    }
  }

  /** Runs a plan on the tables and the clock as materialized views see them. */
  public static void runOnCommitted(PlanNode plan, Execution execution, BatchSink sink) {
    try (TransactionFeed feed = new TransactionFeed(execution, () -> scannedBy(plan), true)) {
      feed.run(plan, false, sink);
    }
  }

  /** For reading some relations without a plan. The caller closes it. */
  public static TransactionFeed over(Set<Long> relations, Execution execution) {
    return new TransactionFeed(execution, () -> relations, false);
  }

  /** Sends the rows of one of those relations, as a query would find them. */
  public void read(long relation, Selection selection, BatchSink sink) {
    read(relation, selection, true, sink);
  }

  @Override
  public void close() {
    if (inquiry != null) {
      inquiry.close();
    }
  }

  private void run(PlanNode plan, boolean withOwnWrites, BatchSink sink) {
    // A query may read columns that no view uses, whose values must never reach the disk.
    Supplier<Boolean> mustStay = Suppliers.memoize(() -> !isVerifying && !unkeptTables().isEmpty());
    StateStore state = execution.engine().maintainer().state().onHeapIf(mustStay::get);
    Query.run(
        plan,
        new Feed() {
          @Override
          public void read(long relation, Selection selection, BatchSink rows) {
            TransactionFeed.this.read(relation, selection, withOwnWrites, rows);
          }

          @Override
          public @Nullable SharedScan share(long relation, Selection selection) {
            TableVersion table = asStored(relation);
            return table == null || !table.layout().columnIds().containsAll(selection.columnIds())
                ? null
                : table.share(watched(relation, selection));
          }
        },
        sink,
        execution.cancellation()::check,
        state);
  }

  private void read(long relation, Selection selection, boolean withOwnWrites, BatchSink sink) {
    if (relation == Clock.RELATION && !isVerifying) {
      sink.accept(
          Clock.at(transaction.startedAt()).select(Clock.LAYOUT.positions(selection.columnIds())));
    } else if (SystemCatalog.owns(relation)) {
      SystemCatalog.scan(relation, selection, execution.binder().systemState(), sink);
    } else if (execution.catalog().relation(relation) instanceof View view
        && !transaction.hasRowsOf(view)) {
      int[] columns = view.layout().positions(selection.columnIds());
      Plan plan = execution.planner().planQuery(Binder.definition(execution.catalog(), view));
      run(plan.root(), transaction.hasCreated(view), rows -> sink.accept(rows.select(columns)));
    } else if (execution.catalog().keepOf(relation) != Keep.COPY) {
      inquiry().feedAt(transaction.reading().snapshot()).read(relation, selection, sink);
    } else if (withOwnWrites) {
      transaction.scan(relation, watched(relation, selection), sink);
    } else {
      transaction.reading().feed().read(relation, watched(relation, selection), sink);
    }
  }

  /** The snapshot's rows of a relation, unless this transaction may find others in it. */
  private @Nullable TableVersion asStored(long id) {
    Relation relation = execution.catalog().relation(id);
    boolean isAsStored =
        relation != null
            && !SystemCatalog.owns(id)
            && !(relation instanceof View view && !transaction.hasRowsOf(view))
            && execution.catalog().keepOf(id) == Keep.COPY
            && !transaction.hasTouched(relation);
    return isAsStored ? transaction.reading().snapshot().table(id) : null;
  }

  /** A scan that keeps no row sends nothing, and must be open to cancellation all the same. */
  private Selection watched(long relation, Selection selection) {
    return selection.watchedBy(
        (rows, skipped, kept) -> {
          execution.cancellation().check();
          if (execution.sink() instanceof Explain.Measurement measurement) {
            measurement.scans().addChunk(relation, rows, skipped, kept);
          }
        });
  }

  private Inquiry inquiry() {
    if (inquiry == null) {
      inquiry =
          execution
              .engine()
              .maintainer()
              .inquire(transaction.reading(), unkeptTables(), execution.cancellation()::check);
    }
    return inquiry;
  }

  /** Those that the plan scans, itself or through the views that must be computed. */
  private Set<Long> unkeptTables() {
    Catalog catalog = execution.catalog();
    Traverser<Long> inputs =
        Traverser.forGraph(
            id ->
                catalog.relation(id) instanceof View view && !transaction.hasRowsOf(view)
                    ? view.uses()
                    : List.of());
    return Streams.stream(inputs.breadthFirst(scanned.get()))
        .filter(id -> catalog.keepOf(id) != Keep.COPY)
        .collect(toSet());
  }

  /** The relations that a plan scans, whole or through an index. */
  public static Set<Long> scannedBy(PlanNode plan) {
    Set<Long> relations = new LinkedHashSet<>(PlanNodes.relations(plan));
    PlanNodes.<Boolean>rewrite(
        plan, (node, below) -> node instanceof IndexScan it && relations.add(it.scan().relation()));
    return relations;
  }
}
