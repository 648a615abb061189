package io.serai.benchmarks.tpch;

import io.serai.benchmarks.tpch.ChangeStream.Change;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.source.SourceTable;
import io.serai.core.value.Dates;
import io.serai.core.value.Numerics;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The stream in Serai's form: for each step, each table's changes as batches. */
final class SeraiInput {
  private final List<Map<Table, List<Batch>>> steps = new ArrayList<>();
  private long changes;

  /** The changes of some tables, with the given fields of each. */
  SeraiInput(List<Table> tables, TpchData data, Function<Table, List<Field>> fields) {
    Map<Table, List<Values>> values = Values.of(data, tables, fields);
    ChangeStream.generate(
        data, tables, change -> add(change, Objects.requireNonNull(values.get(change.table()))));
  }

  /** A table whose column ids are their positions, counted from 1. */
  static SourceTable describe(Table table) {
    List<SourceTable.Attribute> columns = new ArrayList<>();
    List<Integer> key = new ArrayList<>();
    for (Field field : table.fields()) {
      int id = columns.size() + 1;
      columns.add(new SourceTable.Attribute(id, field.name(), field.type(), null));
      if (table.key().contains(field.name())) {
        key.add(id);
      }
    }
    return new SourceTable(table.name(), table.sqlName(), columns, key, null);
  }

  /** Appends a value of {@link TpchData.Cells}. */
  static void append(Field field, long word, Heap heap, Column column) {
    column.append(
        switch (field.type().kind()) {
          case TEXT -> Words.copy(word, heap, column.heap());
          case NUMERIC -> Numerics.inline(word, field.type().scale());
          case DATE -> word - Dates.UNIX_EPOCH_DAYS;
          default -> word;
        });
  }

  List<Map<Table, List<Batch>>> steps() {
    return steps;
  }

  long changes() {
    return changes;
  }

  private void add(Change change, List<Values> fields) {
    if (changes++ % ChangeStream.STEP == 0) {
      steps.add(new EnumMap<>(Table.class));
    }
    List<Batch> batches =
        steps.get(steps.size() - 1).computeIfAbsent(change.table(), first -> new ArrayList<>());
    if (batches.isEmpty() || batches.get(batches.size() - 1).isFull()) {
      batches.add(Batch.of(fields.stream().map(values -> values.field().type()).toList()));
    }
    Batch batch = batches.get(batches.size() - 1);
    for (int i = 0; i < fields.size(); i++) {
      Values values = fields.get(i);
      append(values.field(), values.word(change.row()), values.heap(), batch.column(i));
    }
    batch.endRow(change.weight());
  }
}
