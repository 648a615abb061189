package io.serai.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
  @Test
  void anOrdinaryStatementStaysAsWrittenAndItsPatternKeepsWhatIsNoData() {
    String sql =
        "SELECT date_trunc('day', t), a /* x */ FROM b WHERE c IN (1, 'x', $1) GROUP BY 1, 2";

    assertThat(Redaction.of(sql))
        .isEqualTo(
            new Redaction(
                sql,
                "SELECT date_trunc('day', t), a FROM b WHERE c IN ($2, $3, $1) GROUP BY 1, 2"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE SOURCE s TYPE postgres WITH (anything = hunter2)",
        "create /* hunter2 */ sink s from v type jdbc with (url = 'x:hunter2@y')",
        "ALTER SOURCE s SET (pin = \"hunter2\")",
        "ALTER USER admin WITH PASSWORD 'hunter2'",
        "CREATE TABLE feed.t WITH (pin = 'hunter2')",
        "SELECT 'postgres://me:hunter2@host/db'",
        "SELECT 1 AS \"ftp://me:hunter2@host\"",
        "SELECT 1 -- password hunter2",
        "UPDATE users SET password = $$hunter2$$",
        "INSERT INTO t VALUES ('hunter2')",
        "CREATE TABLE t AS SELECT 'hunter2'",
        "SET app.token = hunter2",
        "EXPLAIN EXECUTE p('hunter2')"
      })
  void aSecretIsLeftOut(String sql) {
    assertThat(Redaction.of(sql).toString()).doesNotContain("hunter2");
    assertThat(Redaction.ofMalformed(sql).toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hunter2",
        "CREAT SOURCE s WITH (pasword = hunter2)",
        "ALTER USER admin PASSWORD 'hunter2",
        "ALTER USER admin 'it's hunter2'",
        "SELECT 1; CREAT SORCE s WITH (pin = hunter2)",
        "SELECT 'a\0hunter2'"
      })
  void soItIsFromWhatIsNoStatement(String sql) {
    assertThat(Redaction.ofMalformed(sql).toString()).doesNotContain("hunter2");
  }

  @Test
  void aLongTextEndsBeforeTheTokenThatTheLimitCuts() {
    String sql = "SELECT a, '" + "😀".repeat(Redaction.LIMIT) + "'";

    assertThat(Redaction.of(sql).text()).isEqualTo("SELECT a, …");
  }
}
