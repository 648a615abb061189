package io.serai.modeling.vault.load;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Edit;
import io.serai.core.table.Selection;
import io.serai.maintenance.timeline.Changeset;

/** Where a load reads and writes a vault's tables. */
interface Destination {
  /** The timestamp that becomes {@code load_ts}. */
  long timestamp();

  /** Reads a table, with all that has been written to it. */
  void scan(long table, Selection selection, BatchSink sink);

  /** Takes rows that the table does not hold yet. */
  void append(long table, Batch rows);

  void report(Incident incident);

  /** The open commit. */
  record Committing(Changeset changes, long timestamp) implements Destination {
    @Override
    public void scan(long table, Selection selection, BatchSink sink) {
      requireNonNull(changes.table(table)).scan(selection, sink);
    }

    @Override
    public void append(long table, Batch rows) {
      changes.apply(Edit.append(table, rows));
    }

    @Override
    public void report(Incident incident) {
      changes.apply(incident.toEdit());
    }
  }
}
