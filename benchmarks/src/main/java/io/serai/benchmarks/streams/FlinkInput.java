package io.serai.benchmarks.streams;

import io.serai.core.source.SourceTable.Attribute;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.RowKind;

/** The stream in Flink's internal form, with no column that the view does not need. */
final class FlinkInput {
  /** Every stream is sent in so many pieces, so that one plan serves for any length. */
  static final int PIECES = 1000;

  private final List<GenericRowData> rows = new ArrayList<>();
  private final List<RowKind> kinds = new ArrayList<>();
  private final List<Integer> tables = new ArrayList<>();

  /** Splits rows between two subtasks so that all changes of a key go to the same one. */
  private final BitSet secondHalf = new BitSet();

  FlinkInput(Changes stream, List<Input> inputs) {
    Map<String, BinaryStringData> texts = new HashMap<>();
    Input.replay(
        stream,
        inputs,
        (input, cells) -> {
          boolean keyed = !input.key().isEmpty();
          return change -> {
            GenericRowData row = row(input.columns(), cells, change.row(), texts);
            secondHalf.set(
                rows.size(), ((keyed ? row.getField(0).hashCode() : change.row()) & 1) == 1);
            rows.add(row);
            kinds.add(RowKind.valueOf(change.kind().name()));
            tables.add(change.table());
          };
        });
  }

  static RowType type(Input input) {
    return RowType.of(
        false,
        input.columns().stream().map(FlinkInput::type).toArray(LogicalType[]::new),
        input.columns().stream().map(Attribute::name).toArray(String[]::new));
  }

  int size() {
    return rows.size();
  }

  /** A decimal keeps its {@code BigDecimal} once asked for it, which would count as state. */
  FlinkInput withCachesFilled() {
    for (GenericRowData row : rows) {
      for (int i = 0; i < row.getArity(); i++) {
        if (row.getField(i) instanceof DecimalData decimal) {
          decimal.toBigDecimal();
        }
      }
    }
    return this;
  }

  /** Sends one subtask's share of a piece, each row with the position of its table. */
  void send(long piece, int subtask, int parallelism, BiConsumer<Integer, RowData> sink) {
    int end = (int) ((piece + 1) * rows.size() / PIECES);
    for (int i = (int) (piece * rows.size() / PIECES); i < end; i++) {
      if (parallelism == 1 || secondHalf.get(i) == (subtask == 1)) {
        GenericRowData row = rows.get(i);
        // An operator in an earlier run may have changed it.
        row.setRowKind(kinds.get(i));
        sink.accept(tables.get(i), row);
      }
    }
  }

  private static GenericRowData row(
      List<Attribute> columns, List<Cells> cells, int at, Map<String, BinaryStringData> texts) {
    GenericRowData row = new GenericRowData(cells.size());
    for (int i = 0; i < cells.size(); i++) {
      Type type = columns.get(i).type();
      long word = cells.get(i).words()[at];
      Object cell =
          switch (type.kind()) {
            case TEXT -> texts.computeIfAbsent(cells.get(i).text(at), FlinkInput::utf8);
            case BIGINT -> Long.valueOf(word);
            case NUMERIC -> DecimalData.fromUnscaledLong(word, type.precision(), type.scale());
            case TIMESTAMP -> TimestampData.fromEpochMillis(word);
            default -> Integer.valueOf((int) word);
          };
      row.setField(i, cell);
    }
    return row;
  }

  static BinaryStringData utf8(String text) {
    BinaryStringData data = BinaryStringData.fromString(text);
    data.ensureMaterialized();
    return data;
  }

  private static LogicalType type(Attribute column) {
    Type type = column.type();
    return switch (type.kind()) {
      case TEXT -> new VarCharType(false, VarCharType.MAX_LENGTH);
      case BIGINT -> new BigIntType(false);
      case NUMERIC -> new DecimalType(false, type.precision(), type.scale());
      case DATE -> new DateType(false);
      case TIMESTAMP -> new TimestampType(false, 3);
      default -> new IntType(false);
    };
  }
}
