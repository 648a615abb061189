package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.differential.Placement.Home;
import java.io.Writer;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The same tables and views in Serai and in PostgreSQL, where a view is a plain one and so is
 * always right.
 */
final class Twins implements AutoCloseable {
  private static final int PATIENCE_MILLIS = 60_000;

  /** Where Serai's tables come from. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list.
  enum Tables {
    LOCAL(Home.LOCAL),
    MIRRORED(Home.COPY),
    AUXILIARY(Home.AUXILIARY),
    NOTHING(Home.NOTHING),
    MIXED(Home.NOTHING, Home.SECOND_AUXILIARY, Home.LOCAL, Home.SECOND_NOTHING, Home.COPY),
    MIXED_OTHERWISE(Home.COPY, Home.SECOND_NOTHING, Home.AUXILIARY, Home.LOCAL, Home.NOTHING);

    private final List<Home> homes;

    Tables(Home... homes) {
      this.homes = List.of(homes);
    }

    static Tables forSeed(long seed) {
      return seed % 2 == 0 ? MIRRORED : LOCAL;
    }

    /** Those that {@code -Dserai.tables=NOTHING,MIXED} names, or else the given ones. */
    static List<Tables> chosen(Tables... usual) {
      String names = System.getProperty("serai.tables");
      return names == null
          ? List.of(usual)
          : Arrays.stream(names.split(",")).map(Tables::valueOf).toList();
    }

