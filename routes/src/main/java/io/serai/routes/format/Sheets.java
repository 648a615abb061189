package io.serai.routes.format;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SheetReader;
import io.serai.routes.format.csv.CsvFormat;
import io.serai.routes.format.xlsx.XlsxFormat;
import io.serai.routes.record.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Lends the readers of workbooks and CSV files to those who want cells rather than a table. */
public final class Sheets implements SheetReader {
  @Override
  public List<Line> read(byte[] file, int maxCells) throws IOException {
    Lines lines = new Lines(maxCells);
    Input input = new Bytes(file);
    if (XlsxFormat.isWorkbook(file)) {
      XlsxFormat.forEachRow(input, lines::add);
    } else {
      CsvFormat.forEachRow(input, row -> lines.add("", row));
    }
    return lines.all;
  }

  private static final class Lines {
    private final List<Line> all = new ArrayList<>();
    private final int maxCells;
    private long cells;

    Lines(int maxCells) {
      this.maxCells = maxCells;
    }

    void add(String sheet, Row row) {
      Line line = new Line(sheet, row.line(), row.cells().subList(0, row.extent()));
      SeraiException fault = row.fault();
      if (fault != null) {
        throw NotData.error(line.place() + ": " + fault.getMessage());
      }
      if (sheet.isEmpty() && line.cells().stream().anyMatch(it -> it.indexOf('\uFFFD') >= 0)) {
        throw SqlState.CHARACTER_NOT_IN_REPERTOIRE
            .error(line.place() + ": the text is not UTF-8")
            .hint("Save the file as \"CSV UTF-8\", or as a workbook.");
      }
      cells += row.size();
      if (cells > maxCells) {
        throw SqlState.PROGRAM_LIMIT_EXCEEDED.error(
            "the file has more than " + maxCells + " cells");
      }
      all.add(line);
    }
  }

  private static final class Bytes implements Input {
    private final byte[] bytes;

    Bytes(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public String name() {
      return "the file";
    }

    @Override
    public InputStream open() {
      return new ByteArrayInputStream(bytes);
    }
  }
}
