package io.serai.warehouse.repository;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.SubjectArea;
import io.serai.sql.syntax.RepositoryStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** SHOW SUBJECT AREAS. */
final class ShowAreas implements Listing<RepositoryStatement.ShowAreas> {
  @Override
  public List<ResultColumn> columns(RepositoryStatement.ShowAreas show) {
    return Stream.of("name", "description", "tables").map(ResultColumn::text).toList();
  }

  @Override
  public void list(RepositoryStatement.ShowAreas show, Execution execution, Rows out) {
    Catalog catalog = execution.catalog();
    catalog
        .annotations()
        .areas()
        .forEach((name, area) -> out.add(name, area.description(), tables(area, catalog)));
  }

  /** What the transaction has dropped leaves an area only at the commit. */
  private static String tables(SubjectArea area, Catalog catalog) {
    return area.tables().stream()
        .map(catalog::relation)
        .filter(Objects::nonNull)
        .map(Relation::qualifiedName)
        .sorted()
        .collect(joining(", "));
  }
}
