package io.serai.warehouse.copy;

import io.serai.catalog.Attribute;
import io.serai.catalog.LocalTable;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Dates;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.table.StatementWrites;
import io.serai.warehouse.table.TableWriter;
import io.serai.warehouse.transaction.RefusedRow;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One run of COPY FROM: reads rows as they arrive, and adds them to the transaction in batches. */
final class Load {
  private final Execution execution;
  private final CopyOptions options;
  private final Destination destination;
  private final StatementWrites writes;
  private final TableWriter writer;

  /** The position in the table of each column that the data gives. */
  private final int[] given;

  /** Holds the values of the other columns. */
  private final Batch filled;

  private final Map<Integer, Consumer<Column>> defaults = new HashMap<>();

  Load(Execution execution, LocalTable table, List<Attribute> given, CopyOptions options) {
    this.execution = execution;
    this.options = options;
    this.writes = new StatementWrites(execution);
    this.writer = writes.to(table);
    this.given = given.stream().mapToInt(table.columns()::indexOf).toArray();
    this.filled = Batch.of(table.layout().types());
    this.destination =
        new Destination(
            table.name(),
            given.stream().map(Attribute::name).toList(),
            filled.select(this.given).types(),
            options,
            execution.settings().current().zone(),
            Dates.of(execution.transaction().startedAt()));
    for (Attribute column : table.columns()) {
      if (!given.contains(column)) {
        defaults.put(
            table.columns().indexOf(column),
            execution.binder().rowsOf(table).defaultValues(column));
      }
    }
  }

  /** Returns how many rows there were. */
  long run() {
    InputStream client =
        execution.sink().copyIn(options.isBinary, given.length, execution.cancellation()::check);
    try {
      CopyInput in =
          new CopyInput(options.isBinary ? client : Encodings.toUtf8(client, options.encoding));
      try (RowReader reader = reader(in)) {
        long count = 0;
        for (ReadRows rows = reader.next(); rows != null; rows = reader.next()) {
          insert(rows);
          count += rows.batch.size();
        }
        writes.finish();
        if (in.has(1)) {
          execution.warn(
              SqlState.WARNING,
              "what follows the end marker \\. on line " + reader.line() + " is ignored");
          client.transferTo(OutputStream.nullOutputStream());
        }
        return count;
      }
    } catch (IOException e) {
      throw destination.unreadable(e);
    }
  }

  private RowReader reader(CopyInput in) {
    return options.isBinary
        ? new BinaryReader(in, destination)
        : new DelimitedReader(in, destination, execution::notice);
  }

  private void insert(ReadRows rows) {
    execution.cancellation().check();
    Batch batch = withDefaults(rows.batch);
    execution.transaction().requireRoom(batch.bytes());
    try {
      writer.insert(writer.completed(batch));
    } catch (SeraiException refused) {
      throw refused.getCause() instanceof RefusedRow row
          ? refused.within(destination.context(rows.line(row.position())))
          : refused;
    }
  }

  private Batch withDefaults(Batch rows) {
    filled.clear();
    defaults.forEach(
        (position, values) -> {
          for (int row = 0; row < rows.size(); row++) {
            values.accept(filled.column(position));
          }
        });
    Column[] columns = filled.columns().clone();
    for (int i = 0; i < given.length; i++) {
      columns[given[i]] = rows.column(i);
    }
    return new Batch(columns, rows.weights(), rows.size());
  }
}
