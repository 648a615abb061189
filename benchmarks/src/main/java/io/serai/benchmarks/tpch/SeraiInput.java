package io.serai.benchmarks.tpch;

import io.serai.benchmarks.tpch.ChangeStream.Change;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.source.SourceTable;
import io.serai.core.value.Dates;
import io.serai.core.value.Numerics;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The stream in Serai's form: for each step, each table's changes as batches of whole rows. */
final class SeraiInput {
  private final List<Map<Table, List<Batch>>> steps = new ArrayList<>();
  private long changes;

  SeraiInput(Query query, double scale) {
    ChangeStream.generate(scale, query.tables(), this::add);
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

  List<Map<Table, List<Batch>>> steps() {
    return steps;
  }

  long changes() {
    return changes;
  }

  private void add(Change change) {
    if (changes++ % ChangeStream.STEP == 0) {
      steps.add(new EnumMap<>(Table.class));
    }
    List<Field> fields = change.table().fields();
    List<Batch> batches =
        steps.get(steps.size() - 1).computeIfAbsent(change.table(), first -> new ArrayList<>());
    if (batches.isEmpty() || batches.get(batches.size() - 1).isFull()) {
      batches.add(Batch.of(fields.stream().map(Field::type).toList()));
    }
    Batch batch = batches.get(batches.size() - 1);
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Column column = batch.column(i);
      column.append(
          switch (field.type().kind()) {
            case TEXT -> Words.of(field.text().apply(change.row()), column.heap());
            case NUMERIC ->
                Numerics.inline(field.number().applyAsLong(change.row()), field.type().scale());
            case DATE -> field.number().applyAsLong(change.row()) - Dates.UNIX_EPOCH_DAYS;
            default -> field.number().applyAsLong(change.row());
          });
    }
    batch.endRow(change.weight());
  }
}
