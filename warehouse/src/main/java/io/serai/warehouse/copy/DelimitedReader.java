package io.serai.warehouse.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.serai.core.column.Column;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.ValueFormat;
import io.serai.sql.syntax.Quoting;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads COPY's text and CSV formats. */
final class DelimitedReader implements RowReader {
  private static final int MAX_SHOWN = 100;
  private static final List<Character> LIKELY_DELIMITERS = List.of(',', ';', '\t', '|');

  private final CopyInput in;
  private final CopyOptions options;
  private final List<String> names;
  private final ValueFormat[] formats;
  private final boolean[] forceNull;
  private final boolean[] forceNotNull;
  private final Consumer<Problem> warnings;
  private final Lines lines;
  private final Fields fields;
  private boolean isBeforeHeader;

  /** The column whose value is being read, or -1. */
  private int column = -1;

  DelimitedReader(
      CopyInput in,
      CopyOptions options,
      List<String> names,
      ValueFormat[] formats,
      Consumer<Problem> warnings) {
    this.warnings = warnings;
    this.in = in;
    this.options = options;
    this.names = names;
    this.formats = formats;
    this.forceNull = options.forced("force_null", names);
    this.forceNotNull = options.forced("force_not_null", names);
    this.lines = new Lines(in, options);
    this.fields = new Fields(options, names.size());
    this.isBeforeHeader = options.hasHeader;
  }

  @Override
  public boolean read(Column[] columns) throws IOException {
    if (isBeforeHeader && !readHeader()) {
      return false;
    }
    if (!lines.next()) {
      return false;
    }
    split();
    if (fields.count() != columns.length && (columns.length > 0 || lines.length() > 0)) {
      throw wrongCount();
    }
    try {
      for (column = 0; column < columns.length; column++) {
        append(columns[column]);
      }
    } catch (SeraiException refused) {
      throw withLikelyCause(refused);
    }
    column = -1;
    return true;
  }

  @Override
  public long line() {
    return lines.number();
  }

  @Override
  public String place() {
    if (column >= 0) {
      return ", column " + names.get(column) + ": " + shown(fields.text(column));
    }
    return lines.length() == 0 ? "" : ": " + shown(lineText());
  }

  private void append(Column target) {
    int start = fields.start(column);
    int end = fields.end(column);
    boolean isNull =
        fields.isNull(column)
            ? !forceNotNull[column]
            : forceNull[column] && options.isNullText(fields.bytes(), start, end);
    if (isNull) {
      target.appendNull();
    } else {
      target.append(formats[column].parse(fields.bytes(), start, end - start, target.heap()));
    }
  }

  private void split() {
    fields.split(in.bytes, in.start, in.start + lines.length());
  }

  private boolean readHeader() throws IOException {
    isBeforeHeader = false;
    if (!lines.next()) {
      return false;
    }
    split();
    List<String> header = IntStream.range(0, fields.count()).mapToObj(fields::text).toList();
    if (options.matchesHeader) {
      requireNames(header);
    } else if (!header.equals(names)
        && header.size() == names.size()
        && header.containsAll(names)) {
      warnings.accept(
          SqlState.WARNING
              .error("the header names the columns in another order than they are read in")
              .hint(
                  "Fields are taken by position. List the columns: COPY … (%s) FROM STDIN."
                      .formatted(header.stream().map(Quoting::name).collect(joining(", "))))
              .problem());
    }
    return true;
  }

  private void requireNames(List<String> header) {
    if (header.size() != names.size()) {
      throw SqlState.BAD_COPY_FILE_FORMAT.error(
          "wrong number of fields in header line: expected " + names.size());
    }
    for (int i = 0; i < names.size(); i++) {
      if (!header.get(i).equals(names.get(i))) {
        throw SqlState.BAD_COPY_FILE_FORMAT.error(
            "column name mismatch in header line field %d: got \"%s\", expected \"%s\""
                .formatted(i + 1, header.get(i), names.get(i)));
      }
    }
  }

  private SeraiException wrongCount() {
    SeraiException error =
        SqlState.BAD_COPY_FILE_FORMAT.error(
            fields.count() > names.size()
                ? "extra data after last expected column"
                : "missing data for column \"" + names.get(fields.count()) + "\"");
    String line = lineText();
    if (line.isBlank()) {
      return error.hint("The line is empty. Remove it.");
    }
    for (char other : LIKELY_DELIMITERS) {
      if (line.chars().filter(found -> found == other).count() == names.size() - 1
          && other != options.delimiter) {
        String spelled = other == '\t' ? "E'\\t'" : "'" + other + "'";
        return error.hint("The line would fit with the option DELIMITER " + spelled + ".");
      }
    }
    return error;
  }

  private SeraiException withLikelyCause(SeraiException refused) {
    if (refused.state() == SqlState.CHARACTER_NOT_IN_REPERTOIRE) {
      return refused.hint("Name the data's encoding, as in ENCODING 'WIN1252'.");
    }
    if (fields.text(column).equalsIgnoreCase(names.get(column))) {
      return refused.hint(
          "The line looks like a header. The option HEADER skips one, if it is the first line.");
    }
    return refused;
  }

  private String lineText() {
    return new String(in.bytes, in.start, lines.length(), UTF_8);
  }

  private static String shown(String text) {
    boolean isLong = text.codePointCount(0, text.length()) > MAX_SHOWN;
    return '"'
        + (isLong ? text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN)) + "..." : text)
        + '"';
  }
}
