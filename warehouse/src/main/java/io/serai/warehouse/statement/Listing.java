package io.serai.warehouse.statement;

import io.serai.core.column.Batch;
import io.serai.core.value.JavaValues;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement whose answer is a small table, given as Java values. */
public interface Listing<S extends Statement> extends Handler<S> {
  List<ResultColumn> columns(S statement);

  /** Gives each row to {@code out}. */
  void list(S statement, Execution execution, Rows out);

  default String command() {
    return "SHOW";
  }

  @Override
  default Description describe(S statement, Execution execution) {
    return new Description(List.of(), columns(statement));
  }

  @Override
  default CommandTag run(S statement, Execution execution) {
    send(columns(statement), out -> list(statement, execution, out), execution.sink());
    return CommandTag.of(command());
  }

  static void send(List<ResultColumn> columns, Consumer<Rows> rows, ResultSink sink) {
    Batch batch = Batch.of(columns.stream().map(ResultColumn::type).toList());
    rows.accept(
        values -> {
          for (int i = 0; i < values.length; i++) {
            JavaValues.fromJava(values[i], columns.get(i).type(), ZoneOffset.UTC)
                .appendTo(batch.column(i));
          }
          batch.endRow(1);
        });
    sink.columns(columns);
    if (!batch.isEmpty()) {
      sink.rows(batch);
    }
  }

  /** Takes the rows of a listing. */
  @FunctionalInterface
  interface Rows {
    void add(@Nullable Object... values);
  }
}
