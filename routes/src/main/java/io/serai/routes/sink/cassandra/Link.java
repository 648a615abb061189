package io.serai.routes.sink.cassandra;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A session with the cluster. An interrupt ends its waits, as it does not the driver's own. */
record Link(CqlSession session, Destination destination) implements AutoCloseable {
  static Link open(Destination destination) {
    CompletionStage<CqlSession> connecting = destination.cluster().connect(destination.keyspace());
    try {
      return new Link(await(connecting), destination);
    } catch (RuntimeException failure) {
      connecting.thenAccept(CqlSession::forceCloseAsync);
      throw failure;
    }
  }

  AsyncResultSet run(String cql) {
    destination.settings().term().confirm();
    return run(SimpleStatement.newInstance(cql));
  }

  AsyncResultSet run(Statement<?> statement) {
    return await(session.executeAsync(statement));
  }

  PreparedStatement prepare(String cql) {
    return await(session.prepareAsync(cql));
  }

  /** As it is now. */
  Optional<KeyspaceMetadata> keyspace() {
    return await(session.refreshSchemaAsync())
        .getKeyspace(CqlIdentifier.fromInternal(destination.keyspace()));
  }

  /** One of the keyspace's tables as it is now; null if there is none of that name. */
  @Nullable TableDefinition describe(String table) {
    return keyspace()
        .flatMap(it -> it.getTable(CqlIdentifier.fromInternal(table)))
        .map(TableDefinition::of)
        .orElse(null);
  }

  @Override
  public void close() {
    session.forceCloseAsync();
  }

  static CompletionException stopped(InterruptedException interrupt) {
    Thread.currentThread().interrupt();
    return new CompletionException(interrupt);
  }

  private static <T> T await(CompletionStage<T> stage) {
    try {
      return stage.toCompletableFuture().get();
    } catch (ExecutionException failure) {
      throw new CompletionException(failure.getCause());
    } catch (InterruptedException interrupt) {
      throw stopped(interrupt);
    }
  }
}
