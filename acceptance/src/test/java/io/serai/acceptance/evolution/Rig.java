package io.serai.acceptance.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multisets;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.evolution.Reading.Contents;
import io.serai.acceptance.evolution.SourceSchema.Table;
import io.serai.acceptance.sql.Answer;
import io.serai.core.remote.Keep;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A new database, and a server that mirrors it as the source {@code src}. It keeps every statement
 * that changed either, so that a failure can be made again by hand.
 */
final class Rig implements AutoCloseable {
  static final String TABLES =
      "SELECT table_name FROM information_schema.tables WHERE table_schema = 'src'";

  /** Only turns a hang into a failure that shows its statements. */
  private static final String PATIENCE = "SET statement_timeout = '60s'";

  private static final int ROWS_SHOWN = 5;

  final Connection source;
  private final SeraiProcess server;
  private final String database = PostgresServer.shared().createDatabase("evolving");
  private final List<String> history = new ArrayList<>();
  private Connection serai;
  private boolean down;

  Rig(SeraiProcess server) throws SQLException {
    this.server = server;
    source = PostgresServer.shared().connect(database);
    serai = connect();
    // Nothing but Serai can be in a statement's way, and then the statement fails.
    Answer.of(source, "SET lock_timeout = '3s'; SET jit = off; SET client_min_messages = warning");
  }

  /** Another session of Serai. */
  Connection connect() throws SQLException {
    Connection connection = server.connect();
    Answer.of(connection, PATIENCE + "; SET search_path = src");
    return connection;
  }

  void attach() throws SQLException {
    attach(Keep.COPY);
  }

  void attach(Keep keep) throws SQLException {
    inSerai(
        "CREATE SOURCE src TYPE postgres WITH (url = '%s', username = '%s', keep = '%s')"
            .formatted(PostgresServer.shared().url(database), PostgresServer.USER, keep));
    sync();
  }

  void atSource(String sql) throws SQLException {
    history.add(sql + ";");
    Answer.of(source, sql);
  }

  void inSerai(String sql) throws SQLException {
    note("Serai: " + sql.replace('\n', ' '));
    Answer.of(serai, sql);
  }

  void note(String remark) {
    history.add("-- " + remark);
  }

  List<String> query(String sql) throws SQLException {
    return SeraiProcess.query(serai, sql);
  }

  void sync() throws SQLException {
    inSerai("SYNC src");
  }

  void kill() throws SQLException {
    note("kill -9");
    server.kill();
    serai.close();
    down = true;
  }

  void restart() throws SQLException {
    note("serai start");
    server.start();
    serai = connect();
    down = false;
  }

  void assertTableNames(SourceSchema schema) throws SQLException {
    assertThat(query(TABLES))
        .as("the tables")
        .containsExactlyInAnyOrderElementsOf(schema.mirrored().map(Table::name).toList());
  }

  void assertReads(String relation, Reading expected) {
    assertAdmits(relation, expected, Reading.of(serai, relation));
  }

  static void assertAdmits(String what, Reading expected, Reading actual) {
    if (!expected.admits(actual)) {
      fail(
          "%s%n  should be: %s%n  but is:    %s",
          what, beyond(expected, actual), beyond(actual, expected));
    }
  }

  static String nameInSerai(String table) {
    return "src." + SourceSchema.quote(table);
  }

  /** The failure, with its seed and the last statements that led to it. */
  AssertionError failure(long seed, int statements, Throwable cause) {
    List<String> last = history.subList(Math.max(0, history.size() - statements), history.size());
    return new AssertionError(
        "-Dserai.seed=%d fails: %s%nafter:%n%s"
            .formatted(seed, cause.getMessage(), String.join("\n", last)),
        cause);
  }

  @Override
  public void close() throws SQLException {
    source.close();
    if (down) {
      restart();
    }
    try (Connection last = serai) {
      Answer.of(last, "DROP SOURCE IF EXISTS src CASCADE");
    }
  }

  private static String beyond(Reading one, Reading other) {
    if (!(one instanceof Contents contents)) {
      return one.toString();
    }
    List<String> rows = contents.answer().rows();
    List<String> others = other instanceof Contents more ? more.answer().rows() : List.of();
    Iterable<String> own =
        Multisets.difference(HashMultiset.create(rows), HashMultiset.create(others));
    return "%s, %d rows, of which only here: %.1000s"
        .formatted(contents.answer().columns(), rows.size(), Iterables.limit(own, ROWS_SHOWN));
  }
}
