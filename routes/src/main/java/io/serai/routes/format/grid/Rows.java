package io.serai.routes.format.grid;

import io.serai.routes.format.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file or a sheet, one after another. */
@FunctionalInterface
public interface Rows {
  int SAMPLE_ROWS = 100;
  int SAMPLE_CHARS = 1 << 20;

  /** The next row, which is lent until the call after; null at the end. */
  @Nullable Row next() throws IOException;

  /** The same, for the next row that is not blank. */
  default @Nullable Row nextFilled() throws IOException {
    Row row = next();
    while (row != null && row.fault() == null && row.extent() == 0) {
      row = next();
    }
    return row;
  }

  /** Takes copies of the first few rows that are not blank. */
  default List<Row> sample() throws IOException {
    List<Row> sample = new ArrayList<>();
    long chars = 0;
    while (sample.size() < SAMPLE_ROWS && chars < SAMPLE_CHARS) {
      Row row = nextFilled();
      if (row == null) {
        break;
      }
      sample.add(row.copy());
      chars += row.raw().get().length();
    }
    return sample;
  }

  /** Lends each of the remaining rows that is not blank. */
  default void forEachFilled(Consumer<Row> out) throws IOException {
    for (Row row = nextFilled(); row != null; row = nextFilled()) {
      out.accept(row);
    }
  }
}
