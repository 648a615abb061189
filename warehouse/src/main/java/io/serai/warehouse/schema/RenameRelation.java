package io.serai.warehouse.schema;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.sql.bind.Binder;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER … RENAME TO of a table or a view. No row moves, and views that use it follow. */
final class RenameRelation implements Handler<Statement.Rename> {
  @Override
  public CommandTag run(Statement.Rename rename, Execution execution) {
    String command = "ALTER " + rename.kind().sql();
    execution.requireWritable(command);
    Relation relation = execution.binder().find(rename.name());
    if (relation == null) {
      execution.skipOrThrow(
          rename.ifExists(),
          SqlState.UNDEFINED_TABLE.error("relation \"" + rename.name() + "\" does not exist"));
      return CommandTag.of(command);
    }
    // As in PostgreSQL, ALTER TABLE renames a relation of any kind.
    if (rename.kind() != ObjectKind.TABLE && rename.kind() != Relations.kindOf(relation)) {
      throw Relations.notA(rename.kind(), relation);
    }
    Relations.requireLocal(relation);
    String name = rename.newName().text();
    execution.transaction().define(catalog -> renamed(catalog, relation, name));
    return CommandTag.of(command);
  }

  private static Catalog renamed(Catalog catalog, Relation relation, String name) {
    Relation now = Relations.again(relation, catalog);
    if (now.name().equals(name)) {
      throw SqlState.DUPLICATE_TABLE.error("relation \"" + name + "\" already exists");
    }
    return Binder.withViewsRespelled(
        catalog, catalog.withRelation(now.withName(now.schema(), name)));
  }
}
