package io.serai.modeling.startable;

import io.serai.catalog.View;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.statement.Execution;

/** Waits for Startables that are being built, or are catching up. */
final class Builds {
  private Builds() {}

  /** The step of SYNC. */
  static void awaitAll(Execution execution) {
    for (View view : execution.engine().catalog().views()) {
      if (view.isStartable()) {
        await(view, execution);
      }
    }
  }

  /** Returns once it is current, or has stopped. */
  static void await(View startable, Execution execution) {
    for (long seen = Long.MIN_VALUE; ; execution.cancellation().check()) {
      try (Reading reading = execution.engine().maintainer().readAfter(seen, Cancellation.POLL)) {
        State state = reading.view(startable.id()).state();
        if (state != State.FILLING && state != State.CATCHING_UP) {
          return;
        }
        seen = reading.timestamp();
      }
    }
  }
}
