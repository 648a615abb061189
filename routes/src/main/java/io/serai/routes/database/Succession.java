package io.serai.routes.database;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.fence.Term;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a cluster's earlier leaders out of a database. Each session of a source or a sink is
 * marked, and only then is the term confirmed. So a session that passes is one that any successor
 * finds, and ends with all that it holds. A single node does none of this.
 *
 * @param identity the source's or the sink's
 */
public record Succession(String identity, Term term) {
  private static final int ROUNDS = 100;
  private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(20);
  private static final int UNKNOWN_THREAD = 1094;

  private static final String END_IN_POSTGRES =
      """
      SELECT pid, pg_catalog.pg_terminate_backend(pid) FROM pg_catalog.pg_stat_activity
      WHERE usename = session_user AND substring(application_name FROM ?)::int8 < ?::int8""";

  private static final String MARK_IN_MYSQL = "SELECT GET_LOCK(CONCAT(?, CONNECTION_ID()), 0)";

  private static final String OTHERS_IN_MYSQL =
      """
      SELECT id FROM information_schema.processlist
      WHERE IS_USED_LOCK(CONCAT(?, id)) = id AND IS_FREE_LOCK(CONCAT(?, id))""";

  /**
   * Call it before a new connection is used. A database of another vendor keeps its sessions.
   *
   * @throws io.serai.core.error.SeraiException if this is an earlier leader itself
   */
  public void enter(Connection connection, Vendor vendor) throws SQLException {
    if (!term.isInCluster()) {
      return;
    }
    mark(connection, vendor);
    term.confirm();
    // Again and again, since a process that is stuck in sending needs a second signal.
    for (int round = 0; round < ROUNDS && endOthers(connection, vendor); round++) {
      Uninterruptibles.sleepUninterruptibly(BETWEEN_ROUNDS);
    }
  }

  private void mark(Connection connection, Vendor vendor) throws SQLException {
    if (vendor == Vendor.POSTGRESQL) {
      // As a plain statement, which is all that a replication session takes.
      execute(connection, "SET application_name = '" + name() + " " + term.epoch() + "'");
    } else if (vendor == Vendor.MYSQL) {
      // In this order, or the term's other sessions would take this one for a predecessor's.
      numbers(connection, MARK_IN_MYSQL, lockOfTerm());
      numbers(connection, MARK_IN_MYSQL, lockOfAny());
    }
  }

  /** Tells whether there were any. */
  private boolean endOthers(Connection connection, Vendor vendor) throws SQLException {
    if (vendor == Vendor.POSTGRESQL) {
      String pattern = "^" + name() + " ([0-9]{1,18})$";
      return !numbers(connection, END_IN_POSTGRES, pattern, Long.toString(term.epoch())).isEmpty();
    }
    if (vendor != Vendor.MYSQL) {
      return false;
    }
    List<Long> others = numbers(connection, OTHERS_IN_MYSQL, lockOfAny(), lockOfTerm());
    // What was listed before this is no successor's.
    term.confirm();
    for (long id : others) {
      try {
        execute(connection, "KILL CONNECTION " + id);
      } catch (SQLException refusal) {
        if (refusal.getErrorCode() != UNKNOWN_THREAD) {
          throw refusal;
        }
      }
    }
    return !others.isEmpty();
  }

  private String name() {
    return "serai_" + identity;
  }

  private String lockOfAny() {
    return name() + " #";
  }

  private String lockOfTerm() {
    return name() + " " + term.epoch() + " #";
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static List<Long> numbers(Connection connection, String sql, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      List<Long> numbers = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          numbers.add(rows.getLong(1));
        }
      }
      return numbers;
    }
  }
}
