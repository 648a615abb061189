package io.serai.warehouse.engine;

import io.serai.catalog.Catalog;
import io.serai.maintenance.timeline.Changeset;
import io.serai.storage.Contents;
import java.util.function.Consumer;

/** Writes what describes a catalog in the commit that changes it. */
@FunctionalInterface
public interface CatalogFollower {
  CatalogFollower NONE = (before, after) -> changes -> {};

  /**
   * Does the work that needs no commit thread, for a change that may yet be refused.
   *
   * @return what writes, if the change does commit
   */
  Consumer<Changeset> prepare(Contents before, Catalog after);
}
