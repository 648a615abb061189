package io.serai.warehouse.schema;

import io.serai.catalog.Catalog;
import io.serai.catalog.EnumType;
import io.serai.catalog.Namespace;
import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.table.DropType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** DROP SCHEMA. */
final class DropSchema implements Handler<Statement.Drop> {
  private static final String COMMAND = "DROP SCHEMA";

  @Override
  public CommandTag run(Statement.Drop drop, Execution execution) {
    execution.requireWritable(COMMAND);
    for (String name : drop.names().stream().map(QualifiedName::name).distinct().toList()) {
      Namespace schema = execution.catalog().schema(name);
      if (schema == null) {
        execution.skipOrThrow(
            drop.ifExists(),
            SqlState.INVALID_SCHEMA_NAME.error("schema \"" + name + "\" does not exist"));
        continue;
      }
      Catalog before = execution.catalog();
      List<Relation> dropped = new ArrayList<>(Schemas.local(before, name, "DROP").relations());
      dropped.addAll(before.dependents(schema.relations()));
      if (!before.vaults().from(name).isEmpty()) {
        execution
            .transaction()
            .define(now -> VaultDrops.detached(now, "schema " + name, name, drop.cascade()));
      }
      if (!before.pathways().using(name).isEmpty()) {
        execution
            .transaction()
            .define(now -> PathwayDrops.without(now, "schema " + name, name, drop.cascade()));
      }
      Collection<Relation> contents = execution.catalog().requireSchema(name).relations();
      if (drop.cascade()) {
        Drops.relations("schema " + name, contents, true, execution);
        execution.catalog().enums().in(name).forEach(type -> DropType.drop(type, true, execution));
      }
      execution.transaction().define(catalog -> without(catalog, name));
      Drops.announce(dropped, execution);
      PathwayDrops.announce(before, name, execution);
      VaultDrops.announce(before, name, execution);
    }
    return CommandTag.of(COMMAND);
  }

  private static Catalog without(Catalog catalog, String name) {
    List<EnumType> types = catalog.enums().in(Schemas.local(catalog, name, "DROP").name());
    if (!types.isEmpty()) {
      throw Catalog.stillNeeded("schema " + name, types.stream().map(EnumType::describe).toList());
    }
    return catalog.withoutSchema(name);
  }
}
