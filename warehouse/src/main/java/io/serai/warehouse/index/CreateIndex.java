package io.serai.warehouse.index;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.IndexNames;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.table.IndexKey;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Statement;
import io.serai.storage.TableVersion;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.keep.Unkept;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.schema.Schemas;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.List;

/** CREATE INDEX. */
final class CreateIndex implements Handler<Statement.CreateIndex> {
  private static final String COMMAND = "CREATE INDEX";
  private static final int MAX_COLUMNS = 32;

  @Override
  public CommandTag run(Statement.CreateIndex create, Execution execution) {
    execution.requireWritable(COMMAND);
    Relation relation = execution.binder().relation(create.relation());
    Schemas.requireNotOwn(relation.schema());
    if (relation instanceof View view && !view.materialized()) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("cannot create index on relation \"" + view.name() + "\"")
          .detail("This operation is not supported for views.")
          .hint("Make it a materialized view, or index the tables that it reads.");
    }
    requireStored(relation, execution.catalog());
    if (create.columns().size() > MAX_COLUMNS) {
      throw SqlState.TOO_MANY_COLUMNS.error(
          "cannot use more than " + MAX_COLUMNS + " columns in an index");
    }
    Catalog catalog = execution.catalog();
    List<IndexKey> keys = keys(create, relation, catalog);
    Name name = create.name();
    if (name != null && catalog.hasName(relation.schema(), name.text())) {
      execution.skipOrThrow(create.ifNotExists(), Catalog.nameTaken(name.text()));
      return CommandTag.of(COMMAND);
    }
    long id = execution.engine().newId();
    execution
        .transaction()
        .defineIndex(
            relation,
            now -> {
              Relation indexed = Relations.again(relation, now);
              requireStored(indexed, now);
              // The columns of a view that was replaced meanwhile may have moved.
              List<IndexKey> found = keys(create, indexed, now);
              String chosen = name == null ? IndexNames.choose(now, indexed, found) : name.text();
              return now.withIndex(new Index(id, chosen, indexed.id(), found));
            });
    TableVersion rows = execution.transaction().reading().snapshot().table(relation.id());
    if (rows != null && rows.layout().equals(relation.layout())) {
      rows.buildIndex(keys, execution.cancellation()::check);
    }
    return CommandTag.of(COMMAND);
  }

  private static void requireStored(Relation relation, Catalog catalog) {
    Keep keep = catalog.keepOf(relation.id());
    if (keep != Keep.COPY) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("cannot create index on table \"" + relation.qualifiedName() + "\"")
          .detail("Its rows are not stored here, since its source has " + Unkept.option(keep) + ".")
          .hint("Create the index at the source, or on a materialized view of the table.");
    }
  }

  private static List<IndexKey> keys(
      Statement.CreateIndex create, Relation relation, Catalog catalog) {
    return create.columns().stream().map(it -> key(it, relation, catalog)).toList();
  }

  private static IndexKey key(Statement.IndexColumn given, Relation relation, Catalog catalog) {
    Attribute column = catalog.resolve(relation, given.name().text());
    if (column == null) {
      throw SqlState.UNDEFINED_COLUMN.error("column \"" + given.name() + "\" does not exist");
    }
    if (!column.isStored()) {
      throw SeraiException.unsupported("an index on a generated column")
          .hint("Select the column in a materialized view, and index that.");
    }
    if (!column.type().hasOrder()) {
      throw SqlState.UNDEFINED_OBJECT.error(
          "data type %s has no default operator class for access method \"btree\""
              .formatted(column.type()));
    }
    return new IndexKey(column.id(), given.descending(), given.nullsFirst());
  }
}
