package io.serai.warehouse.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement.Flag;
import io.serai.sql.syntax.Name;
import io.serai.warehouse.statement.Flags;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The options of one COPY, checked as PostgreSQL checks them. */
final class CopyOptions {
  private static final Set<String> NAMES =
      Set.of(
          "format",
          "freeze",
          "delimiter",
          "null",
          "header",
          "quote",
          "escape",
          "force_quote",
          "force_not_null",
          "force_null",
          "encoding");

  /** What a backslash gives a meaning to in the text format. */
  private static final String ESCAPABLE = "\\.abcdefghijklmnopqrstuvwxyz0123456789";

  private final Map<String, Flag> given = new HashMap<>();
  final boolean isBinary;
  final boolean isCsv;
  final byte delimiter;
  final byte quote;
  final byte escape;
  final byte[] nullText;
  final boolean hasHeader;
  final boolean matchesHeader;
  final Charset encoding;

  CopyOptions(List<Flag> options, boolean isFrom) {
    for (Flag option : options) {
      if (!NAMES.contains(option.name().text())) {
        throw Flags.unknown(option);
      }
      given.put(option.name().text(), option);
    }
    String format = format();
    isBinary = format.equals("binary");
    isCsv = format.equals("csv");
    checkFitsFormat(isFrom);
    delimiter = character("delimiter", isCsv ? "," : "\t");
    quote = character("quote", "\"");
    escape = character("escape", text("quote", "\""));
    String nulls = text("null", isCsv ? "" : "\\N");
    nullText = nulls.getBytes(UTF_8);
    Flag header = given.get("header");
    matchesHeader = header != null && "match".equalsIgnoreCase(header.value());
    hasHeader = matchesHeader || (header != null && Flags.isOn(header));
    refuseIf(matchesHeader && !isFrom, "cannot use \"match\" with HEADER in COPY TO");
    refuseIf(hasHeader && isBinary, "cannot specify HEADER in BINARY mode");
    checkDistinct(nulls);
    encoding = Encodings.named(text("encoding", "UTF8"));
  }

  /** Which of the columns one of the FORCE options names. */
  boolean[] forced(String name, List<String> columns) {
    boolean[] forced = new boolean[columns.size()];
    Flag option = given.get(name);
    if (option == null) {
      return forced;
    }
    if (option.columns().isEmpty() && !"*".equals(option.value())) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("argument to option \"" + name + "\" must be a list of column names")
          .at(option.name().position());
    }
    Arrays.fill(forced, option.columns().isEmpty());
    for (Name column : option.columns()) {
      if (!columns.contains(column.text())) {
        throw SqlState.INVALID_COLUMN_REFERENCE
            .error(
                "%s column \"%s\" not referenced by COPY"
                    .formatted(name.toUpperCase(Locale.ROOT), column))
            .at(column.position());
      }
      forced[columns.indexOf(column.text())] = true;
    }
    return forced;
  }

  boolean isNullText(byte[] bytes, int from, int end) {
    return end - from == nullText.length
        && Arrays.equals(bytes, from, end, nullText, 0, nullText.length);
  }

  private String format() {
    String format = text("format", "text");
    if (!Set.of("text", "csv", "binary").contains(format)) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("COPY format \"" + format + "\" not recognized")
          .hint("The formats are text, csv and binary.")
          .at(requireNonNull(given.get("format")).name().position());
    }
    return format;
  }

  private void checkFitsFormat(boolean isFrom) {
    for (String name : List.of("delimiter", "null")) {
      if (isBinary && given.containsKey(name)) {
        throw SqlState.SYNTAX_ERROR.error(
            "cannot specify " + name.toUpperCase(Locale.ROOT) + " in BINARY mode");
      }
    }
    for (String name : List.of("quote", "escape", "force_quote", "force_not_null", "force_null")) {
      String called = "COPY " + name.replace('_', ' ');
      refuseIf(given.containsKey(name) && !isCsv, called + " available only in CSV mode");
      refuseIf(
          given.containsKey(name) && name.startsWith("force") && isFrom == name.endsWith("quote"),
          called + " only available using COPY " + (isFrom ? "TO" : "FROM"));
    }
  }

  private void checkDistinct(String nulls) {
    rejectIf(
        delimiter == '\n' || delimiter == '\r',
        "COPY delimiter cannot be newline or carriage return");
    rejectIf(
        nulls.contains("\n") || nulls.contains("\r"),
        "COPY null representation cannot use newline or carriage return");
    rejectIf(
        !isCsv && ESCAPABLE.indexOf(delimiter) >= 0,
        "COPY delimiter cannot be \"" + (char) delimiter + "\"");
    rejectIf(isCsv && delimiter == quote, "COPY delimiter and quote must be different");
    refuseIf(
        nulls.indexOf(delimiter) >= 0, "COPY delimiter must not appear in the NULL specification");
    refuseIf(
        isCsv && nulls.indexOf(quote) >= 0,
        "CSV quote character must not appear in the NULL specification");
  }

  private String text(String name, String otherwise) {
    Flag option = given.get(name);
    return option == null ? otherwise : Flags.text(option);
  }

  private byte character(String name, String otherwise) {
    byte[] bytes = text(name, otherwise).getBytes(UTF_8);
    refuseIf(bytes.length != 1, "COPY " + name + " must be a single one-byte character");
    return bytes[0];
  }

  private static void refuseIf(boolean condition, String message) {
    if (condition) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(message);
    }
  }

  private static void rejectIf(boolean condition, String message) {
    if (condition) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(message);
    }
  }
}
