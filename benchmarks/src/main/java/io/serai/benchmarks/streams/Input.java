package io.serai.benchmarks.streams;

import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTable.Attribute;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Some columns of a table.
 *
 * @param position that of the table in {@link Workload#tables}
 */
public record Input(int position, SourceTable table, List<Attribute> columns) {
  public static List<Input> whole(List<SourceTable> tables) {
    return IntStream.range(0, tables.size())
        .mapToObj(i -> new Input(i, tables.get(i), tables.get(i).columns()))
        .toList();
  }

  /** Sends each change to what was opened for its table, and leaves out the other tables'. */
  static void replay(
      Changes changes,
      List<Input> inputs,
      BiFunction<Input, List<Cells>, Consumer<Changes.Change>> open) {
    Map<Integer, Consumer<Changes.Change>> sinks = new HashMap<>();
    for (Input input : inputs) {
      sinks.put(
          input.position, open.apply(input, input.columns.stream().map(changes::cells).toList()));
    }
    changes.replay(change -> sinks.getOrDefault(change.table(), other -> {}).accept(change));
  }

  Input narrowed(Predicate<Attribute> wanted) {
    return new Input(position, table, columns.stream().filter(wanted.or(this::isKey)).toList());
  }

  /** The names of the primary key's columns, which come first. There may be none. */
  List<String> key() {
    return columns.stream().filter(this::isKey).map(Attribute::name).toList();
  }

  private boolean isKey(Attribute column) {
    return table.key().contains(column.localId());
  }
}
