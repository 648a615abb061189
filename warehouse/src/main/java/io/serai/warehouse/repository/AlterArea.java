package io.serai.warehouse.repository;

import io.serai.catalog.Relation;
import io.serai.catalog.SubjectArea;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.RepositoryStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.List;

/** ALTER SUBJECT AREA … ADD and DROP. */
final class AlterArea implements Handler<RepositoryStatement.AlterArea> {
  @Override
  public CommandTag run(RepositoryStatement.AlterArea alter, Execution execution) {
    List<Relation> tables =
        alter.tables().stream().map(execution.binder()::relation).distinct().toList();
    return Register.AREAS.alter(alter.name(), area -> changed(area, tables, alter), execution);
  }

  private static SubjectArea changed(
      SubjectArea area, List<Relation> tables, RepositoryStatement.AlterArea alter) {
    List<Long> members = new ArrayList<>(area.tables());
    for (Relation table : tables) {
      if (alter.adds()) {
        members.add(table.id());
      } else if (!members.remove(Long.valueOf(table.id()))) {
        throw SqlState.UNDEFINED_OBJECT.error(
            "%s \"%s\" is not in subject area \"%s\""
                .formatted(table.kind(), table.qualifiedName(), alter.name()));
      }
    }
    return area.withTables(members);
  }
}
