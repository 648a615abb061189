package io.serai.warehouse.table;

import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.LocalTable;
import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.sql.alter.Redefinitions;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.evolution.ViewEvolution;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.sql.syntax.TableAction;
import io.serai.sql.syntax.TableStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.schema.Schemas;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.time.ZoneOffset;
import java.util.List;

/** ALTER TABLE, VIEW and MATERIALIZED VIEW. As in PostgreSQL, the first serves any relation. */
final class AlterRelation implements Handler<TableStatement.AlterTable> {
  @Override
  public CommandTag run(TableStatement.AlterTable alter, Execution execution) {
    String command = "ALTER " + alter.kind().sql();
    execution.requireWritable(command);
    Index index = execution.binder().findIndex(alter.name());
    if (index == null) {
      alter(alter.kind(), alter.name(), alter.ifExists(), alter.actions(), execution);
    } else if (alter.kind() == ObjectKind.TABLE
        && alter.actions().get(0) instanceof TableAction.RenameTo rename) {
      RenameIndex.rename(index, rename.newName(), execution);
    } else {
      throw Relations.notA(alter.kind(), index.name());
    }
    return CommandTag.of(command);
  }

  static void alter(
      ObjectKind kind,
      QualifiedName name,
      boolean ifExists,
      List<TableAction> actions,
      Execution execution) {
    boolean isDone = false;
    while (!isDone) {
      Relation relation = execution.binder().find(name);
      if (relation == null) {
        execution.skipOrThrow(
            ifExists, SqlState.UNDEFINED_TABLE.error("relation \"" + name + "\" does not exist"));
        return;
      }
      if (kind != ObjectKind.TABLE && kind != Relations.kindOf(relation)) {
        throw Relations.notA(kind, relation);
      }
      Relations.requireLocal(relation);
      Relations.requireOutsideVaults(relation, execution.catalog());
      execution.catalog().pathways().requireUnowned(relation);
      if (actions.get(0) instanceof TableAction.SetSchema move) {
        Schemas.requireLocal(execution.catalog(), move.schema().text());
      }
      if (relation instanceof LocalTable table) {
        isDone = new AlterTable(table, actions, execution).run();
      } else {
        execution.transaction().define(catalog -> altered(catalog, relation, actions));
        isDone = true;
      }
    }
  }

  /** The views that use the view follow it at once. */
  private static Catalog altered(Catalog catalog, Relation view, List<TableAction> actions) {
    if (Relations.kindOf(view) == ObjectKind.STARTABLE
        && actions.get(0) instanceof TableAction.RenameColumn) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("the columns of a Startable take their names from its tables")
          .hint("Rename the table's column, or put a view on the Startable.");
    }
    Binder binder = new Binder(catalog, BindSettings.detached(ZoneOffset.UTC));
    Relation after =
        new Redefinitions(catalog, binder).alter(Relations.again(view, catalog), actions).after();
    return ViewEvolution.follow(catalog, catalog.withRelation(after)).catalog();
  }
}
