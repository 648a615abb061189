package io.serai.warehouse.transaction;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.storage.TableVersion;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a transaction finds in the store. It takes its snapshot when it first reads them.
 */
final class StoredRows implements TableRows {
  private final Supplier<TableVersion> inSnapshot;
  private @Nullable TableVersion version;

  StoredRows(Supplier<TableVersion> inSnapshot) {
    this.inSnapshot = inSnapshot;
  }

  TableVersion version() {
    if (version == null) {
      version = inSnapshot.get();
    }
    return version;
  }

  void moveTo(TableVersion later) {
    version = later;
  }

  @Override
  public long rowCount() {
    return version().rowCount();
  }

  @Override
  public void scan(Selection selection, BatchSink sink) {
    version().scan(selection, sink);
  }

  @Override
  public long[] copies(Batch rows) {
    return version().count(rows);
  }

  @Override
  public long[] count(List<Integer> columnIds, Batch keys, Runnable checkIn) {
    KeyCounts found = KeyCounts.of(version().layout(), columnIds);
    Batch sought = KeyCounts.withoutNulls(keys);
    if (!sought.isEmpty()) {
      KeyCounts wanted = KeyCounts.of(version().layout(), columnIds);
      Batch forms = wanted.forms(sought);
      for (int row = 0; row < forms.size(); row++) {
        wanted.add(forms, row, 1);
      }
      scan(KeyCounts.seeking(columnIds, columnIds, sought, checkIn), counting(wanted, found));
    }
    return found.of(keys);
  }

  /** What other transactions have added to each key's count since, for those that count above 0. */
  KeyCounts changesTo(KeyCounts keys, List<Integer> columnIds, TableVersion latest) {
    KeyCounts changes = KeyCounts.of(latest.layout(), columnIds);
    latest.changesSince(version(), Selection.of(columnIds), counting(keys, changes));
    return changes;
  }

  /** Counts only the rows whose keys are wanted, since it may be sent all of a table. */
  private static BatchSink counting(KeyCounts wanted, KeyCounts counts) {
    return rows -> {
      Batch forms = counts.forms(rows);
      for (int row = 0; row < forms.size(); row++) {
        if (wanted.get(forms, row) > 0) {
          counts.add(forms, row, forms.weight(row));
        }
      }
    };
  }
}
