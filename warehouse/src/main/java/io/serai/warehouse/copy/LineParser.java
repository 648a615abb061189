package io.serai.warehouse.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.serai.core.column.Column;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.ValueFormat;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns lines of text or CSV into rows. An instance serves one thread at a time. */
final class LineParser {
  private static final int MAX_SHOWN = 100;
  private static final List<Character> LIKELY_DELIMITERS = List.of(',', ';', '\t', '|');

  private final Destination destination;
  private final CopyOptions options;
  private final List<String> names;
  private final ValueFormat[] formats;
  private final boolean[] forceNull;
  private final boolean[] forceNotNull;
  private final Fields fields;

  LineParser(Destination destination) {
    this.destination = destination;
    this.options = destination.options();
    this.names = destination.names();
    this.formats = destination.newFormats();
    this.forceNull = options.forced("force_null", names);
    this.forceNotNull = options.forced("force_not_null", names);
    this.fields = new Fields(options, names.size());
  }

  /** Appends a line's values to the columns. */
  void parse(byte[] bytes, int from, int end, long line, Column[] columns) {
    try {
      fields.split(bytes, from, end);
      if (fields.count() != columns.length && (columns.length > 0 || end > from)) {
        throw wrongCount(text(bytes, from, end));
      }
    } catch (SeraiException failure) {
      throw inLine(failure, line, text(bytes, from, end));
    }
    int column = 0;
    try {
      for (; column < columns.length; column++) {
        append(column, columns[column]);
      }
    } catch (SeraiException refused) {
      throw withLikelyCause(refused, column)
          .within(
              destination.context(line)
                  + ", column "
                  + names.get(column)
                  + ": "
                  + shown(fields.text(column)));
    }
  }

  void checkHeader(byte[] bytes, int from, int end, long line, Consumer<Problem> warnings) {
    try {
      fields.split(bytes, from, end);
      checkNames(IntStream.range(0, fields.count()).mapToObj(fields::text).toList(), warnings);
    } catch (SeraiException failure) {
      throw inLine(failure, line, text(bytes, from, end));
    }
  }

  private void append(int column, Column target) {
    byte[] bytes = fields.bytes(column);
    int start = fields.start(column);
    int end = fields.end(column);
    boolean isNull =
        fields.isNull(column)
            ? !forceNotNull[column]
            : forceNull[column] && options.isNullText(bytes, start, end);
    if (isNull) {
      target.appendNull();
    } else {
      target.append(formats[column].parse(bytes, start, end - start, target.heap()));
    }
  }

  private void checkNames(List<String> header, Consumer<Problem> warnings) {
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

  private SeraiException wrongCount(String line) {
    SeraiException error =
        SqlState.BAD_COPY_FILE_FORMAT.error(
            fields.count() > names.size()
                ? "extra data after last expected column"
                : "missing data for column \"" + names.get(fields.count()) + "\"");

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

  private SeraiException withLikelyCause(SeraiException refused, int column) {
    if (refused.state() == SqlState.CHARACTER_NOT_IN_REPERTOIRE) {
      return refused.hint("Name the data's encoding, as in ENCODING 'WIN1252'.");
    }
    if (fields.text(column).equalsIgnoreCase(names.get(column))) {
      return refused.hint(
          "The line looks like a header. The option HEADER skips one, if it is the first line.");
    }
    return refused;
  }

  private SeraiException inLine(SeraiException failure, long line, String text) {
    return failure.within(destination.context(line) + (text.isEmpty() ? "" : ": " + shown(text)));
  }

  private static String text(byte[] bytes, int from, int end) {
    return new String(bytes, from, end - from, UTF_8);
  }

  private static String shown(String text) {
    boolean isLong = text.codePointCount(0, text.length()) > MAX_SHOWN;
    return '"'
        + (isLong ? text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN)) + "..." : text)
        + '"';
  }
}
