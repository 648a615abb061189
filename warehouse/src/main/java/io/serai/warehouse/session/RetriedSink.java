package io.serai.warehouse.session;

import io.serai.core.column.Batch;
import io.serai.core.error.SqlState;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.CopyOutput;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.statement.ForwardingSink;
import io.serai.warehouse.transaction.TransactionControl.Shown;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sink of a statement that may be run again. A query of a source can fail with 40001 at any
 * point, and its client must get nothing twice.
 */
final class RetriedSink extends ForwardingSink {
  private final ResultSink client;
  private @Nullable List<ResultColumn> described;
  private Shown shown = Shown.NOTHING;

  RetriedSink(ResultSink client) {
    super(client);
    this.client = client;
  }

  Shown shown() {
    return shown;
  }

  @Override
  public void columns(List<ResultColumn> columns) {
    if (described == null) {
      described = columns;
      shown = Shown.COLUMNS;
      super.columns(columns);
    } else if (!described.equals(columns)) {
      throw SqlState.SERIALIZATION_FAILURE
          .error("the query's columns changed while it ran")
          .hint("Run it again.");
    }
  }

  @Override
  public void rows(Batch rows) {
    shown = rows.isEmpty() ? shown : Shown.ROWS;
    super.rows(rows);
  }

  /** For a statement that answers twice: to the client's data, and with rows. */
  @Override
  public void completed(CommandTag tag) {
    client.completed(tag);
  }

  @Override
  public InputStream copyIn(boolean binary, int columns, Runnable check) {
    shown = Shown.ROWS;
    return super.copyIn(binary, columns, check);
  }

  @Override
  public CopyOutput copyOut(boolean binary, int columns) {
    shown = Shown.ROWS;
    return super.copyOut(binary, columns);
  }
}
