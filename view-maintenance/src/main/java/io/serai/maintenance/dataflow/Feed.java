package io.serai.maintenance.dataflow;

import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.storage.Contents;
import io.serai.storage.SharedScan;
import io.serai.storage.TableVersion;
import org.jspecify.annotations.Nullable;

/** The input of one step: how each relation has changed. In a first step, that is all its rows. */
@FunctionalInterface
public interface Feed {
  void read(long relation, Selection selection, BatchSink sink);

  /** What {@link #read} would send, if that is just a stored table's rows; else null. */
  default @Nullable SharedScan share(long relation, Selection selection) {
    return null;
  }

  /** The columns that a relation has now; null if they never change. */
  default @Nullable Layout layout(long relation) {
    return null;
  }

  static Feed allRows(Contents contents) {
    return withLayouts(
        contents,
        (relation, selection, sink) -> {
          TableVersion table = table(contents, relation);
          table.scan(requireColumns(table, selection), sink);
        });
  }

  static Feed changes(Contents from, Contents to) {
    return withLayouts(
        to,
        (relation, selection, sink) -> {
          TableVersion before = table(from, relation);
          TableVersion after = table(to, relation);
          if (!after.equals(before)) {
            if (!after.continues(before)) {
              throw changedShape();
            }
            after.changesSince(before, requireColumns(after, selection), sink);
          }
        });
  }

  private static Feed withLayouts(Contents contents, Feed rows) {
    return new Feed() {
      @Override
      public void read(long relation, Selection selection, BatchSink sink) {
        rows.read(relation, selection, sink);
      }

      @Override
      public Layout layout(long relation) {
        return table(contents, relation).layout();
      }
    };
  }

  /** Only a plan that is built beside the running one can be overtaken like this. */
  private static TableVersion table(Contents contents, long id) {
    TableVersion table = contents.table(id);
    if (table == null) {
      throw changedShape();
    }
    return table;
  }

  private static Selection requireColumns(TableVersion table, Selection selection) {
    if (!table.layout().columnIds().containsAll(selection.columnIds())) {
      throw changedShape();
    }
    return selection;
  }

  private static SeraiException changedShape() {
    return SqlState.SERIALIZATION_FAILURE
        .error("a table or view that was being read has been dropped, or has other columns")
        .hint("Run the statement again.");
  }
}
