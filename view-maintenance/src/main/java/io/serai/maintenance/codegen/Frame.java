package io.serai.maintenance.codegen;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The batch that a program is working on, and the errors that its rows have raised.
 *
 * <p>A call that fails gives NULL and its row goes on, so no step has to look out for errors. Only
 * a row's first error counts, which is the one that PostgreSQL would have stopped at.
 */
public final class Frame {
  private static final Batch NO_INPUT = Batch.of(List.of());

  private final Rows survivors = new Rows();
  private Batch input = NO_INPUT;
  private Runnable checkIn = () -> {};
  private @Nullable Problem @Nullable [] failures;

  private long batchNumber;

  Frame() {}

  /** Called by generated code, which it stops by throwing. */
  public void checkIn() {
    checkIn.run();
  }

  /** Called by generated code. */
  public void fail(int row, SeraiException error) {
    if (error.state() == SqlState.OUT_OF_MEMORY) {
      // It depends on the batch, so removing the row would not raise it again.
      throw error;
    }
    if (failures == null) {
      failures = new Problem[input.size()];
    }
    if (failures[row] == null) {
      failures[row] = error.problem();
    }
  }

  void start(Batch batch, Runnable check) {
    input = batch;
    batchNumber++;
    checkIn = check;
    failures = null;
  }

  /** Starts on another frame's batch, with errors of its own. */
  void startBeside(Frame other) {
    start(other.input, other.checkIn);
  }

  boolean hasFailed(int row) {
    return failures != null && failures[row] != null;
  }

  Column column(int position) {
    return input.column(position);
  }

  /** Counts the batches, from 1. */
  long batchNumber() {
    return batchNumber;
  }

  int size() {
    return input.size();
  }

  /** Reports every error, and returns those of the rows that raised none. */
  Rows withoutFailures(Rows rows, RowErrors errors) {
    @Nullable Problem[] raised = failures;
    if (raised == null) {
      return rows;
    }
    for (int row = 0; row < raised.length; row++) {
      Problem problem = raised[row];
      if (problem != null) {
        errors.add(problem, input.weight(row));
      }
    }
    int[] kept = survivors.reserve(rows.count());
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      kept[count] = rows.get(i);
      count += raised[rows.get(i)] == null ? 1 : 0;
    }
    return survivors.first(count);
  }
}
