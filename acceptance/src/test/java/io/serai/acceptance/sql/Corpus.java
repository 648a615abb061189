package io.serai.acceptance.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a file of statements. Each ends with a semicolon at the end of a line, or before an arrow.
 */
final class Corpus {
  private static final Pattern ENTRY =
      Pattern.compile("^(?!--|$)(.*?);(?: --> ([^\n]*))?$", Pattern.MULTILINE | Pattern.DOTALL);

  /** A statement, and the words after its arrow or else nothing. */
  record Entry(String sql, String note) {}

  private Corpus() {}

  static List<Entry> read(String file) {
    try (InputStream in = Corpus.class.getResourceAsStream(file)) {
      Matcher entries = ENTRY.matcher(new String(in.readAllBytes(), UTF_8));
      return entries
          .results()
          .map(it -> new Entry(it.group(1), Objects.requireNonNullElse(it.group(2), "")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
