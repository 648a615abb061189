package io.serai.maintenance.operator;

import io.serai.core.column.BatchSink;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.state.StateStore;

/** All that an operator sees of the dataflow around it. */
public interface OperatorContext {
  BatchSink output();

  RowErrors errors();

  StateStore state();

  /** Whether the inputs will only ever add rows, so that nothing need be kept for retractions. */
  boolean isInsertOnly();

  /** Lets the dataflow stop, by throwing, an operator that works for long without any output. */
  void checkIn();
}
