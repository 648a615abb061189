package io.serai.warehouse.schema;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.VaultTable;
import io.serai.catalog.View;
import io.serai.core.remote.Keep;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/**
 * SHOW TABLES, without those that every warehouse has. It counts committed rows, and waits for
 * nothing.
 */
final class ShowTables implements Listing<Statement.ShowObjects> {
  @Override
  public List<ResultColumn> columns(Statement.ShowObjects show) {
    return List.of(
        ResultColumn.text("schema"),
        ResultColumn.text("name"),
        ResultColumn.text("state"),
        new ResultColumn("rows", Type.BIGINT),
        ResultColumn.text("error"));
  }

  @Override
  public void list(Statement.ShowObjects show, Execution execution, Rows out) {
    for (Relation table : Relations.byName(execution.catalog())) {
      if (table instanceof MirroredTable mirror && mirror.unreadable() != null) {
        out.add(table.schema(), table.name(), "unreadable", null, mirror.unreadable().message());
      } else if (table instanceof MirroredTable mirror && !mirror.loaded()) {
        out.add(table.schema(), table.name(), "loading", null, null);
      } else if (execution.catalog().keepOf(table.id()) != Keep.COPY) {
        out.add(table.schema(), table.name(), "at source", null, null);
      } else if (table instanceof VaultTable) {
        out.add(
            table.schema(), table.name(), "vault", execution.transaction().storedRows(table), null);
      } else if (!(table instanceof View || table instanceof RepositoryTable)) {
        String fed = table.declaration() == null ? "mirrored" : "declared";
        String kept = table instanceof ArchivedTable ? "archived" : fed;
        String state = table instanceof LocalTable ? "local" : kept;
        out.add(
            table.schema(), table.name(), state, execution.transaction().storedRows(table), null);
      }
    }
  }
}
