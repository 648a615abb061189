package io.serai.routes.postgres;

import io.serai.core.error.SeraiException;
import io.serai.routes.database.Vendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** Opens a thread's sessions at the source, all with the same settings, and can cut them all. */
final class Sessions {
  private static final int ANSWER_MILLIS = 120_000;

  /** How values are printed must not depend on the role, the database or this JVM. */
  private static final String PINNED =
      """
      SET DateStyle = 'ISO, MDY'; SET IntervalStyle = postgres; SET TimeZone = 'UTC';
      SET extra_float_digits = 3; SET bytea_output = hex; SET standard_conforming_strings = on;
      SET search_path = pg_catalog, pg_temp; SET row_security = off; SET jit = off;
      SET default_transaction_isolation = 'read committed'; SET default_transaction_read_only = off;
      SET synchronous_commit = local; SET client_min_messages = error;
      SELECT set_config(name, '0', false) FROM pg_settings
      WHERE name IN ('statement_timeout', 'transaction_timeout', 'idle_session_timeout',
                     'idle_in_transaction_session_timeout');
      """;

  /** A wait for a lock holds up whoever queues behind it, but must outlast autovacuum's. */
  private static final String BRIEF_WAITS =
      """
      SET lock_timeout = '100ms';
      SELECT set_config('deadlock_timeout', '20ms', false)
      WHERE current_setting('is_superuser')::boolean;
      """;

  /** A new slot waits for running transactions to end, and holds up nobody. */
  private static final String REPLICATION = "SET lock_timeout = 0; SET wal_sender_timeout = '60s'";

  private final Options options;
  private final Set<Session> open = ConcurrentHashMap.newKeySet();
  private volatile boolean aborted;

  Sessions(Options options) {
    this.options = options;
  }

  Session open() throws SQLException {
    Properties properties = properties();
    properties.remove(PGProperty.REPLICATION.getName());
    PGProperty.PREFER_QUERY_MODE.set(properties, "extended");
    // Rows are read as the server prints them.
    PGProperty.BINARY_TRANSFER.set(properties, false);
    properties.remove(PGProperty.BINARY_TRANSFER_ENABLE.getName());
    properties.remove(PGProperty.AUTOSAVE.getName());
    return connect(properties, BRIEF_WAITS);
  }

  Session openReplication() throws SQLException {
    Properties properties = properties();
    PGProperty.REPLICATION.set(properties, "database");
    PGProperty.PREFER_QUERY_MODE.set(properties, "simple");
    return connect(properties, REPLICATION);
  }

  /** Cuts every session, and any that is opened later. */
  void abort() {
    aborted = true;
    closeAll();
  }

  /** Cuts the sessions that are open now. */
  void closeAll() {
    for (Session session : List.copyOf(open)) {
      open.remove(session);
      session.abort();
    }
  }

  private Properties properties() {
    Properties properties = new Properties();
    PGProperty.APPLICATION_NAME.set(properties, options.installed());
    PGProperty.CONNECT_TIMEOUT.set(properties, 5);
    PGProperty.LOGIN_TIMEOUT.set(properties, 10);
    PGProperty.SOCKET_TIMEOUT.set(properties, 10);
    PGProperty.TCP_KEEP_ALIVE.set(properties, true);
    properties.putAll(options.properties());
    PGProperty.ASSUME_MIN_SERVER_VERSION.set(properties, "10");
    PGProperty.READ_ONLY.set(properties, false);
    return properties;
  }

  /** Ends the sessions of earlier leaders, one of which may hold the slot. */
  private void succeed(Connection connection) throws SQLException {
    try {
      options.succession().enter(connection, Vendor.POSTGRESQL);
    } catch (SeraiException deposed) {
      throw new SQLException(deposed.getMessage(), deposed.state().code(), deposed);
    }
  }

  private Session connect(Properties properties, String settings) throws SQLException {
    Connection connection = Objects.requireNonNull(new Driver().connect(options.url(), properties));
    Session session = new Session(connection, open::remove);
    open.add(session);
    if (aborted) {
      session.abort();
    }
    try {
      session.execute(PINNED + settings);
      succeed(connection);
      session.expectAnswersWithin(ANSWER_MILLIS);
      return session;
    } catch (SQLException e) {
      session.close();
      throw e;
    }
  }
}
