package io.serai.maintenance.codegen;

import io.serai.core.column.Batch;

/** Compiled conditions and outputs. An instance reuses its buffers, so it serves one thread. */
public interface RowProgram {
  /**
   * The outputs of the rows that meet every condition, with their weights, in their order. A row
   * that raises an error is reported and left out.
   *
   * @return a batch that may share parts of the input, and is valid until either is next used
   */
  Batch run(Batch input, RowErrors errors);
}
