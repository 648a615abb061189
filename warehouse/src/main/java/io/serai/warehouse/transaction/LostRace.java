package io.serai.warehouse.transaction;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The errors that come of another transaction having committed first. */
final class LostRace {
  private LostRace() {}

  static SeraiException error() {
    return SqlState.SERIALIZATION_FAILURE
        .error("could not serialize access due to concurrent update")
        .hint("Run the transaction again.");
  }

  /** Marks an error, such as a duplicate key, that the transaction's snapshot did not foretell. */
  static SeraiException causing(SeraiException error) {
    return error.causedBy(error());
  }

  static boolean explains(@Nullable Throwable failure) {
    return failure instanceof SeraiException known
        && (known.state() == SqlState.SERIALIZATION_FAILURE || explains(known.getCause()));
  }
}
