package io.serai.warehouse.statement;

import io.serai.core.column.Batch;
import io.serai.core.value.JavaValues;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import java.time.ZoneOffset;
import java.util.List;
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
    List<ResultColumn> columns = columns(statement);
    Batch batch = Batch.of(columns.stream().map(ResultColumn::type).toList());
    list(
        statement,
        execution,
        values -> {
          for (int i = 0; i < values.length; i++) {
            JavaValues.fromJava(values[i], columns.get(i).type(), ZoneOffset.UTC)
                .appendTo(batch.column(i));
          }
          batch.endRow(1);
        });
    execution.sink().columns(columns);
    if (!batch.isEmpty()) {
      execution.sink().rows(batch);
    }
    return CommandTag.of(command());
  }

  /** Takes the rows of a listing. */
  @FunctionalInterface
  interface Rows {
    void add(@Nullable Object... values);
  }
}
