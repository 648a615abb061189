package io.serai.storage;

import io.serai.core.column.BatchSink;
import java.util.function.BooleanSupplier;

/** One scan, in which any threads may take part. Each chunk goes to one of them. */
public interface SharedScan {
  /**
   * Takes chunks and sends their rows, until none is left or the sink is satisfied.
   *
   * @param goesOn is asked before each chunk but the first
   */
  void send(BatchSink sink, BooleanSupplier goesOn);

  /** How many rows the table stores, not counting copies. */
  long rows();

  /** Whether every chunk has been taken. */
  boolean isTaken();
}
