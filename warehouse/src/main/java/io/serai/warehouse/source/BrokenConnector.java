package io.serai.warehouse.source;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceTable;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Stands in for a connector that could not be made or started, so that the rest can run. */
final class BrokenConnector implements Connector {
  private final Problem problem;
  private final Instant since = Instant.now();

  BrokenConnector(RuntimeException cause) {
    problem = SeraiException.from(cause).problem();
  }

  @Override
  public List<SourceTable> attach(Consumer<Problem> notices) {
    throw problem.toException();
  }

  @Override
  public void verify(String position) {
    throw problem.toException();
  }

  @Override
  public void start(SourceContext context) {}

  @Override
  public void pause() {}

  @Override
  public void stop() {}

  @Override
  public void detach() {
    throw problem.toException();
  }

  @Override
  public CompletableFuture<Void> sync() {
    return CompletableFuture.failedFuture(problem.toException());
  }

  @Override
  public CompletableFuture<Void> reload(long tableId) {
    return sync();
  }

  @Override
  public SourceHealth health() {
    return new SourceHealth(SourceHealth.State.FAILED, since, problem, null);
  }
}
