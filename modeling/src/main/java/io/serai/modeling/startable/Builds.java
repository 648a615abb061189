package io.serai.modeling.startable;

import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.statement.Execution;
import org.jspecify.annotations.Nullable;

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

  /** Returns once it is current or has stopped, and gives the cause of a failure. */
  static @Nullable Problem await(View startable, Execution execution) {
    for (long seen = Long.MIN_VALUE; ; execution.cancellation().check()) {
      try (Reading reading = execution.engine().maintainer().readAfter(seen, Cancellation.POLL)) {
        ViewStatus status = reading.view(startable.id());
        State state = status.state();
        if (state != State.FILLING && state != State.CATCHING_UP) {
          return state == State.FAILED ? status.problem() : null;
        }
        seen = reading.timestamp();
      }
    }
  }
}
