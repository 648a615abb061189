package io.serai.warehouse.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.core.type.Type;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.bind.Origins;
import io.serai.sql.syntax.Query;
import io.serai.sql.system.Oids;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** SELECT, VALUES and their set operations. */
final class Select implements Handler<Query> {
  private final QueryCompiler<Query, BoundQuery> compiler =
      new QueryCompiler<>(Binder::query, query -> query);
  private final SharedLookups lookups = new SharedLookups(compiler);

  /** Finding the origins of columns takes as long as a read by key. */
  private final Cache<BoundQuery, List<ResultColumn>> columns =
      Caffeine.newBuilder().weakKeys().maximumSize(1000).executor(Runnable::run).build();

  @Override
  public Description describe(Query query, Execution execution) {
    SharedLookups.Shared shared = lookups.find(query, execution);
    if (shared != null) {
      return new Description(List.of(), columns.get(shared.bound(), Select::columns));
    }
    BoundQuery bound = compiler.bind(query, execution);
    return new Description(bound.parameterTypes(), columns.get(bound, Select::columns));
  }

  @Override
  public CommandTag run(Query query, Execution execution) {
    SharedLookups.Shared shared = lookups.find(query, execution);
    QueryCompiler.Ready<BoundQuery> ready =
        shared == null
            ? compiler.ready(query, execution)
            : compiler.ready(shared.query(), shared.execution());
    execution.sink().columns(columns.get(ready.bound(), Select::columns));
    return new CommandTag("SELECT", ready.run(execution, new ClientRows(execution)));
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
    return Collections.unmodifiableList(columns);
  }
}
