package io.serai.warehouse.engine;

import io.serai.maintenance.view.Successor;
import org.jspecify.annotations.Nullable;

/**
 * The plan that a view will run on once a transaction commits.
 *
 * @param successor that plan, built beside the one that runs; null if the view is to be filled
 */
public record NextPlan(ViewPlan plan, @Nullable Successor successor) implements AutoCloseable {
  /** Frees what was built, unless the view has taken it over. */
  @Override
  public void close() {
    if (successor != null) {
      successor.close();
    }
  }
}
