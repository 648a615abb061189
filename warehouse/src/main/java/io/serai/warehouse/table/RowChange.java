package io.serai.warehouse.table;

import io.serai.catalog.LocalTable;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundChange;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.query.QueryCompiler;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.transaction.OpenTransaction;
import io.serai.warehouse.transaction.TableWrites;

/** What INSERT, UPDATE and DELETE share: a query finds all the rows, and then they are written. */
abstract class RowChange implements Handler<Statement.Change> {
  private final QueryCompiler<Statement.Change, BoundChange> compiler =
      new QueryCompiler<>(Binder::change, BoundChange::rows);
  private final String command;

  RowChange(String command) {
    this.command = command;
  }

  /** Takes the rows of {@link BoundChange#rows}. */
  abstract void write(FoundRows found, TableWrites writes);

  @Override
  public final Description describe(Statement.Change change, Execution execution) {
    return new Description(compiler.bind(change, execution).rows().parameterTypes(), null);
  }

  @Override
  public final CommandTag run(Statement.Change change, Execution execution) {
    execution.requireWritable(command);
    QueryCompiler.Ready<BoundChange> ready = compiler.ready(change, execution);
    OpenTransaction transaction = execution.transaction();
    FoundRows found = new FoundRows(execution);
    long count = ready.run(execution, found);
    LocalTable table = ready.bound().table();
    write(found, transaction.writesTo(table));
    if (count > 0 && execution.control().isShared() && !(change instanceof Statement.Insert)) {
      transaction.checkConflicts(table);
    }
    return new CommandTag(command, count);
  }
}
