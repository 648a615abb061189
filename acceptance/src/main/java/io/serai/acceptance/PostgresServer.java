package io.serai.acceptance;

import static java.nio.file.StandardOpenOption.APPEND;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A real PostgreSQL on a free loopback port, in a temporary folder that goes when it is closed or
 * the JVM exits. {@link #USER} is a superuser and needs no password; other roles log in by SCRAM.
 */
public final class PostgresServer implements AutoCloseable {
  public static final String HOST = "127.0.0.1";
  public static final String USER = "postgres";

  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
  private static final String ACCESS =
      """
      host all postgres 127.0.0.1/32 trust
      host replication postgres 127.0.0.1/32 trust
      host all all 127.0.0.1/32 scram-sha-256
      """;

  private static @Nullable PostgresServer shared;
  private static @Nullable PostgresServer second;

  private final Path folder;
  private final boolean temporary;
  private final int port;
  private final AtomicInteger databases = new AtomicInteger();

  private PostgresServer(Path folder, boolean temporary, int port) {
    this.folder = folder;
    this.temporary = temporary;
    this.port = port;
  }

  /** The one server that a JVM's tests share, each in its own database. Do not stop or close it. */
  public static synchronized PostgresServer shared() {
    if (shared == null) {
      shared = start(Map.of("fsync", "off"));
    }
    return shared;
  }

  /** Another shared server. A test that stops it must start it again. */
  public static synchronized PostgresServer second() {
    if (second == null) {
      second = start(Map.of("fsync", "off"));
    }
    return second;
  }

  /** Starts a new server, set up for logical replication unless {@code settings} say otherwise. */
  public static PostgresServer start(Map<String, String> settings) {
    try {
      return start(Files.createTempDirectory("serai-postgres"), true, settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts a server whose folder stays, with the databases that an earlier one left there. */
  public static PostgresServer startIn(Path folder, Map<String, String> settings)
      throws IOException {
    return start(Files.createDirectories(folder).toAbsolutePath(), false, settings);
  }

  private static PostgresServer start(Path folder, boolean temporary, Map<String, String> settings)
      throws IOException {
    PostgresServer server = new PostgresServer(folder, temporary, freePort());
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    server.initialize(settings);
    server.start();
    return server;
  }

  /** Starts the server again after {@link #stop} or {@link #crash}, on the same port. */
  public void start() {
    try {
      runAsOwner("pg_ctl", "start", "--wait", "--log", logFile().toString());
    } catch (IllegalStateException e) {
      throw new IllegalStateException("PostgreSQL did not start:\n" + log(), e);
    }
  }

  public void stop() {
    runAsOwner("pg_ctl", "stop", "--wait", "--mode=fast");
  }

  /** Ends the server without a checkpoint, so that its next start runs recovery. */
  public void crash() {
    runAsOwner("pg_ctl", "stop", "--wait", "--mode=immediate");
  }

  public void restart() {
    stop();
    start();
  }

  /** Stops the server, copies its folder with the slots in it, and starts it again. */
  public void backUp() {
    stop();
    PostgresPrograms.run(new ProcessBuilder("cp", "-a", data().toString(), backup().toString()));
    start();
  }

  /** Stops the server, and starts it again as it was at {@link #backUp}. */
  public void restore() {
    stop();
    try {
      MoreFiles.deleteRecursively(data(), RecursiveDeleteOption.ALLOW_INSECURE);
      Files.move(backup(), data());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    start();
  }

  public int port() {
    return port;
  }

  /** Makes an empty database, and returns its name: the prefix and a number. */
  public String createDatabase(String prefix) {
    String name = prefix + "_" + databases.incrementAndGet();
    execute("postgres", "CREATE DATABASE " + name);
    return name;
  }

  /** The JDBC URL of a database, with no user in it. */
  public String url(String database) {
    return "jdbc:postgresql://" + HOST + ":" + port + "/" + database;
  }

  /** Connects as {@link #USER}, in UTC rather than the JVM's zone. */
  public Connection connect(String database) throws SQLException {
    Connection connection = DriverManager.getConnection(url(database), USER, "");
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'UTC'");
    }
    return connection;
  }

  /** Runs each string as one transaction, on a connection of its own. */
  public void execute(String database, String... scripts) {
    try (Connection connection = connect(database);
        Statement statement = connection.createStatement()) {
      for (String script : scripts) {
        statement.execute(script);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** A command that runs psql, pgbench or the like on a database; see {@link PostgresPrograms}. */
  public ProcessBuilder client(String program, String database, String... arguments) {
    ProcessBuilder command = new ProcessBuilder(PostgresPrograms.find(program));
    command.command().addAll(List.of(arguments));
    command.environment().put("PGHOST", HOST);
    command.environment().put("PGPORT", Integer.toString(port));
    command.environment().put("PGUSER", USER);
    command.environment().put("PGDATABASE", database);
    command.environment().put("PGCLIENTENCODING", "UTF8");
    return command;
  }

  /** All that the server has logged. */
  public String log() {
    try {
      return Files.readString(logFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() {
    if (Files.exists(data().resolve("postmaster.pid"))) {
      if (temporary) {
        crash();
      } else {
        stop();
      }
    }
    try {
      if (temporary && Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void initialize(Map<String, String> overrides) throws IOException {
    if (ROOT) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(USER));
    }
    if (!Files.exists(data())) {
      runAsOwner(
          "initdb", "--locale=C.UTF-8", "--encoding=UTF8", "--username=" + USER, "--no-sync");
    }
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("listen_addresses", HOST);
    settings.put("port", Integer.toString(port));
    settings.put("unix_socket_directories", "");
    settings.put("timezone", "UTC");
    settings.put("wal_level", "logical");
    settings.put("max_replication_slots", "100");
    settings.put("max_wal_senders", "40");
    settings.putAll(overrides);
    List<String> lines = new ArrayList<>();
    settings.forEach((name, value) -> lines.add(name + " = '" + value + "'"));
    Files.write(data().resolve("postgresql.conf"), lines, APPEND);
    Files.writeString(data().resolve("pg_hba.conf"), ACCESS);
  }

  /** PostgreSQL refuses to run as root. */
  private void runAsOwner(String program, String... arguments) {
    List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", USER, "--") : List.of());
    command.addAll(List.of(PostgresPrograms.find(program), "--pgdata=" + data()));
    command.addAll(List.of(arguments));
    PostgresPrograms.run(new ProcessBuilder(command).directory(folder.toFile()));
  }

  private Path data() {
    return folder.resolve("data");
  }

  private Path backup() {
    return folder.resolve("backup");
  }

  private Path logFile() {
    return folder.resolve("server.log");
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
