package io.serai.warehouse.view;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundView;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.NewRelation;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.List;
import java.util.Map;

/** CREATE [OR REPLACE] VIEW. */
final class CreateView implements Handler<Statement.CreateView> {
  private static final String COMMAND = "CREATE VIEW";

  @Override
  public CommandTag run(Statement.CreateView create, Execution execution) {
    execution.requireWritable(COMMAND);
    NewRelation target = NewRelation.of(create.name(), execution);
    BoundView bound = execution.binder().view(create.query(), create.columns(), false);
    ViewDefinition definition = ViewDefinition.of(target, bound, false, Map.of(), execution);
    Relation replaced = create.orReplace() ? target.existing() : null;
    if (replaced != null) {
      execution.transaction().define(catalog -> replace(catalog, replaced, definition));
    } else if (target.isFree(false, execution)) {
      execution.transaction().define(definition::addTo);
    }
    return CommandTag.of(COMMAND);
  }

  private static Catalog replace(Catalog catalog, Relation replaced, ViewDefinition definition) {
    Relation old = Relations.again(replaced, catalog);
    if (Relations.kindOf(old) != ObjectKind.VIEW) {
      throw Relations.notA(ObjectKind.VIEW, old);
    }
    requireSameStart(old.columns(), definition.view().columns());
    for (View user : catalog.dependents(List.of(old))) {
      if (user.materialized()) {
        throw SeraiException.unsupported("replacing a view that a materialized view uses")
            .hint(
                "Drop materialized view " + user.qualifiedName() + ", and create it again after.");
      }
    }
    return Binder.withViewsRespelled(catalog, definition.addTo(catalog));
  }

  /** The old columns must stay as they are, so that the views that use them still make sense. */
  private static void requireSameStart(List<Attribute> old, List<Attribute> columns) {
    if (columns.size() < old.size()) {
      throw SqlState.INVALID_TABLE_DEFINITION.error("cannot drop columns from view");
    }
    for (int i = 0; i < old.size(); i++) {
      Attribute was = old.get(i);
      Attribute is = columns.get(i);
      if (!was.name().equals(is.name())) {
        throw SqlState.INVALID_TABLE_DEFINITION.error(
            "cannot change name of view column \"%s\" to \"%s\"".formatted(was.name(), is.name()));
      }
      if (!was.type().equals(is.type())) {
        throw SqlState.INVALID_TABLE_DEFINITION.error(
            "cannot change data type of view column \"%s\" from %s to %s"
                .formatted(was.name(), was.type(), is.type()));
      }
    }
  }
}
