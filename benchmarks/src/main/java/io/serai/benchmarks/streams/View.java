package io.serai.benchmarks.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import io.serai.core.source.SourceTable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.UnaryOperator;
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

  /**
   * Those of a resource, in which a blank line ends a view. A comment gives its name, and the
   * comment {@code Flink} begins each of Flink's own spellings.
   */
  static List<View> listedIn(String resource, UnaryOperator<String> edit) {
    try {
      String text = Resources.toString(Resources.getResource(View.class, resource), UTF_8);
      return Splitter.on("\n\n").splitToStream(edit.apply(text)).map(View::parse).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static View parse(String text) {
    int nameEnd = text.indexOf('\n');
    List<String> sql = Splitter.on("-- Flink").trimResults().splitToList(text.substring(nameEnd));
    return new View(
        text.substring("-- ".length(), nameEnd),
        sql.get(0),
        List.copyOf(sql.size() == 1 ? sql : sql.subList(1, sql.size())));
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
