package io.serai.warehouse.index;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.core.table.IndexKey;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW INDEXES, primary keys included. */
public final class ShowIndexes implements Listing<Statement.ShowObjects> {
  /** The columns of an index as CREATE INDEX takes them, such as {@code region, day DESC}. */
  public static String columnsOf(Index index, Relation relation) {
    return index.keys().stream().map(key -> spell(key, relation)).collect(joining(", "));
  }

  @Override
  public List<ResultColumn> columns(Statement.ShowObjects show) {
    return List.of(
        ResultColumn.text("schema"),
        ResultColumn.text("name"),
        ResultColumn.text("relation"),
        ResultColumn.text("columns"),
        new ResultColumn("primary_key", Type.BOOLEAN));
  }

  @Override
  public void list(Statement.ShowObjects show, Execution execution, Rows out) {
    for (Relation relation : Relations.byName(execution.catalog())) {
      for (Index index : execution.catalog().indexesOf(relation)) {
        out.add(
            relation.schema(),
            index.name(),
            relation.name(),
            columnsOf(index, relation),
            index.isPrimaryKey());
      }
    }
  }

  private static String spell(IndexKey key, Relation relation) {
    return Quoting.name(relation.column(key.columnId()).name())
        + Quoting.direction(key.descending(), key.nullsFirst());
  }
}
