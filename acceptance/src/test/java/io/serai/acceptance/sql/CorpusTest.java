package io.serai.acceptance.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.Scripts;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.postgresql.util.PSQLException;

/** Runs the same statements on Serai and on PostgreSQL, whose answers are the expected ones. */
class CorpusTest {
  private static Connection postgres;
  private static Connection serai;

  @BeforeAll
  static void createTables() throws SQLException {
    postgres = PostgresServer.shared().connect(PostgresServer.shared().createDatabase("corpus"));
    serai = SeraiProcess.shared().connect();
    for (Corpus.Entry entry : Corpus.read("tables.sql")) {
      onBoth(entry.sql());
    }
  }

  @AfterAll
  static void dropTables() throws SQLException {
    onBoth("DROP SCHEMA corpus, corpus_other CASCADE");
    serai.close();
    postgres.close();
  }

  @TestFactory
  Stream<DynamicTest> queriesGiveTheSameRows() {
    return each(
        "queries",
        entry -> {
          String sql = entry.sql();
          Answer expected = Answer.of(postgres, sql).inAnyOrder();
          assertThat(Answer.of(serai, sql).inAnyOrder()).as(sql).isEqualTo(expected);
          assertSameAsView("VIEW", sql, expected);
          assertSameAsView("MATERIALIZED VIEW", sql, expected);
        });
  }

  @TestFactory
  Stream<DynamicTest> sortedQueriesGiveTheSameOrder() {
    return each(
        "ordered",
        entry -> {
          Answer expected = Answer.of(postgres, entry.sql());
          assertThat(Answer.of(serai, entry.sql())).as(entry.sql()).isEqualTo(expected);
          assertSameAsView("VIEW", entry.sql(), expected.inAnyOrder());
        });
  }

  @TestFactory
  Stream<DynamicTest> badStatementsFailAlike() {
    return each(
        "errors",
        entry -> {
          PSQLException expected = failure(postgres, entry.sql());
          PSQLException actual = failure(serai, entry.sql());
          String both = entry.sql() + "\n" + expected.getMessage() + "\n" + actual.getMessage();
          assertThat(actual.getSQLState()).as(both).isEqualTo(expected.getSQLState());
          int position = expected.getServerErrorMessage().getPosition();
          if (position > 0) {
            assertThat(actual.getServerErrorMessage().getPosition()).as(both).isEqualTo(position);
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> whatIsNotSupportedIsRefusedByName() {
    return each(
        "unsupported.sql",
        entry -> {
          postgres.setAutoCommit(false);
          try {
            Answer.of(postgres, entry.sql());
          } finally {
            postgres.rollback();
            postgres.setAutoCommit(true);
          }
          PSQLException refusal = failure(serai, entry.sql());
          assertThat(refusal.getSQLState()).as(entry.sql() + "\n" + refusal).isEqualTo("0A000");
          assertThat(refusal.getServerErrorMessage().getMessage()).contains(entry.note());
        });
  }

  @TestFactory
  Stream<DynamicTest> changesHaveTheSameEffect() {
    return each(
        "changes.sql",
        entry -> {
          assertThat(Answer.of(serai, entry.sql()))
              .as(entry.sql())
              .isEqualTo(Answer.of(postgres, entry.sql()));
          assertThat(Answer.of(serai, "TABLE changed").inAnyOrder())
              .as(entry.sql())
              .isEqualTo(Answer.of(postgres, "TABLE changed").inAnyOrder());
        });
  }

  @TestFactory
  Stream<DynamicTest> parametersGetTheSameTypes() {
    return each(
        "parameters.sql",
        entry ->
            assertThat(describe(serai, entry.sql()))
                .as(entry.sql())
                .isEqualTo(describe(postgres, entry.sql())));
  }

  @Test
  void onlyReservedWordsAreReserved() throws SQLException {
    String keywords = "SELECT word FROM pg_get_keywords() WHERE catcode IN ('U', 'C')";
    for (String word : SeraiProcess.query(postgres, keywords)) {
      String sql =
          "WITH @ (@) AS (SELECT 1) SELECT @, @.@, (@) + 1 AS @ FROM @ @ WHERE @ = 1 GROUP BY @"
              .replace("@", word);
      assertThat(Answer.of(serai, sql)).as(sql).isEqualTo(Answer.of(postgres, sql));
    }
    String labels =
        SeraiProcess.query(postgres, keywords + " AND barelabel").stream()
            .collect(Collectors.joining(", 1 ", "SELECT 1 ", ""));
    assertThat(Answer.of(serai, labels)).isEqualTo(Answer.of(postgres, labels));
  }

  /** A view holds the query's rows, and its stored text means the same to PostgreSQL. */
  private static void assertSameAsView(String kind, String query, Answer expected)
      throws SQLException {
    String columns =
        IntStream.range(0, expected.columns().size())
            .mapToObj(i -> "c" + i)
            .collect(Collectors.joining(", ", "(", ")"))
            .replace("()", "");
    Answer.of(serai, "CREATE " + kind + " checked " + columns + " AS " + query);
    try {
      Answer read = Answer.of(serai, "TABLE checked").inAnyOrder();
      assertThat(read.rows()).as(kind + " AS " + query).isEqualTo(expected.rows());
      String create = SeraiProcess.query(serai, "SHOW CREATE " + kind + " checked").get(0);
      String stored = create.split("\\sAS\\s", 2)[1];
      assertThat(Answer.of(postgres, stored).inAnyOrder()).as(stored).isEqualTo(expected);
    } finally {
      Answer.of(serai, "DROP " + kind + " checked");
    }
  }

  /** The types of the parameters and the columns, or else the SQLSTATE. */
  private static List<String> describe(Connection connection, String sql) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      List<String> description = new ArrayList<>();
      ParameterMetaData parameters = statement.getParameterMetaData();
      for (int i = 1; i <= parameters.getParameterCount(); i++) {
        description.add(parameters.getParameterTypeName(i));
      }
      if (statement.getMetaData() != null) {
        description.addAll(Answer.describe(statement.getMetaData()));
      }
      return description;
    } catch (SQLException e) {
      return List.of(e.getSQLState());
    }
  }

  private static PSQLException failure(Connection connection, String sql) {
    PSQLException failure =
        catchThrowableOfType(PSQLException.class, () -> Answer.of(connection, sql));
    assertThat((Throwable) failure).as("the failure of " + sql).isNotNull();
    return failure;
  }

  private static void onBoth(String sql) throws SQLException {
    Answer.of(postgres, sql);
    Answer.of(serai, sql);
  }

  private static Stream<DynamicTest> each(String file, ThrowingConsumer<Corpus.Entry> check) {
    List<Corpus.Entry> entries = Corpus.read(file);
    assertThat(entries.isEmpty() && !Scripts.isNarrowed()).as(file + " is empty").isFalse();
    return entries.stream().map(entry -> dynamicTest(entry.sql(), () -> check.accept(entry)));
  }
}
