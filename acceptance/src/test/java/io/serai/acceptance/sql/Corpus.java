package io.serai.acceptance.sql;

import io.serai.acceptance.Scripts;
import java.util.List;
import java.util.Objects;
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

  /** The statements of a file, or of each file in a folder. */
  static List<Entry> read(String name) {
    return ENTRY
        .matcher(Scripts.read(Corpus.class, name))
        .results()
        .map(it -> new Entry(it.group(1), Objects.requireNonNullElse(it.group(2), "")))
        .toList();
  }
}
