package io.serai.modeling.startable;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.modeling.startable.advice.Advice;
import io.serai.modeling.startable.advice.LayoutAdvisor;
import io.serai.sql.bind.BoundView;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Written;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.TransactionStatus;
import io.serai.warehouse.schema.NewRelation;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.view.ViewDefinition;
import java.util.List;
import java.util.Map;

/** CREATE [OR REPLACE] STARTABLE. It is built from its commit on, which it may wait for. */
final class CreateStartable implements Handler<Statement.CreateStartable> {
  private static final String COMMAND = "CREATE STARTABLE";

  @Override
  public CommandTag run(Statement.CreateStartable create, Execution execution) {
    execution.requireWritable(COMMAND);
    NewRelation target = NewRelation.of(create.name(), execution);
    Relation replaced = create.orReplace() ? target.existing() : null;
    if (replaced != null || target.isFree(create.ifNotExists(), execution)) {
      ViewDefinition definition = define(target, create, execution);
      if (replaced != null) {
        definition.createInPlaceOf(replaced, execution);
      } else {
        definition.create(execution);
      }
      if (execution.control().status() == TransactionStatus.IDLE
          && !execution.transaction().isRehearsal()) {
        execution.control().commit(execution.cancellation());
        Problem failure = Builds.await(definition.view(), execution);
        if (failure != null) {
          throw failure
              .state()
              .error(
                  "startable \"%s\" exists, but could not be built: %s"
                      .formatted(definition.view().qualifiedName(), failure.message()))
              .hint("Remove the cause, and then use CREATE OR REPLACE STARTABLE.");
        }
      }
    }
    return CommandTag.of(COMMAND);
  }

  private static ViewDefinition define(
      NewRelation target, Statement.CreateStartable create, Execution execution) {
    Map<String, String> options = Layouts.options(create.options(), NamedJoins.OPTION);
    boolean isAdvised =
        !options.containsKey(StarLayout.PARTITION) && !options.containsKey(StarLayout.BUCKETS);
    Advice advice =
        isAdvised ? LayoutAdvisor.advise(starOf(create, options, execution), execution) : null;
    // Advice waits for a commit, after which the catalog may be another.
    Star star = starOf(create, options, execution);
    String sql = star.sql();
    Map<String, String> unordered = Layouts.NONE.options();
    BoundView bound =
        execution
            .binder()
            .view(new Written<>(Parser.query(sql), sql, 1), List.of(), true, unordered);
    List<Attribute> columns = View.numbered(bound.query().columnNames(), bound.query().types());
    StarLayout layout =
        advice == null
            ? Layouts.given(options, Layouts.NONE, columns)
            : Layouts.of(names(advice.partition()), names(advice.buckets()), columns);
    if (advice != null) {
      advice.remarks().forEach(execution::notice);
    }
    if (star.dimensions().isEmpty()) {
      execution.notice(
          "table \"%s\" has no foreign keys, so name its dimensions in the option %s"
              .formatted(star.fact().qualifiedName(), NamedJoins.OPTION));
    }
    return ViewDefinition.of(target, bound, true, layout.options(), execution);
  }

  private static Star starOf(
      Statement.CreateStartable create, Map<String, String> options, Execution execution) {
    Relation fact = execution.binder().relation(create.fact());
    String joins = options.get(NamedJoins.OPTION);
    return joins == null
        ? Star.of(fact, execution.catalog())
        : NamedJoins.star(fact, joins, execution);
  }

  private static List<String> names(List<Advice.Choice> choices) {
    return choices.stream().map(it -> it.column().name()).toList();
  }
}
