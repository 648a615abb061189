package io.serai.warehouse.usage;

import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code query_statistics}.
 *
 * @param what null for statements of which only the number is known
 */
record StatementRow(
    long id, Instant startedAt, long calls, long nanos, long rows, @Nullable What what) {

  /** What all the calls of a row share. */
  record What(
      String user,
      String application,
      @Nullable String command,
      String text,
      long pattern,
      SqlState state,
      @Nullable Relation view) {

    What withText(String other) {
      return new What(user, application, command, other, pattern, state, view);
    }

    String outcome() {
      if (state == SqlState.SUCCESSFUL_COMPLETION) {
        return "succeeded";
      }
      return state == SqlState.QUERY_CANCELED ? "canceled" : "failed";
    }
  }

  StatementRow plus(StatementRow later) {
    return new StatementRow(
        id, startedAt, calls + later.calls, nanos + later.nanos, rows + later.rows, what);
  }
}
