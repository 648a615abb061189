package io.serai.modeling.vault;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.core.column.Batch;
import io.serai.modeling.vault.propose.KeyProbe;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.Row;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.ForwardingSink;
import io.serai.warehouse.statement.Statements;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Looks at a table's rows by queries in the statement's own transaction. */
record QueryProbe(Statements statements, Execution execution) implements KeyProbe {
  @Override
  public List<Row> sample(Relation table, List<Attribute> columns, int limit) {
    String texts =
        columns.stream().map(it -> "CAST(" + name(it) + " AS text)").collect(joining(", "));
    return rows("SELECT " + texts + from(table) + " LIMIT " + limit);
  }

  @Override
  public boolean identifies(Relation table, List<Attribute> columns) {
    String names = columns.stream().map(QueryProbe::name).collect(joining(", "));
    String anyNull = columns.stream().map(it -> " OR " + name(it) + " IS NULL").collect(joining());
    return rows("SELECT 1"
            + from(table)
            + " GROUP BY "
            + names
            + " HAVING count(*) > 1"
            + anyNull
            + " LIMIT 1")
        .isEmpty();
  }

  private List<Row> rows(String sql) {
    List<Row> rows = new ArrayList<>();
    ForwardingSink sink =
        new ForwardingSink(execution.sink()) {
          private List<ResultColumn> columns = List.of();

          @Override
          public void columns(List<ResultColumn> described) {
            columns = described;
          }

          @Override
          public void rows(Batch batch) {
            for (int row = 0; row < batch.size(); row++) {
              rows.addAll(
                  Collections.nCopies((int) batch.weight(row), Row.of(columns, batch, row)));
            }
          }

          @Override
          public boolean isSatisfied() {
            return false;
          }
        };
    statements.find(Parser.query(sql)).run(execution.with(sink).with(Execution.Parameters.NONE));
    return rows;
  }

  private static String name(Attribute column) {
    return Quoting.name("t", column.name());
  }

  private static String from(Relation table) {
    return " FROM " + Quoting.name(table.schema(), table.name()) + " AS t";
  }
}
