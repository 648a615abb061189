package io.serai.benchmarks.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A titled table, filled cell by cell. Rows and columns stand in the order of their first use. */
public final class MarkdownTable {
  private final String title;
  private final List<String> columns = new ArrayList<>();
  private final Map<String, Map<String, String>> rows = new LinkedHashMap<>();
  private final Map<String, List<Double>> ratios = new LinkedHashMap<>();

  public MarkdownTable(String title, String firstColumn) {
    this.title = title;
    columns.add(firstColumn);
  }

  public void put(String row, String column, String text) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    rows.computeIfAbsent(row, name -> new LinkedHashMap<>(Map.of(columns.get(0), name)))
        .put(column, text);
  }

  public void put(String row, String column, double number, int decimals) {
    put(row, column, String.format(Locale.ROOT, "%,." + decimals + "f", number));
  }

  public void putRatio(String row, String column, double ratio) {
    put(row, column, times(ratio));
    ratios.computeIfAbsent(column, first -> new ArrayList<>()).add(ratio);
  }

  /** Adds a row with the mean of each column of ratios. */
  public void addGeometricMeans() {
    ratios.forEach(
        (column, its) -> {
          double meanLog = its.stream().mapToDouble(Math::log).average().orElseThrow();
          put("geometric mean", column, times(Math.exp(meanLog)));
        });
  }

  /** The newest row, to show while the others are still being measured. */
  public String lastLine() {
    List<String> lines = lines();
    return lines.get(lines.size() - 1);
  }

  @Override
  public String toString() {
    return String.join("\n", lines());
  }

  private List<String> lines() {
    List<String> lines = new ArrayList<>(List.of("### " + title, "", line(columns)));
    lines.add(line(Collections.nCopies(columns.size(), "---")));
    for (Map<String, String> row : rows.values()) {
      lines.add(line(columns.stream().map(column -> row.getOrDefault(column, "")).toList()));
    }
    return lines;
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }
}
