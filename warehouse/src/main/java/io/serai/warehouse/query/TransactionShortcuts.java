package io.serai.warehouse.query;

import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.sql.planner.Shortcuts;
import io.serai.warehouse.statement.Execution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The indexes that one statement's plan may use. */
final class TransactionShortcuts implements Shortcuts {
  private final Catalog catalog;
  private final Map<Long, List<Index>> indexes = new HashMap<>();

  TransactionShortcuts(Execution execution) {
    this.catalog = execution.catalog();
  }

  @Override
  public List<Index> indexes(long id) {
    Relation relation = catalog.relation(id);
    return relation == null
        ? List.of()
        : indexes.computeIfAbsent(id, first -> catalog.indexesOf(relation));
  }
}
