package io.serai.warehouse.query;

import com.google.common.base.Suppliers;
import io.serai.core.type.Type;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.bind.Lookup;
import io.serai.sql.bind.Origins;
import io.serai.sql.syntax.Expression.Literal;
import io.serai.sql.syntax.Query;
import io.serai.sql.system.Oids;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Statements.Command;
import io.serai.warehouse.statement.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** SELECT, VALUES and their set operations. */
final class Select implements Handler<Query> {
  private final QueryCompiler<Query, Bound> compiler =
      new QueryCompiler<>((binder, query) -> new Bound(binder.query(query)), Bound::query);
  private final SharedLookups lookups = new SharedLookups(compiler);

  /** A query, and its columns once they have been asked for. Equal only to itself. */
  static final class Bound {
    private final BoundQuery query;
    private final Supplier<List<ResultColumn>> columns;

    private Bound(BoundQuery query) {
      this.query = query;
      this.columns = Suppliers.memoize(() -> columns(query));
    }

    BoundQuery query() {
      return query;
    }
  }

  @Override
  public Description describe(Query query, Execution execution) {
    SharedLookups.Shared shared = share(query, execution);
    if (shared != null) {
      return describe(shared);
    }
    Bound bound = compiler.bind(query, execution);
    return new Description(bound.query.parameterTypes(), bound.columns.get());
  }

  @Override
  public CommandTag run(Query query, Execution execution) {
    SharedLookups.Shared shared = share(query, execution);
    return shared == null ? answer(query, execution) : answer(shared.query(), shared.execution());
  }

  @Override
  public @Nullable Variants variants(Query query) {
    Lookup lookup = Lookup.of(query);
    return lookup == null ? null : new Lookups(lookups.shapeOf(lookup), lookup.constants());
  }

  private SharedLookups.@Nullable Shared share(Query query, Execution execution) {
    Lookup lookup = execution.parameters().types().isEmpty() ? Lookup.of(query) : null;
    return lookup == null ? null : lookups.shapeOf(lookup).share(lookup.constants(), execution);
  }

  private CommandTag answer(Query query, Execution execution) {
    QueryCompiler.Ready<Bound> ready = compiler.ready(query, execution);
    execution.sink().columns(ready.bound().columns.get());
    return new CommandTag("SELECT", ready.run(execution, new ClientRows(execution)));
  }

  private static Description describe(SharedLookups.Shared shared) {
    return new Description(List.of(), shared.bound().columns.get());
  }

  /** The lookups that are written alike. */
  private final class Lookups implements Variants {
    private final SharedLookups.Shape shape;
    private final List<Literal> constants;

    Lookups(SharedLookups.Shape shape, List<Literal> constants) {
      this.shape = shape;
      this.constants = constants;
    }

    @Override
    public List<Literal> constants() {
      return constants;
    }

    @Override
    public Command<?> with(List<Literal> keys, Supplier<Command<?>> parsed) {
      return new Command<>(
          shape.query(),
          new Handler<Query>() {
            @Override
            public Description describe(Query withParameters, Execution execution) {
              SharedLookups.Shared shared = shape.share(keys, execution);
              return shared == null ? parsed.get().describe(execution) : Select.describe(shared);
            }

            @Override
            public CommandTag run(Query withParameters, Execution execution) {
              SharedLookups.Shared shared = shape.share(keys, execution);
              if (shared == null) {
                return parsed.get().run(execution);
              }
              execution.objects().trace().isOneOf(Lookups.this);
              return answer(withParameters, shared.execution());
            }
          });
    }
  }

  private static List<ResultColumn> columns(BoundQuery query) {
    List<ResultColumn> columns = new ArrayList<>();
    for (Type type : query.types()) {
      String name = query.columnNames().get(columns.size());
      Origins.Origin origin = Origins.of(query.root(), columns.size());
      columns.add(
          origin == null
              ? new ResultColumn(name, type)
              : new ResultColumn(name, type, (int) Oids.of(origin.relation()), origin.column()));
    }
    return List.copyOf(columns);
  }
}
