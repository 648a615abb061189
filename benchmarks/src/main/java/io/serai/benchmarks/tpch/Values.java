package io.serai.benchmarks.tpch;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The values of one field in all rows of its table. */
final class Values {
  private final Field field;
  private final long[] words;
  private final Heap heap;

  private Values(Field field, TpchData.Cells cells) {
    this.field = field;
    this.words = cells.words();
    this.heap = cells.heap();
  }

  /** Reads some fields of each of some tables. */
  static Map<Table, List<Values>> of(
      TpchData data, List<Table> tables, Function<Table, List<Field>> fields) {
    Map<Table, List<Values>> values = new EnumMap<>(Table.class);
    for (Table table : tables) {
      values.put(
          table, fields.apply(table).stream().map(it -> new Values(it, data.cells(it))).toList());
    }
    return values;
  }

  Field field() {
    return field;
  }

  /** A {@linkplain Field#number number}, or text in the {@link #heap}. */
  long word(int row) {
    return words[row];
  }

  Heap heap() {
    return heap;
  }

  String text(int row) {
    return Words.toString(words[row], heap);
  }
}
