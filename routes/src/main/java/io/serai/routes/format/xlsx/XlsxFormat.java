package io.serai.routes.format.xlsx;

import io.serai.routes.format.Row;
import io.serai.routes.option.Options;
import io.serai.routes.record.Format;
import io.serai.routes.record.Input;
import io.serai.routes.record.RecordReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;

/** One sheet of an Excel workbook. */
public final class XlsxFormat implements Format {
  @Override
  public String name() {
    return "xlsx";
  }

  @Override
  public List<String> extensions() {
    return List.of("xlsx", "xlsm");
  }

  @Override
  public List<String> options() {
    return WorkbookReader.OPTIONS;
  }

  @Override
  public RecordReader reader(Options options) {
    return new WorkbookReader(options);
  }

  /** By its first bytes. One in the old format counts, so that it is refused as such. */
  public static boolean isWorkbook(byte[] file) {
    byte[] signature = Arrays.copyOf(file, 8);
    return ReadableWorkbook.isOOXMLZipHeader(signature) || ReadableWorkbook.isOLE2Header(signature);
  }

  /** Lends each row that is not blank, with its sheet's name, of all sheets that are shown. */
  public static void forEachRow(Input input, BiConsumer<String, Row> out) throws IOException {
    try (Workbook workbook = Workbook.open(input)) {
      for (Sheet sheet : workbook.sheets()) {
        if (WorkbookReader.isShown(sheet)) {
          new SheetRows(workbook, sheet, 0).forEachFilled(row -> out.accept(sheet.getName(), row));
        }
      }
    }
  }
}
