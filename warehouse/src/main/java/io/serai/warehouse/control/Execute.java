package io.serai.warehouse.control;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.bind.BoundArguments;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Prepared;
import io.serai.warehouse.statement.Statements;
import java.util.List;

/** EXECUTE, by itself or under EXPLAIN. */
final class Execute implements Handler<ClientStatement.Execute> {
  @Override
  public Description describe(ClientStatement.Execute execute, Execution execution) {
    Prepared prepared = find(execute, execution);
    return new Description(
        arguments(execute, prepared, execution).parameterTypes(), prepared.columns());
  }

  @Override
  public CommandTag run(ClientStatement.Execute execute, Execution execution) {
    Prepared prepared = find(execute, execution);
    // The arguments are parameters' values, which are not recorded.
    execution.objects().trace().runs(prepared.text());
    return run(prepared.command(), execute, execution.with(prepared.guard(execution.sink())));
  }

  /** Explains the prepared statement with the values that it is given. */
  static Handler<Statement.Explain> explainer(Statements statements) {
    return new Handler<>() {
      @Override
      public Description describe(Statement.Explain explain, Execution execution) {
        return new Description(
            new Execute().describe(inner(explain), execution).parameterTypes(),
            List.of(ResultColumn.text("QUERY PLAN")));
      }

      @Override
      public CommandTag run(Statement.Explain explain, Execution execution) {
        Statement prepared = find(inner(explain), execution).command().statement();
        if (!(prepared instanceof Query || prepared instanceof Statement.Change)) {
          throw SeraiException.unsupported("EXPLAIN of anything but a query or a change");
        }
        return Execute.run(
            statements.find(new Statement.Explain(prepared, explain.analyze())),
            inner(explain),
            execution);
      }
    };
  }

  private static ClientStatement.Execute inner(Statement.Explain explain) {
    return (ClientStatement.Execute) explain.statement();
  }

  private static CommandTag run(
      Statements.Command<?> command, ClientStatement.Execute execute, Execution execution) {
    Prepared prepared = find(execute, execution);
    List<Value> values = arguments(execute, prepared, execution).evaluate();
    try {
      return command.run(execution.with(prepared.bind(values)));
    } catch (SeraiException failure) {
      // Its position lies in a text that the user is not looking at.
      throw failure.at(0);
    }
  }

  private static Prepared find(ClientStatement.Execute execute, Execution execution) {
    return execution
        .objects()
        .statements()
        .get(execute.name().text())
        .map(Prepared.class::cast)
        .filter(prepared -> !(prepared.command().statement() instanceof ClientStatement))
        .orElseThrow(
            () ->
                SeraiException.unsupported(
                    "EXECUTE of an empty statement, COPY, SUBSCRIBE or a cursor's command"));
  }

  private static BoundArguments arguments(
      ClientStatement.Execute execute, Prepared prepared, Execution execution) {
    List<Type> types = prepared.parameterTypes();
    if (!types.isEmpty() && execute.arguments().size() != types.size()) {
      throw SqlState.SYNTAX_ERROR
          .error("wrong number of parameters for prepared statement \"" + execute.name() + "\"")
          .detail(
              "Expected %d parameters but got %d."
                  .formatted(types.size(), execute.arguments().size()));
    }
    // PostgreSQL does not look at the arguments of a statement that has no parameters.
    return execution.binder().arguments(types.isEmpty() ? List.of() : execute.arguments(), types);
  }
}
