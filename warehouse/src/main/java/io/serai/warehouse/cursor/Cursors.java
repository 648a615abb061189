package io.serai.warehouse.cursor;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.Query;
import io.serai.warehouse.Names;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.RowSource;
import io.serai.warehouse.statement.Statements;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session's open cursors, which end with their transaction unless they are held. */
public final class Cursors {
  /** Each paused statement has a thread. Past so many, the oldest is run to its end. */
  private static final int MAX_PAUSED = 32;

  /** Oldest first. */
  private final Set<OpenCursor> open = new LinkedHashSet<>();

  private final Names<OpenCursor> declared =
      new Names<>("cursor", SqlState.INVALID_CURSOR_NAME, SqlState.DUPLICATE_CURSOR, this::close);

  /** Begins a statement. Any but a query or a subscription runs to its end at once. */
  public OpenCursor open(
      Statements.Command<?> command,
      ClientStatement.@Nullable Declare declaration,
      Execution execution) {
    List<OpenCursor> paused = open.stream().filter(OpenCursor::isPaused).toList();
    if (paused.size() >= MAX_PAUSED) {
      paused.get(0).complete(execution);
    }
    RowSource stream = command.stream(execution);
    OpenCursor cursor =
        new OpenCursor(
            stream != null ? stream : PausedStatement.begin(command, execution), declaration);
    try {
      if (!(command.statement() instanceof Query)) {
        cursor.complete(execution);
      }
      if (declaration != null) {
        declared.put(declaration.cursor().text(), cursor);
      }
    } catch (RuntimeException failure) {
      cursor.close();
      throw failure;
    }
    open.add(cursor);
    return cursor;
  }

  /** Those that DECLARE has opened. */
  public Names<OpenCursor> declared() {
    return declared;
  }

  public void close(OpenCursor cursor) {
    if (open.remove(cursor)) {
      cursor.close();
    }
  }

  /** Computes every cursor's remaining rows, which must not show what is about to be written. */
  public void completeAll(Execution caller) {
    open.forEach(cursor -> cursor.complete(caller));
  }

  /** Computes the remaining rows of the cursors that will outlive the transaction. */
  public void beforeCommit(Supplier<Execution> caller) {
    for (OpenCursor cursor : open) {
      if (cursor.isHoldable()) {
        cursor.complete(caller.get());
      }
    }
  }

  public void afterCommit() {
    open.forEach(OpenCursor::hold);
  }

  /** Closes all but the held ones. */
  public void endTransaction() {
    if (!open.isEmpty()) {
      declared.removeIf(cursor -> !cursor.isHeld());
      open.stream().filter(cursor -> !cursor.isHeld()).toList().forEach(this::close);
    }
  }
}
