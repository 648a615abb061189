package io.serai.modeling.storage;

import io.serai.catalog.Source;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.source.Sources;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.Comparator;
import java.util.List;

/** SHOW STORAGE, the largest first. */
record ShowStorage(Assessor assessor) implements Listing<Statement.ShowStorage> {
  @Override
  public List<ResultColumn> columns(Statement.ShowStorage show) {
    return Figure.CURRENT.table().columns().stream()
        .limit(Figure.SHOWN_COLUMNS)
        .map(it -> new ResultColumn(it.name(), it.type()))
        .toList();
  }

  @Override
  public void list(Statement.ShowStorage show, Execution execution, Rows out) {
    Name name = show.source();
    Source source = name == null ? null : execution.catalog().source(name.text());
    if (name != null && source == null) {
      throw Sources.missing(name.text()).at(name.position());
    }
    Scope scope = source == null ? Scope.WAREHOUSE : Scope.of(source);
    SizeClasses classes = SizeClasses.of(execution.engine());
    assessor.measure(source, execution.cancellation()).stream()
        .sorted(Comparator.comparingLong(Item::bytes).reversed().thenComparing(Item::name))
        .forEach(
            it ->
                out.add(
                    scope.name(),
                    it.kind(),
                    it.name(),
                    it.rows(),
                    it.bytes(),
                    classes.of(it.bytes()),
                    it.diskBytes(),
                    it.memoryBytes()));
  }
}
