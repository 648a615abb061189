package io.serai.warehouse.archive;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.EvolutionStatement;
import io.serai.sql.syntax.QualifiedName;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Drops;
import io.serai.warehouse.setting.Age;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** PURGE. When it returns, no file holds the rows. */
final class Purge implements Handler<EvolutionStatement.Purge> {
  private static final String COMMAND = "PURGE";

  @Override
  public CommandTag run(EvolutionStatement.Purge purge, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    Catalog catalog = execution.catalog();
    List<ArchivedTable> tables =
        purge.tables().isEmpty() ? oldEnough(purge, catalog) : named(purge, execution);
    List<View> dependents = catalog.dependents(tables);
    // The statement's own snapshot would keep the files alive.
    execution.transaction().refresh();
    if (!tables.isEmpty()) {
      execution.engine().changeCatalog(now -> Archive.without(now, tables, purge.cascade()));
    }
    execution.engine().scrub();
    Drops.announce(dependents, execution);
    return new CommandTag(COMMAND, (long) tables.size());
  }

  private static List<ArchivedTable> oldEnough(EvolutionStatement.Purge purge, Catalog catalog) {
    String interval = purge.olderThan();
    if (interval == null) {
      return Archive.tables(catalog);
    }
    Age age = Age.parse(interval);
    Instant now = Instant.now();
    return Archive.tables(catalog).stream()
        .filter(it -> !age.reachedFrom(it.cause().time()).isAfter(now))
        .toList();
  }

  /** A name without a schema is one in the archive, whatever the search path. */
  private static List<ArchivedTable> named(EvolutionStatement.Purge purge, Execution execution) {
    List<ArchivedTable> tables = new ArrayList<>();
    for (QualifiedName name : purge.tables()) {
      Relation found =
          name.schema() == null
              ? execution.catalog().resolve(ArchivedTable.SCHEMA, name.name())
              : execution.binder().find(name);
      if (found instanceof ArchivedTable table) {
        tables.add(table);
      } else if (found == null) {
        execution.skipOrThrow(
            purge.ifExists(),
            listed(SqlState.UNDEFINED_TABLE, "archived table \"%s\" does not exist", name));
      } else {
        throw listed(SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not an archived table", name);
      }
    }
    return tables.stream().distinct().toList();
  }

  private static SeraiException listed(SqlState state, String message, QualifiedName name) {
    return state
        .error(message.formatted(name))
        .hint("SHOW ARCHIVE lists what can be purged.")
        .at(name.position());
  }
}
