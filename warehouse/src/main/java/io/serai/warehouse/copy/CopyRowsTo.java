package io.serai.warehouse.copy;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Batch;
import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.CopyOutput;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.ForwardingSink;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Statements;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** COPY of a query or a subscription TO STDOUT. */
final class CopyRowsTo implements Handler<ClientStatement.CopyRowsTo> {
  private final Statements statements;

  CopyRowsTo(Statements statements) {
    this.statements = statements;
  }

  @Override
  public Description describe(ClientStatement.CopyRowsTo copy, Execution execution) {
    return new Description(statements.find(copy.rows()).describe(execution).parameterTypes(), null);
  }

  @Override
  public CommandTag run(ClientStatement.CopyRowsTo copy, Execution execution) {
    Printer printer = new Printer(new CopyOptions(copy.options(), false), execution);
    CommandTag tag = statements.find(copy.rows()).run(execution.with(printer));
    requireNonNull(printer.writer).finish();
    return new CommandTag("COPY", tag.rows());
  }

  private static final class Printer extends ForwardingSink {
    private final CopyOptions options;
    private final ZoneId zone;
    private @Nullable RowWriter writer;

    Printer(CopyOptions options, Execution execution) {
      super(execution.sink());
      this.options = options;
      this.zone = execution.settings().current().zone();
    }

    @Override
    public void columns(List<ResultColumn> columns) {
      Supplier<CopyOutput> output = () -> copyOut(options.isBinary, columns.size());
      writer =
          options.isBinary
              ? new BinaryWriter(columns, output.get())
              : new DelimitedWriter(columns, options, zone, output);
    }

    @Override
    public void rows(Batch rows) {
      RowWriter out = requireNonNull(writer);
      for (int row = 0; row < rows.size(); row++) {
        for (long copies = rows.weight(row); copies > 0; copies--) {
          out.write(rows, row);
        }
      }
    }
  }
}
