package io.serai.maintenance.dataflow;

import io.serai.core.column.BatchSink;
import io.serai.core.error.SqlState;
import io.serai.core.table.Selection;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.util.Objects;

/** The input of one step: how each relation has changed. In a first step, that is all its rows. */
@FunctionalInterface
public interface Feed {
  void read(long relation, Selection selection, BatchSink sink);

  static Feed allRows(Contents contents) {
    return (relation, selection, sink) -> table(contents, relation).scan(selection, sink);
  }

  static Feed changes(Contents from, Contents to) {
    return (relation, selection, sink) -> {
      TableVersion before = table(from, relation);
      TableVersion after = table(to, relation);
      if (!after.equals(before)) {
        if (!after.layout().equals(before.layout())) {
          throw SqlState.SERIALIZATION_FAILURE
              .error("a view that was being read has been replaced by one with other columns")
              .hint("Run the statement again.");
        }
        after.changesSince(before, selection, sink);
      }
    };
  }

  private static TableVersion table(Contents contents, long id) {
    return Objects.requireNonNull(contents.table(id), "a plan reads a table that is not stored");
  }
}
