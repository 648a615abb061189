package io.serai.warehouse.repository;

import io.serai.catalog.Catalog;
import io.serai.catalog.Referent;
import io.serai.core.type.Type;
import io.serai.sql.syntax.RepositoryStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW DOMAIN MAPS. */
final class ShowMaps implements Listing<RepositoryStatement.ShowMaps> {
  @Override
  public List<ResultColumn> columns(RepositoryStatement.ShowMaps show) {
    return List.of(
        ResultColumn.text("name"),
        ResultColumn.text("source"),
        ResultColumn.text("target"),
        new ResultColumn("codes", Type.INTEGER),
        ResultColumn.text("description"));
  }

  @Override
  public void list(RepositoryStatement.ShowMaps show, Execution execution, Rows out) {
    Catalog catalog = execution.catalog();
    catalog
        .annotations()
        .following(catalog, catalog)
        .maps()
        .forEach(
            (name, map) ->
                out.add(
                    name,
                    spell(map.from(), catalog),
                    spell(map.to(), catalog),
                    map.pairs().size(),
                    map.description()));
  }

  private static String spell(Referent column, Catalog catalog) {
    return CatalogLines.table(column, catalog).qualifiedName()
        + "."
        + CatalogLines.column(column, catalog);
  }
}
