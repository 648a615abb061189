package io.serai.warehouse.repository;

import io.serai.catalog.repository.Topic.Line;
import io.serai.maintenance.timeline.Transaction;
import java.util.Set;

/**
 * Versions rows that no catalog accounts for. They last no longer than this run of the warehouse.
 */
@FunctionalInterface
public interface Addenda {
  /** Puts some in the place of others that were added earlier. */
  Transaction replace(Set<Line> old, Set<Line> now);
}
