package io.serai.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.server.cli.Main;
import io.serai.server.login.AdminPassword;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A real {@code serai start} in a JVM of its own, run from this JVM's class path, on free loopback
 * ports. It ends when it is closed or this JVM exits, and a temporary folder goes with it.
 */
public final class SeraiProcess implements AutoCloseable {
  public static final String HOST = "127.0.0.1";
  public static final String USER = Warehouse.ADMIN;
  public static final String PASSWORD = "caravan-of-tests";

  /** A JVM with this option is a test's, and not one that is measured. */
  private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

  /** Tests are short, so they gain more from a quick start than from the optimizing compiler. */
  static final List<String> QUICK_JVM =
      List.of(QUICK_COMPILER, "-XX:+UseSerialGC", "-Xmx1g", "-ea:io.serai...");

  private static final String PORTS = ": SQL on \\S+:(\\d+), HTTP on \\S+:(\\d+)\\R";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static @Nullable SeraiProcess shared;

  private final Path folder;
  private final Path data;
  private final Supplier<ProcessBuilder> serai;
  private final Map<String, String> environment;
  private final String host;
  private final List<String> arguments;
  private @Nullable Process process;
  private int earlierLog;
  private int sqlPort;
  private int httpPort;

  private SeraiProcess(
      Path folder,
      Path data,
      Supplier<ProcessBuilder> serai,
      Map<String, String> environment,
      String host,
      List<String> arguments) {
    this.host = host;
    this.folder = folder;
    this.data = data;
    this.serai = serai;
    this.environment = environment;
    this.arguments = arguments;
  }

  /** The one server that a JVM's tests share, under names of their own. Do not stop or close it. */
  public static synchronized SeraiProcess shared() {
    if (shared == null) {
      shared = start(Map.of());
    }
    return shared;
  }

  /** Starts a new server, with more environment variables and arguments for {@code serai start}. */
  public static SeraiProcess start(Map<String, String> environment, String... arguments) {
    return start(QUICK_JVM, environment, arguments);
  }

  /** As {@link #start(Map, String...)}, in a JVM with these options. */
  public static SeraiProcess start(
      List<String> jvmOptions, Map<String, String> environment, String... arguments) {
    return start(() -> command(jvmOptions), null, environment, arguments);
  }

  /** Starts a new server on a data folder that stays. */
  public static SeraiProcess startOn(Path data) {
    return start(SeraiProcess::command, data, Map.of());
  }

  /** Starts a new server as a user does, by a script such as {@code bin/serai}. */
  public static SeraiProcess launch(Path script) {
    return launch(script, null);
  }

  /** The same on a data folder that stays, unless that is null. */
  public static SeraiProcess launch(Path script, @Nullable Path data) {
    return start(
        () -> new ProcessBuilder(script.toString()),
        data,
        Map.of(AdminPassword.VARIABLE, PASSWORD));
  }

  private static SeraiProcess start(
      Supplier<ProcessBuilder> serai,
      @Nullable Path kept,
      Map<String, String> environment,
      String... arguments) {
    SeraiProcess server = unstarted(serai, kept, environment, HOST, List.of(arguments));
    server.start();
    return server;
  }

