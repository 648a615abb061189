package io.serai.warehouse.pathway;

import io.serai.catalog.Catalog;
import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.warehouse.engine.Draft;
import io.serai.warehouse.statement.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;

/** Makes a change to pathways part of a statement's transaction. */
final class Definitions {
  private Definitions() {}

  /**
   * Refuses a change that leaves a table that cannot be maintained, and warns of each view that it
   * suspends.
   *
   * @param change gets the same ids if it is run again at the commit, as later statements hold them
   */
  static void define(Execution execution, BiFunction<Draft, LongSupplier, Draft> change) {
    Catalog before = execution.catalog();
    List<Long> ids = new ArrayList<>();
    execution
        .transaction()
        .defineDraft(
            draft -> {
              AtomicInteger used = new AtomicInteger();
              return change.apply(
                  draft,
                  () -> {
                    if (used.get() == ids.size()) {
                      ids.add(execution.engine().newId());
                    }
                    return ids.get(used.getAndIncrement());
                  });
            });
    Catalog after = execution.catalog();
    for (View view : after.views()) {
      View old = before.relation(view.id()) instanceof View it ? it : null;
      if (view.suspension() != null) {
        if (old != null && old.suspension() == null) {
          execution.warn(SqlState.WARNING, view.suspension().message());
        }
      } else if (after.pathways().owns(view.id())
          && (old == null || old.revision() != view.revision())) {
        execution.cancellation().check();
        execution
            .engine()
            .viewPlans()
            .plan(view, after, execution.transaction().reading().snapshot());
      }
    }
  }
}
