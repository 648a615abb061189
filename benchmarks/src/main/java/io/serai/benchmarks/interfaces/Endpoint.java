package io.serai.benchmarks.interfaces;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** A server that speaks PostgreSQL's protocol, with one connection to it. */
record Endpoint(boolean isSerai, Connection connection, Function<String, ProcessBuilder> programs)
    implements AutoCloseable {

  private static final int SENT_BYTES = 64 << 10;

  static Endpoint of(SeraiProcess server) throws SQLException {
    return new Endpoint(true, server.connect(), server::client);
  }

  static Endpoint of(PostgresServer server) throws SQLException {
    String database = server.createDatabase("interfaces");
    return new Endpoint(
        false, server.connect(database), program -> server.client(program, database));
  }

  void execute(String... scripts) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String script : scripts) {
        statement.execute(script);
      }
    }
  }

  void copy(Path file, String table, String format) throws IOException, SQLException {
    try (InputStream bytes = Files.newInputStream(file)) {
      copying().copyIn("COPY " + table + " FROM STDIN (FORMAT " + format + ")", bytes, SENT_BYTES);
    }
  }

  CopyManager copying() throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }

  /** Throws unless the query gives these rows, in this order. */
  void expect(String sql, String... rows) throws SQLException {
    List<String> found = SeraiProcess.query(connection, sql);
    if (!found.equals(List.of(rows))) {
      throw new IllegalStateException(
          "%s answers %s with %s, not %s".formatted(this, sql, found, List.of(rows)));
    }
  }

  @Override
  public String toString() {
    return isSerai ? "Serai" : "PostgreSQL";
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
