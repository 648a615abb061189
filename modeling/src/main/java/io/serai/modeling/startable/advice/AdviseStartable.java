package io.serai.modeling.startable.advice;

import io.serai.core.type.Type;
import io.serai.modeling.startable.Star;
import io.serai.modeling.startable.advice.Advice.Choice;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** ADVISE STARTABLE: a row for each column of the advised key, in its order. */
final class AdviseStartable implements Listing<Statement.AdviseStartable> {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("position", Type.INTEGER),
          new ResultColumn("column_name", Type.TEXT),
          new ResultColumn("role", Type.TEXT),
          new ResultColumn("filters", Type.BIGINT),
          new ResultColumn("groupings", Type.BIGINT),
          new ResultColumn("orderings", Type.BIGINT),
          new ResultColumn("distinct_values", Type.INTEGER),
          new ResultColumn("reason", Type.TEXT));

  @Override
  public String command() {
    return "ADVISE";
  }

  @Override
  public List<ResultColumn> columns(Statement.AdviseStartable advise) {
    return COLUMNS;
  }

  @Override
  public void list(Statement.AdviseStartable advise, Execution execution, Rows out) {
    Star star = Star.of(execution.binder().relation(advise.fact()), execution.catalog());
    Advice advice = LayoutAdvisor.advise(star, execution);
    advice.remarks().forEach(execution::notice);
    int position = 0;
    for (Choice choice : advice.partition()) {
      add(++position, choice, "partition", out);
    }
    for (Choice choice : advice.buckets()) {
      add(++position, choice, "bucket", out);
    }
  }

  private static void add(int position, Choice choice, String role, Rows out) {
    Demand demand = choice.candidate().demand();
    out.add(
        position,
        choice.column().name(),
        role,
        demand.filters(),
        demand.groupings(),
        demand.orderings(),
        choice.candidate().spread().distinct(),
        choice.reason());
  }
}
