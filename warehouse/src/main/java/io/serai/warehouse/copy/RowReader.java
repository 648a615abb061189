package io.serai.warehouse.copy;

import org.jspecify.annotations.Nullable;

/** Reads rows in one of COPY's formats. Its errors say where they lie. */
interface RowReader extends AutoCloseable {
  /** The next rows, which are lent until the call after; null after the last. */
  @Nullable ReadRows next();

  /** The last line that it has looked at; in the binary format, the row. */
  long line();

  @Override
  default void close() {}
}
