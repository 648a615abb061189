package io.serai.warehouse.source;

import static java.util.stream.Collectors.toSet;

import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.keep.SyncViews;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The sources' part of SYNC. It asks all at once, and fails as soon as any does. */
public record Sync(Sources sources) implements Handler<Statement.Sync> {
  private static final String COMMAND = "SYNC";

  @Override
  public CommandTag run(Statement.Sync sync, Execution execution) {
    Name name = sync.source();
    List<Link> links =
        name == null
            ? sources.links(execution.engine().catalog()).stream().filter(Link::hasTables).toList()
            : List.of(sources.link(name.text(), execution));
    execution.releaseSnapshot(COMMAND);
    List<CompletableFuture<Void>> asked = new ArrayList<>();
    try {
      links.forEach(link -> asked.add(link.sync(execution.cancellation())));
      CompletableFuture<Void> all =
          CompletableFuture.allOf(asked.toArray(CompletableFuture<?>[]::new));
      for (CompletableFuture<Void> one : asked) {
        one.exceptionally(
            failure -> {
              all.completeExceptionally(failure);
              return null;
            });
      }
      execution.cancellation().await(all);
    } finally {
      asked.forEach(one -> one.cancel(false));
    }
    new SyncViews(sources, execution)
        .await(links.stream().map(link -> link.source().id()).collect(toSet()));
    execution.engine().store().awaitMajority();
    return CommandTag.of(COMMAND);
  }
}
