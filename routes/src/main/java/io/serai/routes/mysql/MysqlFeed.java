package io.serai.routes.mysql;

import com.github.shyiko.mysql.binlog.network.AuthenticationException;
import com.github.shyiko.mysql.binlog.network.ServerException;
import com.google.common.collect.Maps;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceTable;
import io.serai.core.source.StoredObject;
import io.serai.routes.database.Database;
import io.serai.routes.database.Space;
import io.serai.routes.feed.Attempt;
import io.serai.routes.feed.Feed;
import io.serai.routes.mysql.binlog.Gap;
import io.serai.routes.option.Choice;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Attaches to a server and follows it. Nothing is installed or written there. */
final class MysqlFeed implements Feed {
  private static final Set<Integer> DENIED = Set.of(1045, 1227);

  private final String name;
  private final Database database;
  private final Choice choice;

  /** Far above the ids that people give their servers. A server ends an older stream with it. */
  private final long replicaId = ThreadLocalRandom.current().nextLong(1L << 30, 1L << 31);

  private volatile @Nullable Server running;

  MysqlFeed(String name, Database database, Choice choice) {
    this.name = name;
    this.database = database;
    this.choice = choice;
  }

  @Override
  public List<SourceTable> attach(Consumer<Problem> notices) {
    try (Server server = reach()) {
      Selection selection = new Selection(choice, server.schema());
      Catalog catalog = new Catalog(server);
      choice.checkTables(server.schema(), catalog.tables());
      Map<String, Shape> shapes = catalog.shapes(selection, Set.of());
      choice.checkExcluded(server.schema(), Maps.transformValues(shapes, Shape::columnSpellings));
      return new History(selection, List.of()).plan(shapes).tables();
    } catch (SQLException | IOException | InterruptedException | Gap failure) {
      throw explain(failure);
    }
  }

  @Override
  public void verify(String position) {
    String followed = Position.parse(position).database();
    try (Server server = reach()) {
      if (!server.schema().equals(followed)) {
        throw database
            .error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "follows the database " + followed)
            .hint("Name it in the option url, or make a new source for another database.");
      }
    } catch (SQLException | IOException | InterruptedException | Gap failure) {
      throw explain(failure);
    }
  }

  @Override
  public void run(Attempt attempt) throws SQLException, IOException, InterruptedException {
    try (Server server = new Server(database, choice.schema())) {
      running = server;
      Prerequisites.check(server);
      Selection selection = new Selection(choice, server.schema());
      new Follower(new Context(name, attempt, server, selection, new Prepared())).run(replicaId);
    }
  }

  @Override
  public Optional<List<StoredObject>> space() {
    try (Server server = new Server(database, choice.schema())) {
      return Optional.of(Space.of(server.control().connection(), server.schema()));
    } catch (SQLException failure) {
      throw explain(failure);
    }
  }

  @Override
  public void abort() {
    Server server = running;
    if (server != null) {
      server.abort();
    }
  }

  @Override
  public SeraiException explain(Throwable failure) {
    if (failure instanceof ServerException refusal && DENIED.contains(refusal.getErrorCode())) {
      return database
          .error(SqlState.INSUFFICIENT_PRIVILEGE, "may not read the binary log")
          .detail(String.valueOf(refusal.getMessage()))
          .hint(Prerequisites.GRANT);
    }
    if (failure instanceof AuthenticationException refusal) {
      return database
          .error(SqlState.INVALID_PASSWORD, "cannot log in as a replica: " + refusal.getMessage())
          .hint("Give the user a password by mysql_native_password or caching_sha2_password.");
    }
    if (failure instanceof IOException || failure instanceof Gap) {
      return database
          .error(SqlState.CONNECTION_FAILURE, "cannot read the binary log: " + failure.getMessage())
          .hint("Check that the server is running.");
    }
    return database.explain(failure);
  }

  /** Connects, and tries all that following the server takes. */
  private Server reach() throws SQLException, IOException, InterruptedException {
    Server server = new Server(database, choice.schema());
    try {
      Prerequisites.check(server);
      server.bookmark(server.end());
      return server;
    } catch (SQLException | IOException | InterruptedException | RuntimeException failure) {
      server.close();
      throw failure;
    }
  }
}
