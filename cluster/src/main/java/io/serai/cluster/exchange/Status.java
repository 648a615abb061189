package io.serai.cluster.exchange;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.dataflow.FellBehind;
import io.serai.maintenance.dataflow.RunningPlan;
import org.jspecify.annotations.Nullable;

/**
 * How a channel's fragment stands on one member.
 *
 * @param fault what has stopped it
 * @param fellBehind why it has stopped without a fault
 */
record Status(
    long channel,
    long stateBytes,
    @Nullable Problem rowError,
    @Nullable Problem fault,
    @Nullable String fellBehind) {
  static Status of(long channel, RunningPlan fragment) {
    Throwable failure = fragment.failure();
    return failure == null
        ? new Status(channel, fragment.stateBytes(), fragment.rowError(), null, null)
        : failed(channel, failure);
  }

  static Status failed(long channel, Throwable failure) {
    return failure instanceof FellBehind
        ? new Status(channel, 0, null, null, failure.getMessage())
        : new Status(channel, 0, null, SeraiException.from(failure).problem(), null);
  }

  @Nullable Throwable failure() {
    if (fellBehind != null) {
      return new FellBehind(fellBehind);
    }
    return fault == null ? null : fault.toException();
  }
}
