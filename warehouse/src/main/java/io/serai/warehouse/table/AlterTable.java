package io.serai.warehouse.table;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.catalog.Relation;
import io.serai.catalog.TableChange;
import io.serai.catalog.TableLink;
import io.serai.catalog.View;
import io.serai.sql.alter.Redefinition;
import io.serai.sql.alter.Redefinitions;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.syntax.TableAction;
import io.serai.warehouse.schema.TableChanging;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** ALTER TABLE of a local table, or of a declared one whose source is stopped. */
public final class AlterTable {
  private final Relation table;
  private final Redefinition redefinition;
  private final Execution execution;
  private final OpenTransaction transaction;

  public AlterTable(Relation table, List<TableAction> actions, Execution execution) {
    this.table = table;
    this.redefinition =
        new Redefinitions(execution.catalog(), execution.binder()).alter(table, actions);
    this.execution = execution;
    this.transaction = execution.transaction();
  }

  /** Gives false, having changed nothing, if it must be worked out again on a later catalog. */
  public boolean run() {
    if (!lockWhatItReads()) {
      return false;
    }
    redefinition.notices().forEach(execution::notice);
    Map<Integer, List<View>> cascades = new HashMap<>();
    redefinition
        .droppedColumns()
        .forEach(
            (column, behavior) ->
                cascades.put(
                    column.number(), new ColumnUsers(table, column, execution).drop(behavior)));
    Catalog before = execution.catalog();
    Relation after = redefinition.after();
    TableChange own =
        TableChanging.of(table, after, execution)
            .withCascades(cascades)
            .withFill(redefinition.fill());
    List<TableChange> changes = new ArrayList<>();
    BoundQuery rewrite = transaction.isRehearsal() ? null : redefinition.rewrite();
    if (rewrite != null) {
      new Rewrite(rewrite, own, execution).apply(execution);
    } else if (!after.equals(table)) {
      changes.add(own);
    }
    for (LocalTable other : redefinition.detached()) {
      changes.add(TableChanging.of(before.relation(other.id()), other, execution));
    }
    transaction.change(changes, redefinition.fill());
    if (!transaction.isRehearsal()) {
      new Validation(LocalTable.like(after), redefinition.unproven(), execution)
          .run(rewrite != null);
    }
    TableChanging.warnOfViews(before, execution);
    return true;
  }

  private boolean lockWhatItReads() {
    Set<Long> ids = new TreeSet<>();
    if (table instanceof LocalTable
        && (redefinition.rewrite() != null || !redefinition.unproven().isEmpty())) {
      ids.add(table.id());
    }
    for (TableLink link : redefinition.unproven().links()) {
      ids.addAll(List.of(link.child().id(), link.parent().id()));
    }
    for (long id : ids) {
      LocalTable read = (LocalTable) requireNonNull(execution.catalog().relation(id));
      if (transaction.lock(read, execution.cancellation())) {
        return false;
      }
    }
    return true;
  }
}