  /** One that clients will reach at a host, which its arguments must make it listen on. */
  static SeraiProcess unstarted(
      Supplier<ProcessBuilder> serai,
      @Nullable Path kept,
      Map<String, String> environment,
      String host,
      List<String> arguments) {
    try {
      Path folder = Files.createTempDirectory("serai-server");
      Path data = kept == null ? folder.resolve("data") : kept;
      SeraiProcess server = new SeraiProcess(folder, data, serai, environment, host, arguments);
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Any {@code serai} command, with {@link #PASSWORD} in its environment. */
  public static ProcessBuilder command(String... arguments) {
    return command(QUICK_JVM, arguments);
  }

  /** As {@link #command(String...)}, in a JVM with these options. */
  public static ProcessBuilder command(List<String> jvmOptions, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.command().addAll(jvmOptions);
    command.command().add("-Duser.timezone=" + System.getProperty("user.timezone", "UTC"));
    command.command().add(Main.class.getName());
    command.command().addAll(List.of(arguments));
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    command.environment().put(AdminPassword.VARIABLE, PASSWORD);
    if (jvmOptions.contains(QUICK_COMPILER)) {
      ClassArchive.addTo(command);
    }
    return command;
  }

  /** Starts the server again after {@link #stop} or {@link #kill}, on the same folder and ports. */
  public void start() {
    begin();
    awaitReady();
  }

  /** Starts it without waiting, as a member that needs others before it is ready. */
  public void begin() {
    ProcessBuilder command = serai.get();
    command.command().addAll(List.of("start", "--data", data().toString()));
    command.command().addAll(List.of("--sql-port=" + sqlPort, "--http-port=" + httpPort));
    command.command().addAll(arguments);
    command.environment().putAll(environment);
    command.redirectErrorStream(true);
    command.redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile()));
    earlierLog = log().length();
    try {
      process = command.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void awaitReady() {
    await(Pattern.compile("Serai is ready" + PORTS));
  }

  /** Returns once a member's ports are open, which is before its cluster has a leader. */
  public void awaitPorts() {
    await(Pattern.compile("Serai is joining its cluster" + PORTS));
  }

  private void await(Pattern news) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (process().isAlive() && deadline - System.nanoTime() > 0) {
      Matcher ready = news.matcher(log());
      if (ready.find(earlierLog)) {
        sqlPort = Integer.parseInt(ready.group(1));
        httpPort = Integer.parseInt(ready.group(2));
        return;
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
    }
    kill();
    throw new IllegalStateException("Serai did not start:\n" + log());
  }

  /** Sends SIGTERM, waits for the end, and returns the exit code. */
  public int stop() {
    Process running = process();
    running.destroy();
    return running.onExit().join().exitValue();
  }

  /** Sends SIGKILL, as {@code kill -9} does, and waits for the end. */
  public void kill() {
    process().destroyForcibly().onExit().join();
  }

  /** Sends SIGSTOP. It keeps its sockets and files, and does nothing. */
  public void freeze() {
    signal("STOP");
  }

  public void thaw() {
    signal("CONT");
  }

  public void restart() {
    stop();
    start();
  }

  public boolean isRunning() {
    return process != null && process.isAlive();
  }

  public Process process() {
    if (process == null) {
      throw new IllegalStateException("Serai was never started");
    }
    return process;
  }

  public int port() {
    return sqlPort;
  }

  public URI http(String path) {
    return URI.create("http://" + host + ":" + httpPort + path);
  }

  public String host() {
    return host;
  }

  public Path data() {
    return data;
  }

  /** The JDBC URL, with no user in it. */
  public String url() {
    return "jdbc:postgresql://" + host + ":" + sqlPort + "/" + Warehouse.DATABASE;
  }

  /** Connects as {@link #USER}, in UTC rather than the JVM's zone. */
  public Connection connect() throws SQLException {
    Connection connection = DriverManager.getConnection(url(), USER, PASSWORD);
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'UTC'");
    }
    return connection;
  }

  /** Runs each string as one transaction, on a connection of its own. */
  public void execute(String... scripts) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String script : scripts) {
        statement.execute(script);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** A query's rows as text, with {@code |} between values and {@code null} for NULL. */
  public List<String> query(String sql) {
    try (Connection connection = connect()) {
      return query(connection, sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** As {@link #query(String)}, on any connection. */
  public static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  /** A command that runs psql, pgbench or the like on this server; see {@link PostgresPrograms}. */
  public ProcessBuilder client(String program, String... arguments) {
    ProcessBuilder command = new ProcessBuilder(PostgresPrograms.find(program));
    command.command().addAll(List.of(arguments));
    command.environment().put("PGHOST", host);
    command.environment().put("PGPORT", Integer.toString(sqlPort));
    command.environment().put("PGUSER", USER);
    command.environment().put("PGPASSWORD", PASSWORD);
    command.environment().put("PGDATABASE", Warehouse.DATABASE);
    command.environment().put("PGCLIENTENCODING", "UTF8");
    return command;
  }

  /** Runs psql with unaligned rows and no headers, and throws at the first error. */
  public String psql(String... arguments) {
    ProcessBuilder command = client("psql", "-XAt", "--set=ON_ERROR_STOP=1");
    command.command().addAll(List.of(arguments));
    return PostgresPrograms.run(command);
  }

  /** All that the server has printed, over all its starts. */
  public String log() {
    try {
      return Files.exists(logFile()) ? new String(Files.readAllBytes(logFile()), UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() {
    if (process != null) {
      kill();
    }
    try {
      if (Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void signal(String name) {
    PostgresPrograms.run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process().pid()));
  }

  private Path logFile() {
    return folder.resolve("server.log");
  }
}
