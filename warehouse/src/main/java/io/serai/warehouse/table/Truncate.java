package io.serai.warehouse.table;

import io.serai.catalog.LocalTable;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** TRUNCATE. */
final class Truncate implements Handler<Statement.Truncate> {
  private static final String COMMAND = "TRUNCATE TABLE";

  @Override
  public CommandTag run(Statement.Truncate truncate, Execution execution) {
    execution.requireWritable(COMMAND);
    for (QualifiedName name : truncate.tables()) {
      LocalTable table = Relations.localTable(execution.binder().relation(name));
      execution.transaction().writesTo(table).truncate();
    }
    return CommandTag.of(COMMAND);
  }
}
