package io.serai.warehouse.schema;

import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.sql.bind.Binder;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.List;

/** DROP TABLE, DROP VIEW and DROP MATERIALIZED VIEW. */
final class DropRelation implements Handler<Statement.Drop> {
  @Override
  public CommandTag run(Statement.Drop drop, Execution execution) {
    String command = "DROP " + drop.kind().sql();
    execution.requireWritable(command);
    List<Relation> targets = targets(drop, execution);
    if (!targets.isEmpty()) {
      Drops.relations(targets, drop.cascade(), execution);
    }
    return CommandTag.of(command);
  }

  private static List<Relation> targets(Statement.Drop drop, Execution execution) {
    Binder binder = execution.binder();
    List<Relation> targets = new ArrayList<>();
    for (QualifiedName name : drop.names()) {
      Relation relation = binder.find(name);
      if (relation == null && binder.findIndex(name) != null) {
        throw Relations.notA(drop.kind(), name.name()).hint("Use DROP INDEX to remove an index.");
      }
      if (relation == null) {
        String message = Relations.noun(drop.kind()) + " \"" + name.name() + "\" does not exist";
        execution.skipOrThrow(drop.ifExists(), SqlState.UNDEFINED_TABLE.error(message));
        continue;
      }
      if (Relations.kindOf(relation) != drop.kind()) {
        throw Relations.notDroppedAs(drop.kind(), relation);
      }
      Relations.requireLocal(relation);
      Relations.requireOutsideVaults(relation, execution.catalog());
      execution.catalog().pathways().requireUnowned(relation);
      if (!targets.contains(relation)) {
        targets.add(relation);
      }
    }
    return targets;
  }
}
