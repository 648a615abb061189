package io.serai.warehouse.query;

import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.planner.Plan;
import io.serai.sql.planner.Shortcuts;
import io.serai.sql.planner.answer.StoredAnswers;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.ViewShapes;
import io.serai.warehouse.keep.Unkept;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The indexes and the materialized views that one statement's plan may use. */
final class TransactionShortcuts implements Shortcuts {
  private final Execution execution;
  private final Catalog catalog;
  private final BoundQuery query;
  private final Map<Long, List<Index>> indexes = new HashMap<>();
  private final Map<Long, Boolean> exactViews = new HashMap<>();

  /** Whether each view that matched a query was exact when the query was planned. */
  record Premises(Map<Long, Boolean> exactViews) {
    /** If not, the plan reads a view that it must not, or passes over one that it could read. */
    boolean holdFor(Execution execution) {
      for (Map.Entry<Long, Boolean> view : exactViews.entrySet()) {
        if (isExact(view.getKey(), execution) != view.getValue()) {
          return false;
        }
      }
      return true;
    }
  }

  TransactionShortcuts(Execution execution, BoundQuery query) {
    this.execution = execution;
    this.catalog = execution.catalog();
    this.query = query;
  }

  Plan plan() {
    return execution.planner().planQuery(query, this);
  }

  /** What the plan rests on, besides the catalog. */
  Premises premises() {
    return new Premises(Map.copyOf(exactViews));
  }

  @Override
  public List<Index> indexes(long id) {
    MirroredTable unkept = Unkept.table(id, catalog);
    if (unkept != null) {
      return indexes.computeIfAbsent(id, first -> execution.engine().profiles().asIndexes(unkept));
    }
    Relation relation = catalog.relation(id);
    return relation == null
        ? List.of()
        : indexes.computeIfAbsent(id, first -> catalog.indexesOf(relation));
  }

  @Override
  public StoredAnswers answers() {
    if (!execution.settings().current().answersFromViews()) {
      return StoredAnswers.NONE;
    }
    ViewShapes.OfCatalog shapes = execution.engine().viewShapes().of(catalog);
    return new StoredAnswers(
        shapes.readingOnly(query.relations(), catalog),
        this::rows,
        shapes::isIndexed,
        view -> exactViews.computeIfAbsent(view, first -> isExact(view, execution)));
  }

  private long rows(long view) {
    TableVersion table = execution.transaction().reading().snapshot().table(view);
    return table == null ? Long.MAX_VALUE : table.rowCount();
  }

  /** A view shows none of the transaction's own writes, and reading one in error fails. */
  private static boolean isExact(long id, Execution execution) {
    OpenTransaction transaction = execution.transaction();
    return execution.catalog().relation(id) instanceof View view
        && transaction.hasRowsOf(view)
        && transaction.reading().view(id).problem() == null
        && !transaction.hasChangedInputOf(view)
        && (!view.isStartable() || hasEachFactOnce(view, execution));
  }

  /** A dimension may have lost the constraint that kept its rows apart. */
  private static boolean hasEachFactOnce(View startable, Execution execution) {
    OpenTransaction transaction = execution.transaction();
    Relation fact = StarLayout.factOf(startable, execution.catalog());
    return fact != null && transaction.storedRows(startable) == transaction.storedRows(fact);
  }
}
