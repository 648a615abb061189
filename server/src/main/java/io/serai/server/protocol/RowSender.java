package io.serai.server.protocol;

import io.serai.core.column.Batch;
import io.serai.core.column.Heap;
import io.serai.core.error.Problem;
import io.serai.core.value.BinaryFormat;
import io.serai.core.value.ValueFormat;
import io.serai.server.protocol.Replies.Signal;
import io.serai.warehouse.CopyOutput;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.Session;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Prints a result's values from their columns straight into the client's buffer. */
abstract class RowSender implements ResultSink {
  final Session session;
  final Inbox inbox;
  final Replies replies;
  Formats formats;
  private ValueFormat[] printers = {};

  RowSender(Session session, Inbox inbox, Replies replies, Formats formats) {
    this.session = session;
    this.inbox = inbox;
    this.replies = replies;
    this.formats = formats;
  }

  @Override
  public void columns(List<ResultColumn> columns) {
    ZoneId zone = session.timeZone();
    printers = new ValueFormat[columns.size()];
    Arrays.setAll(printers, i -> formats.of(i, columns.get(i).type(), zone));
  }

  @Override
  public final void rows(Batch rows) {
    MessageBuffer out = replies.buffer();
    for (int row = 0; row < rows.size(); row++) {
      for (long copies = rows.weight(row); copies > 0; copies--) {
        BinaryFormat.appendRow(printers, rows, row, out.begin('D').heap());
        out.end();
        replies.flushIfFull();
      }
    }
  }

  @Override
  public final void notice(Problem notice) {
    replies.notice(notice);
  }

  @Override
  public final void idle() {
    replies.flush();
    inbox.checkConnected();
  }

  @Override
  public final InputStream copyIn(boolean binary, int columns, Runnable check) {
    replies.beginCopy('G', binary, columns);
    replies.flush();
    return new CopyData(inbox, check);
  }

  @Override
  public final CopyOutput copyOut(boolean binary, int columns) {
    replies.beginCopy('H', binary, columns);
    return new CopyOutput() {
      @Override
      public Heap beginRow() {
        return replies.buffer().begin(Message.COPY_DATA).heap();
      }

      @Override
      public void endRow() {
        replies.buffer().end();
        replies.flushIfFull();
      }

      @Override
      public void finish() {
        replies.signal(Signal.COPY_DONE);
      }
    };
  }
}
