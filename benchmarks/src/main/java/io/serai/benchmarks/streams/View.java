package io.serai.benchmarks.streams;

import io.serai.core.source.SourceTable;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A query that both engines maintain.
 *
 * @param sql as Serai and DuckDB get it
 * @param flinkSpellings the ways to have Flink end with the same rows, of which the fastest counts
 */
public record View(String name, String sql, List<String> flinkSpellings) implements Serializable {
  /** One whose text is the same for all. */
  public View(String name, String sql) {
    this(name, sql, List.of(sql));
  }

  /** The tables that it reads, each with its key and the other columns that it names. */
  public List<Input> inputs(List<SourceTable> tables) {
    return Input.whole(tables).stream()
        .filter(input -> input.columns().stream().anyMatch(column -> mentions(column.name())))
        .map(input -> input.narrowed(column -> mentions(column.name())))
        .toList();
  }

  @Override
  public String toString() {
    return name;
  }

  private boolean mentions(String column) {
    return Pattern.compile("\\b" + column + "\\b").matcher(sql).find();
  }
}
