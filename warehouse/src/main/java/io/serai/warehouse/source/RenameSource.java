package io.serai.warehouse.source;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Schemas;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER SOURCE … RENAME TO. No row moves, views follow, and the source itself is not touched. */
record RenameSource(Sources sources) implements Handler<Statement.Rename> {
  @Override
  public CommandTag run(Statement.Rename rename, Execution execution) {
    String name = rename.name().name();
    if (execution.catalog().source(name) == null) {
      execution.skipOrThrow(rename.ifExists(), Sources.missing(name));
    } else {
      Schemas.requireUnreserved(rename.newName().text());
      sources.toAlter(name, execution).rename(rename.newName().text(), execution.cancellation());
    }
    return Sources.ALTERED;
  }
}
