package io.serai.warehouse.sink;

import io.serai.catalog.MirroredTable;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** SYNC: of the sources first, then of other features, and then of the sinks. */
record SyncSinks(SinkLinks links, Handler<Statement.Sync> sources, Statements statements)
    implements Handler<Statement.Sync> {
  private static final String COMMAND = "SYNC";

  @Override
  public CommandTag run(Statement.Sync sync, Execution execution) {
    Name name = sync.source();
    SinkLink named = name == null ? null : links.find(name.text());
    if (name == null || named == null) {
      sources.run(sync, execution);
      statements.runSyncSteps(execution);
      List<CatchUp> waits = new ArrayList<>();
      for (SinkLink link : links.all()) {
        if (name == null || sourcesBehind(link, execution).contains(name.text())) {
          waits.add(new CatchUp(link, execution));
        }
      }
      waits.forEach(CatchUp::awaitIfHealthy);
      if (!waits.isEmpty()) {
        statements.runSyncSteps(execution);
      }
    } else {
      Set<String> behind = sourcesBehind(named, execution);
      if (execution.catalog().source(name.text()) != null) {
        behind.add(name.text());
      }
      if (behind.isEmpty()) {
        execution.releaseSnapshot(COMMAND);
      }
      behind.forEach(it -> sources.run(new Statement.Sync(new Name(it, 0)), execution));
      statements.runSyncSteps(execution);
      new CatchUp(named, execution).await();
      statements.runSyncSteps(execution);
    }
    return CommandTag.of(COMMAND);
  }

  private static Set<String> sourcesBehind(SinkLink link, Execution execution) {
    return Outline.mirrors(execution.engine().catalog(), link.sink()).stream()
        .map(MirroredTable::schema)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
