package io.serai.warehouse;

import io.serai.core.column.Heap;

/** Takes what {@code COPY … TO STDOUT} prints, a row at a time. */
public interface CopyOutput {
  /** The buffer to which the next row's bytes are appended. */
  Heap beginRow();

  void endRow();

  /** Called after the last row, unless the statement fails. */
  void finish();
}
