package io.serai.modeling.vault.load;

import io.serai.catalog.Catalog;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Historian;
import io.serai.storage.Contents;
import io.serai.warehouse.engine.Engine;
import org.jspecify.annotations.Nullable;

/**
 * Loads every vault after each transaction. A vault that the transaction itself makes is left to
 * its {@link FirstLoad}. Only the commit thread uses it.
 */
final class Loader implements Historian {
  private final Engine engine;
  private Plan plan;

  Loader(Engine engine) {
    this.engine = engine;
    this.plan = Plan.of(engine.catalog());
  }

  @Override
  public @Nullable Watch watch(Changeset changes) {
    Plan before = planOf(changes);
    return before.catalog().vaults().all().isEmpty()
        ? null
        : new EntryLoad(before, this::planOf, changes, new Failures(engine, changes));
  }

  /** Plans again whenever the catalog is another object. */
  @SuppressWarnings("ReferenceEquality")
  private Plan planOf(Contents contents) {
    Catalog catalog = engine.catalogOf(contents);
    if (catalog != plan.catalog()) {
      plan = Plan.of(catalog);
    }
    return plan;
  }
}
