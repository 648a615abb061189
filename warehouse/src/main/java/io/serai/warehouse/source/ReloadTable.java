package io.serai.warehouse.source;

import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER SOURCE … RELOAD TABLE. It returns once the difference is visible. */
record ReloadTable(Sources sources) implements Handler<Statement.ReloadTable> {
  @Override
  public CommandTag run(Statement.ReloadTable reload, Execution execution) {
    String source = reload.source().text();
    Link link = sources.toAlter(source, execution);
    QualifiedName name = reload.table();
    Relation found =
        name.schema() == null || name.schema().equals(source)
            ? execution.catalog().resolve(source, name.name())
            : null;
    if (!(found instanceof MirroredTable table)) {
      throw SqlState.UNDEFINED_TABLE
          .error("source \"" + source + "\" has no table \"" + name + "\"")
          .at(name.position());
    }
    // The wait may be long, and must not pin old rows.
    execution.releaseSnapshot(Sources.ALTERED.command());
    execution.cancellation().await(link.reload(table, execution.cancellation()));
    return Sources.ALTERED;
  }
}
