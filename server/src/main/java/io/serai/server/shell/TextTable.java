package io.serai.server.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jline.utils.WCWidth;

/** Rows of text, laid out in columns as psql does. */
public record TextTable(List<Heading> headings, List<List<String>> rows) {

  /** A column's name. Numbers are aligned to the right. */
  public record Heading(String name, boolean isNumber) {}

  public List<String> lines() {
    int[] widths = new int[headings.size()];
    List<String> names = headings.stream().map(Heading::name).toList();
    widen(widths, names);
    rows.forEach(row -> widen(widths, row));
    List<String> lines = new ArrayList<>();
    addRow(lines, names, widths);
    StringJoiner rule = new StringJoiner("+");
    for (int width : widths) {
      rule.add("-".repeat(width + 2));
    }
    lines.add(rule.toString());
    rows.forEach(row -> addRow(lines, row, widths));
    return lines;
  }

  /** The terminal's columns that a line of text fills. */
  static int width(String line) {
    return line.codePoints().map(character -> Math.max(0, WCWidth.wcwidth(character))).sum();
  }

  private static void widen(int[] widths, List<String> row) {
    for (int i = 0; i < widths.length; i++) {
      for (String line : linesOf(row.get(i))) {
        widths[i] = Math.max(widths[i], width(line));
      }
    }
  }

  private void addRow(List<String> lines, List<String> row, int[] widths) {
    List<List<String>> cells = row.stream().map(TextTable::linesOf).toList();
    int height = cells.stream().mapToInt(List::size).max().orElse(0);
    for (int line = 0; line < height; line++) {
      StringJoiner joined = new StringJoiner(" | ", " ", "");
      for (int i = 0; i < widths.length; i++) {
        String text = line < cells.get(i).size() ? cells.get(i).get(line) : "";
        String padding = " ".repeat(widths[i] - width(text));
        joined.add(headings.get(i).isNumber() ? padding + text : text + padding);
      }
      lines.add(joined.toString().stripTrailing());
    }
  }

  /** Control characters are spelled out, so that a stored value cannot command the terminal. */
  private static List<String> linesOf(String value) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char character = value.charAt(i);
      if (Character.isISOControl(character) && character != '\n') {
        shown.append("\\x%02X".formatted((int) character));
      } else {
        shown.append(character);
      }
    }
    return List.of(shown.toString().split("\n", -1));
  }
}
