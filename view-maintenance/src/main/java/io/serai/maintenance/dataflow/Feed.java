package io.serai.maintenance.dataflow;

import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;

/** The input of one step: how each relation has changed. In a first step, that is all its rows. */
@FunctionalInterface
public interface Feed {
  void read(long relation, Selection selection, BatchSink sink);
}
