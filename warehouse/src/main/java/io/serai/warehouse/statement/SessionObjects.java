package io.serai.warehouse.statement;

import io.serai.core.error.SqlState;
import io.serai.warehouse.Names;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.cursor.Cursors;
import io.serai.warehouse.usage.Trace;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** What a session keeps by name from one statement to the next. */
public record SessionObjects(
    int sessionId, Names<Optional<PreparedStatement>> statements, Cursors cursors, Trace trace) {
  private static final AtomicInteger IDS = new AtomicInteger();

  public SessionObjects(Trace trace) {
    this(
        IDS.incrementAndGet() & Integer.MAX_VALUE,
        new Names<>(
            "prepared statement",
            SqlState.INVALID_SQL_STATEMENT_NAME,
            SqlState.DUPLICATE_PREPARED_STATEMENT,
            statement -> {}),
        new Cursors(),
        trace);
  }
}
