package io.serai.warehouse.schema;

import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.bind.Binder;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER … RENAME TO of a table, a view or an index. No row moves, and views that use it follow. */
final class RenameRelation implements Handler<Statement.Rename> {
  @Override
  public CommandTag run(Statement.Rename rename, Execution execution) {
    String command = "ALTER " + rename.kind().sql();
    execution.requireWritable(command);
    Index index = execution.binder().findIndex(rename.name());
    if (index != null) {
      renameIndex(rename, index, execution);
      return CommandTag.of(command);
    }
    Relation relation = execution.binder().find(rename.name());
    if (relation == null) {
      execution.skipOrThrow(
          rename.ifExists(),
          SqlState.UNDEFINED_TABLE.error("relation \"" + rename.name() + "\" does not exist"));
      return CommandTag.of(command);
    }
    if (!renamesAnyKind(rename) && rename.kind() != Relations.kindOf(relation)) {
      throw Relations.notA(rename.kind(), relation);
    }
    Relations.requireLocal(relation);
    String name = rename.newName().text();
    execution.transaction().define(catalog -> renamed(catalog, relation, name));
    return CommandTag.of(command);
  }

  /** As in PostgreSQL. */
  private static boolean renamesAnyKind(Statement.Rename rename) {
    return rename.kind() == ObjectKind.TABLE || rename.kind() == ObjectKind.INDEX;
  }

  private static void renameIndex(Statement.Rename rename, Index index, Execution execution) {
    if (!renamesAnyKind(rename)) {
      throw Relations.notA(rename.kind(), index.name());
    }
    if (index.isPrimaryKey()) {
      throw SeraiException.unsupported("renaming a primary key")
          .hint("It is always named after its table.");
    }
    execution
        .transaction()
        .define(
            catalog -> {
              if (!catalog.indexes().contains(index)) {
                throw SqlState.UNDEFINED_TABLE.error(
                    "relation \"" + index.name() + "\" does not exist");
              }
              return catalog.withIndex(index.withName(rename.newName().text()));
            });
  }

  private static Catalog renamed(Catalog catalog, Relation relation, String name) {
    Relation now = Relations.again(relation, catalog);
    if (now.name().equals(name)) {
      throw Catalog.nameTaken(name);
    }
    return Binder.withViewsRespelled(
        catalog, catalog.withRelation(now.withName(now.schema(), name)));
  }
}
