package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import io.serai.benchmarks.tpch.ChangeStream.Change;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.RowKind;

/** The stream in Flink's internal form, with no column that the query does not need. */
final class FlinkInput {
  private final Map<Table, List<Field>> fields = new EnumMap<>(Table.class);
  private final List<GenericRowData> rows = new ArrayList<>();
  private final List<Table> tables = new ArrayList<>();
  private final BitSet deletes = new BitSet();

  /** Splits rows between two subtasks so that a delete goes to the one that had its insert. */
  private final BitSet secondHalf = new BitSet();

  FlinkInput(Query query, TpchData data) {
    query.tables().forEach(table -> fields.put(table, query.fields(table)));
    Map<String, BinaryStringData> texts = new HashMap<>();
    Map<Table, List<Values>> values = Values.of(data, query.tables(), query::fields);
    ChangeStream.generate(
        data,
        query.tables(),
        change -> add(change, requireNonNull(values.get(change.table())), texts));
  }

  int size() {
    return rows.size();
  }

  RowType type(Table table) {
    List<Field> its = requireNonNull(fields.get(table));
    return RowType.of(
        false,
        its.stream().map(FlinkInput::type).toArray(LogicalType[]::new),
        its.stream().map(Field::name).toArray(String[]::new));
  }

  /** Sends one subtask's share of a step. */
  void send(long step, int subtask, int parallelism, BiConsumer<Table, RowData> sink) {
    int start = (int) step * ChangeStream.STEP;
    int end = Math.min(start + ChangeStream.STEP, rows.size());
    for (int i = start; i < end; i++) {
      if (parallelism == 1 || secondHalf.get(i) == (subtask == 1)) {
        GenericRowData row = rows.get(i);
        // An operator in an earlier run may have changed it.
        row.setRowKind(deletes.get(i) ? RowKind.DELETE : RowKind.INSERT);
        sink.accept(tables.get(i), row);
      }
    }
  }

  private void add(Change change, List<Values> its, Map<String, BinaryStringData> texts) {
    GenericRowData row = new GenericRowData(its.size());
    for (int i = 0; i < its.size(); i++) {
      Field field = its.get(i).field();
      long word = its.get(i).word(change.row());
      Object cell =
          switch (field.type().kind()) {
            case TEXT -> texts.computeIfAbsent(its.get(i).text(change.row()), FlinkInput::utf8);
            case BIGINT -> Long.valueOf(word);
            case NUMERIC ->
                DecimalData.fromUnscaledLong(word, field.type().precision(), field.type().scale());
            default -> Integer.valueOf((int) word);
          };
      row.setField(i, cell);
    }
    deletes.set(rows.size(), change.weight() < 0);
    // Every table's first column is its key, or the start of it.
    secondHalf.set(rows.size(), row.getLong(0) % 2 == 1);
    rows.add(row);
    tables.add(change.table());
  }

  private static BinaryStringData utf8(String text) {
    BinaryStringData data = BinaryStringData.fromString(text);
    data.ensureMaterialized();
    return data;
  }

  private static LogicalType type(Field field) {
    return switch (field.type().kind()) {
      case TEXT -> new VarCharType(false, VarCharType.MAX_LENGTH);
      case BIGINT -> new BigIntType(false);
      case NUMERIC -> new DecimalType(false, field.type().precision(), field.type().scale());
      case DATE -> new DateType(false);
      default -> new IntType(false);
    };
  }
}
