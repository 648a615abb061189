package io.serai.warehouse;

import io.serai.core.fence.FolderWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Serai in a Java program: tables, sources and materialized views that live in one folder. Any
 * number of threads may share it.
 *
 * <pre>{@code
 * try (Warehouse warehouse = Warehouse.open(Path.of("data"))) {
 *   warehouse.execute("CREATE TABLE sale (region text, amount numeric)");
 *   warehouse.execute(
 *       "CREATE MATERIALIZED VIEW revenue AS SELECT region, sum(amount) FROM sale GROUP BY 1");
 *   warehouse.execute("INSERT INTO sale VALUES ($1, $2)", "north", 40);
 *   warehouse.execute("SELECT * FROM revenue").forEach(System.out::println);
 * }
 * }</pre>
 */
public interface Warehouse extends AutoCloseable {
  /** The name of the one database. */
  String DATABASE = "serai";

  /** The first user. */
  String ADMIN = "admin";

  /** Opens the warehouse in a folder, which is made if it is missing. */
  static Warehouse open(Path folder) {
    return ServiceLoader.load(WarehouseProvider.class, Warehouse.class.getClassLoader())
        .findFirst()
        .orElseThrow()
        .open(folder);
  }

  /** Runs statements in a session of their own. See {@link Session#execute(String, Object...)}. */
  default Result execute(String sql, @Nullable Object... parameters) {
    try (Session session = session()) {
      return session.execute(sql, parameters);
    }
  }

  /** Starts a session as {@link #ADMIN}. */
  default Session session() {
    return session(ADMIN);
  }

  /** Starts a session for a user whom the caller has authenticated. */
  Session session(String user);

  /** Describes a table or a view, named as in SQL. */
  TableDescription describe(String name);

  /**
   * Changes a local table, named as in SQL, and returns once that is durable and visible.
   *
   * @return how many of the changes had an effect
   */
  long write(String table, TableChanges changes);

  /**
   * Follows a materialized view, named as in SQL. It first waits, and can fail, as a read does.
   *
   * @param withSnapshot whether to begin with the rows that it holds now
   */
  ViewSubscription subscribe(String view, boolean withSnapshot, ViewSubscriber subscriber);

  /** Enters a route among the repository's ETL processes, until the result is closed. */
  RouteLog addRoute(String id, RouteLog.End from, List<RouteLog.End> to);

  /** Has {@code SHOW name} list a report. The name is in lower case. */
  void addReport(String name, Report report);

  /** Has monitoring list a cluster instead of this node. Call it whenever one joins or leaves. */
  void setMembers(Members members);

  /** Says where this node takes SQL connections, for as long as it lists only itself. */
  void setSqlAddress(String address);

  /** The figures of the timeline and each member, source, route, view and sink. It never waits. */
  List<Measurement> measure();

  /** False once it has been closed, or has stopped because a commit failed. It never waits. */
  boolean isRunning();

  /** What checks a user's password; empty if there is no such user, or it has no password yet. */
  Optional<ScramVerifier> verifier(String user);

  /** Sets a user's password. Only its verifier is stored. */
  void setPassword(String user, String password);

  /** The way to keep a file in the data folder, which a cluster's deposed leader cannot take. */
  FolderWriter folderWriter();

  /** Stops the sources, cancels running statements, commits what is queued and frees the folder. */
  @Override
  void close();
}
