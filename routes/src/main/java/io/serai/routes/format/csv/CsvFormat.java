package io.serai.routes.format.csv;

import io.serai.routes.format.Row;
import io.serai.routes.option.Options;
import io.serai.routes.record.Format;
import io.serai.routes.record.Input;
import io.serai.routes.record.RecordReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Values parted by commas, or by whichever separator the file turns out to have. */
public final class CsvFormat implements Format {
  @Override
  public String name() {
    return "csv";
  }

  @Override
  public List<String> extensions() {
    return List.of("csv", "txt", "psv");
  }

  @Override
  public List<String> options() {
    return DelimitedReader.OPTIONS;
  }

  @Override
  public RecordReader reader(Options options) {
    return new DelimitedReader(options, ",");
  }

  /** Lends each row that is not blank, wherever the header may be. */
  public static void forEachRow(Input input, Consumer<Row> out) throws IOException {
    new DelimitedReader(new Options("a sheet", Map.of()), ",")
        .scan(input, (rows, separator) -> rows.forEachFilled(out));
  }
}
