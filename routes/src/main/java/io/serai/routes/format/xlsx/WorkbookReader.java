package io.serai.routes.format.xlsx;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.primitives.Ints;
import io.serai.routes.format.NotData;
import io.serai.routes.format.Row;
import io.serai.routes.format.grid.Grid;
import io.serai.routes.option.Options;
import io.serai.routes.record.Input;
import io.serai.routes.record.RecordReader;
import io.serai.routes.record.Records;
import io.serai.routes.record.Records.Form;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Reads the sheet that is named, or else the only one that holds a table. */
final class WorkbookReader implements RecordReader {
  static final List<String> OPTIONS =
      Stream.concat(Stream.of("sheet"), Grid.OPTIONS.stream()).toList();

  private static final JsonFactory JSON = new JsonFactory();

  private final Grid grid;
  private final Optional<String> sheetName;

  WorkbookReader(Options options) {
    grid = new Grid(options);
    sheetName = options.text("sheet").map(String::strip);
  }

  @Override
  public void read(Input input, Records records) throws IOException {
    try (Workbook workbook = Workbook.open(input)) {
      Sheet sheet = sheetName.isPresent() ? named(workbook, sheetName.get()) : only(workbook);
      grid.read(new SheetRows(workbook, sheet, grid.skipRows()), "", records);
    }
  }

  @Override
  public void reread(String raw, String context, Records records) throws IOException {
    Row row = new Row(() -> raw);
    row.begin(1);
    if (!parse(raw, row)) {
      row.fail(NotData.error("the row is not a JSON array of plain values"));
    }
    grid.reread(row, grid.heading(context), records);
  }

  private static boolean parse(String raw, Row row) throws IOException {
    try (JsonParser parser = JSON.createParser(raw)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        return false;
      }
      for (JsonToken it = parser.nextToken(); it.isScalarValue(); it = parser.nextToken()) {
        Form form = it.isNumeric() ? Form.NUMBER : it.isBoolean() ? Form.BOOLEAN : Form.SPELT;
        row.add(form, parser.getValueAsString(""));
      }
      return parser.currentToken() == JsonToken.END_ARRAY && parser.nextToken() == null;
    } catch (JsonProcessingException malformed) {
      return false;
    }
  }

  private static Sheet named(Workbook workbook, String name) {
    return workbook.sheets().stream()
        .filter(sheet -> sheet.getName().strip().equalsIgnoreCase(name))
        .findFirst()
        .or(
            () ->
                Optional.ofNullable(Ints.tryParse(name))
                    .filter(number -> number > 0)
                    .flatMap(number -> workbook.book().getSheet(number - 1)))
        .orElseThrow(
            () ->
                NotData.error("the workbook has no sheet \"" + name + '"')
                    .hint(choices(workbook.sheets())));
  }

  /** A sheet of notes has at most one row with several cells. */
  private static Sheet only(Workbook workbook) throws IOException {
    List<Sheet> filled = new ArrayList<>();
    List<Sheet> tables = new ArrayList<>();
    for (Sheet sheet : workbook.sheets().stream().filter(WorkbookReader::isShown).toList()) {
      List<Row> sample = new SheetRows(workbook, sheet, 0).sample();
      if (!sample.isEmpty()) {
        filled.add(sheet);
      }
      if (sample.stream().filter(row -> row.filled() > 1).count() > 1) {
        tables.add(sheet);
      }
    }
    List<Sheet> candidates = tables.isEmpty() ? filled : tables;
    if (candidates.isEmpty()) {
      throw NotData.empty();
    }
    if (candidates.size() > 1) {
      throw NotData.error("the workbook has several sheets with data").hint(choices(candidates));
    }
    return candidates.get(0);
  }

  static boolean isShown(Sheet sheet) {
    return sheet.getVisibility() == SheetVisibility.VISIBLE;
  }

  private static String choices(List<Sheet> sheets) {
    return sheets.stream()
        .map(sheet -> "'" + sheet.getName() + "'")
        .collect(Collectors.joining(", ", "Set the option sheet to one of ", "."));
  }
}
