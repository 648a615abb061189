package io.serai.warehouse.schema;

import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** The statements that make schemas, and that list and drop what is in them. */
public final class SchemaFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(Statement.CreateSchema.class, new CreateSchema());
    statements.register(Statement.Drop.class, s -> s.kind() == ObjectKind.SCHEMA, new DropSchema());
    statements.register(
        Statement.Drop.class,
        s -> isRelation(s.kind()) || s.kind() == ObjectKind.STARTABLE,
        new DropRelation());
    statements.register(
        Statement.Rename.class, s -> s.kind() == ObjectKind.SCHEMA, new RenameSchema());
    statements.register(
        Statement.ShowObjects.class, s -> s.kind() == ObjectKind.SCHEMA, new ShowSchemas());
    statements.register(
        Statement.ShowObjects.class, s -> s.kind() == ObjectKind.TABLE, new ShowTables());
    statements.register(Statement.ShowCreate.class, s -> isRelation(s.kind()), new ShowCreate());
  }

  private static boolean isRelation(ObjectKind kind) {
    return kind == ObjectKind.TABLE
        || kind == ObjectKind.VIEW
        || kind == ObjectKind.MATERIALIZED_VIEW;
  }
}
