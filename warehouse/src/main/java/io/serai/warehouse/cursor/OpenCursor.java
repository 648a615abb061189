package io.serai.warehouse.cursor;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.ClientStatement.Motion;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.RowSource;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place among a statement's rows: before the first, on one, or after the last. */
public final class OpenCursor {
  private final RowSource source;
  private final NumberedRows rows;
  private final ClientStatement.@Nullable Declare declaration;
  private final Instant openedAt = Instant.now();
  private long position;

  /** Whether the transaction that declared it WITH HOLD has committed. */
  private boolean isHeld;

  private boolean isClosed;

  OpenCursor(RowSource source, ClientStatement.@Nullable Declare declaration) {
    this.source = source;
    this.declaration = declaration;
    this.rows = new NumberedRows(source, declaration != null && declaration.scroll());
  }

  public List<ResultColumn> columns() {
    return source.columns();
  }

  /** Null for one that the protocol or the Java API has opened. */
  public ClientStatement.@Nullable Declare declaration() {
    return declaration;
  }

  public Instant openedAt() {
    return openedAt;
  }

  /** What the statement did, once the cursor has passed its last row; else null. */
  public @Nullable CommandTag outcome() {
    return position > rows.count() ? source.tag() : null;
  }

  /**
   * Moves on over up to so many rows, and counts them.
   *
   * @param wait whether an endless source is waited for, until it has given one row
   */
  public long forward(long limit, Execution caller, boolean wait, BatchSink sink) {
    return step(1, limit, caller, wait, sink);
  }

  /** Moves as FETCH does, and counts the rows that it passes over or lands on. */
  long move(Motion motion, long count, Execution caller, BatchSink sink) {
    if (motion == Motion.STEPS && count > 0) {
      return forward(count, caller, true, sink);
    }
    if (motion == Motion.STEPS && count < 0) {
      requireScroll();
      return step(-1, -count, caller, true, sink);
    }
    if (motion != Motion.ABSOLUTE) {
      return jump(LongMath.saturatedAdd(position, count), caller, sink);
    }
    if (count >= 0) {
      return jump(count, caller, sink);
    }
    requireScroll();
    rows.complete(caller);
    return jump(rows.count() + 1 + count, caller, sink);
  }

  boolean isOnRow() {
    return position > 0 && position <= rows.count();
  }

  /** Whether its statement is paused in the middle of its transaction's snapshot. */
  boolean isPaused() {
    return !rows.isComplete() && !source.isEndless();
  }

  void complete(Execution caller) {
    if (isPaused()) {
      rows.complete(caller);
    }
  }

  boolean isHoldable() {
    return declaration != null && declaration.hold();
  }

  boolean isHeld() {
    return isHeld;
  }

  void hold() {
    isHeld = isHoldable();
  }

  void close() {
    isClosed = true;
    rows.close();
  }

  private long step(int direction, long limit, Execution caller, boolean wait, BatchSink sink) {
    if (isClosed) {
      throw SqlState.INVALID_CURSOR_NAME.error(
          "the cursor is closed, or its transaction has ended");
    }
    Batch out = newBatch();
    long passed = 0;
    for (; passed < limit && land(position + direction, caller, wait && passed == 0); passed++) {
      rows.copy(position, out);
      if (out.isFull()) {
        caller.cancellation().check();
        sink.accept(out);
        out.clear();
      }
    }
    if (!out.isEmpty()) {
      sink.accept(out);
    }
    return passed;
  }

  private long jump(long target, Execution caller, BatchSink sink) {
    if (target <= position && position > 0) {
      requireScroll();
    }
    if (!land(target, caller, true)) {
      return 0;
    }
    Batch out = newBatch();
    rows.copy(position, out);
    sink.accept(out);
    return 1;
  }

  /** Goes to a row or, if there is none, to the end on that side. */
  private boolean land(long row, Execution caller, boolean wait) {
    if (row > 0 && rows.seek(row, caller, wait)) {
      position = row;
      return true;
    }
    if (row <= 0) {
      position = 0;
    } else if (rows.isComplete()) {
      position = rows.count() + 1;
    }
    return false;
  }

  private Batch newBatch() {
    return Batch.of(Lists.transform(columns(), ResultColumn::type));
  }

  private void requireScroll() {
    if (declaration == null || !declaration.scroll()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error("cursor can only scan forward")
          .hint("Declare it with SCROLL option to enable backward scan.");
    }
  }
}
