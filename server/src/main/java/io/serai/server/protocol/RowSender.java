package io.serai.server.protocol;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.error.Problem;
import io.serai.core.value.ValueFormat;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.Session;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Prints a result's values from their columns straight into the client's buffer. */
abstract class RowSender implements ResultSink {
  private static final int NULL_LENGTH = -1;

  final Session session;
  final Replies replies;
  final Formats formats;
  private ValueFormat[] printers = {};

  RowSender(Session session, Replies replies, Formats formats) {
    this.session = session;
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
    for (int row = 0; row < rows.size(); row++) {
      for (long copies = rows.weight(row); copies > 0; copies--) {
        if (!take(rows, row)) {
          return;
        }
      }
    }
  }

  @Override
  public final void notice(Problem notice) {
    replies.notice(notice);
  }

  /** Takes one copy of a row, and says whether more are wanted. */
  boolean take(Batch rows, int row) {
    print(rows, row, replies.buffer());
    replies.flushIfFull();
    return true;
  }

  final void print(Batch rows, int row, MessageBuffer out) {
    out.begin('D').smallInteger(printers.length);
    Heap heap = out.heap();
    for (int i = 0; i < printers.length; i++) {
      Column column = rows.column(i);
      int at = heap.allocate(Integer.BYTES);
      if (column.isNull(row)) {
        out.setInteger(at, NULL_LENGTH);
      } else {
        printers[i].print(column.word(row), column.heap(), heap);
        out.setInteger(at, heap.size() - at - Integer.BYTES);
      }
    }
    out.end();
  }
}
