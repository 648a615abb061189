package io.serai.warehouse.repository;

import io.serai.catalog.SubjectArea;
import io.serai.sql.syntax.RepositoryStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.List;

/** CREATE SUBJECT AREA. */
final class CreateArea implements Handler<RepositoryStatement.CreateArea> {
  @Override
  public CommandTag run(RepositoryStatement.CreateArea create, Execution execution) {
    List<Long> tables =
        create.tables().stream().map(name -> execution.binder().relation(name).id()).toList();
    SubjectArea area = new SubjectArea(create.description(), tables);
    return Register.AREAS.create(create.name(), area, false, create.ifNotExists(), execution);
  }
}
