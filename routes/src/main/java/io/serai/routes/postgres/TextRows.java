package io.serai.routes.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.postgresql.copy.CopyOut;

/** Gathers the rows of a query's answer into batches. */
final class TextRows {
  private final RowBuffer rows;
  private final List<Type> types;
  private final int[] cells;
  private final Consumer<Edit.Rows> sink;
  private final Tuple tuple = new Tuple();
  private long bytes;

  TextRows(long table, Layout layout, Consumer<Edit.Rows> sink) {
    this.rows = new RowBuffer(table, layout);
    this.types = layout.types();
    this.cells = IntStream.range(0, types.size()).toArray();
    this.sink = sink;
  }

  /** The fastest way, for a query without parameters. */
  void copy(Session session, String query) throws SQLException {
    CopyOut lines = session.copy().copyOut("COPY (" + query + ") TO STDOUT");
    for (byte[] line = lines.readFromCopy(); line != null; line = lines.readFromCopy()) {
      tuple.readCopyLine(line);
      add(line.length);
    }
    flush();
  }

  void fetch(Session session, String query, List<String> arguments, BooleanSupplier wanted)
      throws SQLException {
    byte[][] texts = new byte[cells.length][];
    session.fetch(
        query,
        arguments,
        row -> {
          int length = 0;
          for (int i = 0; i < texts.length; i++) {
            texts[i] = row.getBytes(i + 1);
            if (texts[i] != null && types.get(i).kind() == Kind.BYTEA) {
              // The driver decodes this one type.
              texts[i] = row.getString(i + 1).getBytes(UTF_8);
            }
            length += texts[i] == null ? 0 : texts[i].length;
          }
          tuple.readCells(texts);
          add(length);
          return wanted.getAsBoolean();
        });
    flush();
  }

  private void add(int length) {
    rows.add(tuple, cells, 1);
    bytes += length;
    if (rows.isFull() || bytes >= Batch.TARGET_BYTES) {
      flush();
    }
  }

  private void flush() {
    if (!rows.isEmpty()) {
      sink.accept(rows.take());
    }
    bytes = 0;
  }
}
