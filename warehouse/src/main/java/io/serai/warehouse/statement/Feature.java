package io.serai.warehouse.statement;

import io.serai.catalog.RepositoryTable;
import io.serai.warehouse.engine.Engine;
import java.util.List;

/**
 * A part of a warehouse with statements or threads of its own, found by the service loader. Each
 * warehouse makes its own instances, starts them in the order listed and stops them in reverse.
 */
public interface Feature {
  /** The repository tables that it fills, which are made in any folder that lacks them. */
  default List<RepositoryTable> tables() {
    return List.of();
  }

  /** Called before any feature starts, and so before any source brings a change. */
  default void prepare(Engine engine) {}

  /** Called once the catalog is recovered and the views are filling, before any session begins. */
  void start(Engine engine, Statements statements);

  /** Called after the last statement has ended, while the timeline still takes transactions. */
  default void stop() {}
}
