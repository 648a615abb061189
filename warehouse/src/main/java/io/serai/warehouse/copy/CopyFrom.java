package io.serai.warehouse.copy;

import io.serai.catalog.Attribute;
import io.serai.catalog.LocalTable;
import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.List;

/** COPY … FROM STDIN. */
final class CopyFrom implements Handler<ClientStatement.CopyFrom> {
  @Override
  public CommandTag run(ClientStatement.CopyFrom copy, Execution execution) {
    execution.requireWritable("COPY FROM");
    LocalTable table = Relations.localTable(execution.binder().relation(copy.table()));
    List<Attribute> columns = ColumnList.of(execution.catalog(), table, copy.columns());
    CopyOptions options = new CopyOptions(copy.options(), true);
    return new CommandTag("COPY", new Load(execution, table, columns, options).run());
  }

  @Override
  public boolean isRepeatable() {
    return false;
  }
}
