package io.serai.warehouse.copy;

import io.serai.core.column.Column;
import java.io.IOException;

/** Reads rows in one of COPY's formats. */
interface RowReader {
  /** Appends the next row's values to the columns, or returns false after the last row. */
  boolean read(Column[] columns) throws IOException;

  /** The line that is being read; in the binary format, the row. */
  long line();

  /** What PostgreSQL adds after the line's number, to say where reading it has failed. */
  String place();
}