    /** They are dealt to the tables in turn. */
    List<Home> homes() {
      return homes;
    }
  }

  /** How alike two answers must be. */
  enum Match {
    EXACT,
    /** Of equal values such as 1.0 and 1.00, a group may show any. */
    BY_VALUE
  }

  /** Rows in sorted order, or else one line with an error. */
  record Answers(List<String> expected, List<String> actual) {
    /** Those of a statement that one of the two refused. */
    static Answers of(SQLException refusal) {
      List<String> error = errorOf(refusal);
      return refusal instanceof SeraiRefusal
          ? new Answers(List.of(), error)
          : new Answers(error, List.of());
    }

    /** Whether PostgreSQL gave rows. */
    boolean isKnown() {
      return !isError(expected);
    }

    boolean differ() {
      return isKnown() && !expected.equals(actual);
    }

    /** Serai's SQLSTATE, or nothing if it gave rows. */
    String failure() {
      return isError(actual) ? actual.get(0).split(" ", 3)[1] : "";
    }
  }

  private static final class SeraiRefusal extends SQLException {
    private static final long serialVersionUID = 1;

    SeraiRefusal(SQLException cause) {
      super(cause.getMessage(), cause.getSQLState(), cause);
    }
  }

  private record View(String name, String sql, Match match) {}

  private final SeraiProcess server;
  private final String schema;
  private final Placement placement;
  private final Placement.Writer writer;
  private final Connection postgres;
  private final Connection serai;
  private final Connection seraiWithoutViews;
  private final ExecutorService asker = Executors.newSingleThreadExecutor();
  private final List<View> views = new ArrayList<>();

  Twins(Tables tables, List<String> createTables) throws SQLException {
    this(SeraiProcess.shared(), tables, createTables);
  }

  Twins(SeraiProcess server, Tables tables, List<String> createTables) throws SQLException {
    this.server = server;
    this.schema = PostgresServer.shared().createDatabase("twins");
    this.placement = new Placement(schema, tables, createTables);
    this.postgres = PostgresServer.shared().connect(schema);
    this.serai = server.connect();
    this.seraiWithoutViews = server.connect();
    // Estimates for tables that were never analyzed are high enough to have each query compiled.
    execute(postgres, "SET jit = off; SET statement_timeout = '5s'");
    serai.setNetworkTimeout(Runnable::run, PATIENCE_MILLIS);
    seraiWithoutViews.setNetworkTimeout(Runnable::run, PATIENCE_MILLIS);
    execute(serai, placement.searchPath());
    execute(seraiWithoutViews, placement.searchPath() + "; SET answer_from_views = off");
    placement.create(serai, postgres);
    this.writer = placement.new Writer(serai, postgres);
  }

  void createView(String name, String sql, Match match) throws SQLException {
    define(name, sql, match);
    onSerai("CREATE MATERIALIZED VIEW " + name + " AS " + sql);
  }

  void dropView(String name) throws SQLException {
    forget(name);
    onSerai("DROP MATERIALIZED VIEW " + name);
  }

  void replaceView(String name, String sql, Match match) throws SQLException {
    forget(name);
    define(name, sql, match);
    onSerai("CREATE OR REPLACE MATERIALIZED VIEW " + name + " AS " + sql);
  }

  /** Drops a view in PostgreSQL alone, where it would stand in the way of a schema change. */
  void forget(String name) throws SQLException {
    execute(postgres, "DEALLOCATE \"read %1$s\"; DROP VIEW %1$s".formatted(name));
    views.removeIf(view -> view.name().equals(name));
  }

  private void define(String name, String sql, Match match) throws SQLException {
    execute(postgres, "CREATE VIEW " + name + " AS " + sql);
    // Planning a view takes PostgreSQL longer than running it.
    execute(postgres, "PREPARE \"read %1$s\" AS TABLE %1$s".formatted(name));
    views.add(new View(name, sql, match));
  }

  /** Whether Serai stores the one table that a statement names. */
  boolean stores(String statement) {
    return placement.stores(statement);
  }

  void onSerai(String sql) throws SQLException {
    onSerai(serai, sql);
  }

  static void onSerai(Connection serai, String sql) throws SQLException {
    try {
      execute(serai, sql);
    } catch (SQLException e) {
      throw new SeraiRefusal(e);
    }
  }

  /** Drops all views and indexes, and empties the tables. */
  void reset() throws SQLException {
    execute(serai, "ROLLBACK");
    execute(postgres, "ROLLBACK; DEALLOCATE ALL");
    placement.drop(serai);
    placement.create(serai, postgres);
    views.clear();
  }

  Answers readBoth(String view, Match match) {
    return both("EXECUTE \"read " + view + "\"", "TABLE " + view, match);
  }

  /** Serai answers once with the help of its views and once without. A wrong answer counts. */
  Answers askBoth(String query, Match match) {
    Answers helped = both(query, query, match);
    Answers plain = new Answers(helped.expected(), answer(seraiWithoutViews, query, match));
    return withoutMessage(helped.actual()).equals(withoutMessage(helped.expected()))
        ? plain
        : helped;
  }

  /** The lines of Serai's EXPLAIN, in no order. */
  String plan(String query) {
    return String.join("\n", answer(serai, "EXPLAIN " + query, Match.EXACT));
  }

  /** VERIFY is to find no difference in any view that PostgreSQL has. */
  Answers verify(String view) {
    return new Answers(
        answer(postgres, "SELECT FROM " + view + " LIMIT 0", Match.EXACT),
        answer(serai, "VERIFY " + view, Match.EXACT));
  }

  /** Runs statements as one transaction. */
  void commit(List<String> statements) throws SQLException {
    writer.commit(statements);
    sync();
  }

  /** Commits each list's transactions from a thread of its own. No two lists may share a table. */
  void commitTogether(List<List<List<String>>> writers) throws SQLException {
    List<CompletableFuture<Void>> running = new ArrayList<>();
    for (List<List<String>> transactions : writers) {
      running.add(
          CompletableFuture.runAsync(
              () -> commitAll(transactions), task -> new Thread(task).start()));
    }
    running.forEach(CompletableFuture::join);
    sync();
  }

  private void commitAll(List<List<String>> transactions) {
    try (Connection ownSerai = server.connect();
        Connection ownPostgres = PostgresServer.shared().connect(schema);
        Placement.Writer own = placement.new Writer(ownSerai, ownPostgres)) {
      execute(ownSerai, placement.searchPath());
      for (List<String> transaction : transactions) {
        own.commit(transaction);
        // So that commits fall between a view's maintenance queries, and not all before them.
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private void sync() throws SQLException {
    for (String sync : placement.syncs()) {
      onSerai(sync);
    }
  }

  int viewCount() {
    return views.size();
  }

  /** Each view holds PostgreSQL's rows, or fails with its SQLSTATE. */
  void assertViewsAgree(String when) {
    for (View view : views) {
      assertAgree("TABLE " + view.name() + " " + when, view, readBoth(view.name(), view.match()));
    }
  }

  /** So does each view's query when it runs once, and VERIFY finds no difference. */
  void assertQueriesAgree(String when) {
    for (View view : views) {
      Answers answers = askBoth(view.sql(), view.match());
      assertAgree("the query " + when, view, answers);
      if (answers.isKnown()) {
        assertAgree("VERIFY " + view.name() + " " + when, view, verify(view.name()));
      }
    }
  }

  /** Serai's rows in sorted order, each with a space between its values; or else the SQLSTATE. */
  List<String> read(String view) {
    return withoutMessage(answer(serai, "TABLE " + view, Match.EXACT));
  }

  @Override
  public void close() throws SQLException {
    asker.shutdown();
    try (postgres;
        serai;
        seraiWithoutViews;
        writer) {
      placement.drop(serai);
    }
  }

  /** The two servers work at the same time. */
  private Answers both(String toPostgres, String toSerai, Match match) {
    Future<List<String>> expected = asker.submit(() -> answer(postgres, toPostgres, match));
    List<String> actual = answer(serai, toSerai, match);
    return new Answers(Futures.getUnchecked(expected), actual);
  }

  private static void assertAgree(String what, View view, Answers answers) {
    assertThat(withoutMessage(answers.actual()))
        .as(() -> what + ": " + view.sql() + (isError(answers.actual()) ? answers.actual() : ""))
        .isEqualTo(withoutMessage(answers.expected()));
  }

  private static List<String> withoutMessage(List<String> answer) {
    return isError(answer) ? List.of(answer.get(0).substring(0, "ERROR 00000".length())) : answer;
  }

  private static List<String> errorOf(SQLException error) {
    String message = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    return List.of("ERROR " + error.getSQLState() + " " + message.replace("ERROR: ", ""));
  }

  private static boolean isError(List<String> answer) {
    return !answer.isEmpty() && answer.get(0).startsWith("ERROR");
  }

  private static List<String> answer(Connection connection, String sql, Match match) {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      ResultSet result = statement.executeQuery(sql);
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          values.add(value(result, i, match));
        }
        rows.add(String.join(" ", values));
      }
      return rows.stream().sorted().toList();
    } catch (SQLException e) {
      return errorOf(e);
    }
  }

  private static String value(ResultSet result, int column, Match match) throws SQLException {
    String text = result.getString(column);
    if (text == null || match == Match.EXACT) {
      return text == null ? "NULL" : text;
    }
    return switch (result.getMetaData().getColumnType(column)) {
      case Types.NUMERIC, Types.DOUBLE, Types.REAL ->
          text.matches("NaN|-?Infinity")
              ? text
              : new BigDecimal(text).stripTrailingZeros().toPlainString();
      case Types.CHAR -> text.stripTrailing();
      default -> text;
    };
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    } catch (SQLException e) {
      throw new SQLException(e.getMessage() + "\nin " + sql, e.getSQLState(), e);
    }
  }
}
