package io.serai.warehouse.evolution;

import io.serai.catalog.Catalog;
import io.serai.catalog.TableChange;
import java.time.Instant;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Something built on tables that changes with them, in the same commit. It is found by the service
 * loader, and takes its turn before views do.
 *
 * <p>It must be a function of its argument, since it runs again on a later catalog and for {@code
 * EXPLAIN CHANGE}. A source cannot take its change back, so it must refuse none of a source's.
 */
public interface TableFollower {
  /**
   * One transaction's changes to tables.
   *
   * @param catalog has the changes, and the views as they were
   * @param at when the transaction committed, at its source
   */
  record Occasion(
      Catalog before,
      Catalog catalog,
      List<TableChange> changes,
      LongSupplier newIds,
      Instant at) {}

  Adaptation follow(Occasion occasion);
}
