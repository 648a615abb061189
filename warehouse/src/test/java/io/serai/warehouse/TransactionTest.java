package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionTest extends WarehouseFixture {
  private Session other;

  @BeforeEach
  void createAccounts() {
    other = warehouse.session();
    run(
        "CREATE TABLE account (id int PRIMARY KEY, balance int)",
        "INSERT INTO account VALUES (1, 10), (2, 20)",
        "CREATE MATERIALIZED VIEW total AS SELECT sum(balance) FROM account",
        "SELECT * FROM total");
  }

  @Test
  void uncommittedWritesShowOnlyInTheWritersTables() {
    run("BEGIN", "INSERT INTO account VALUES (3, 30)", "DELETE FROM account WHERE id = 1");
    run("UPDATE account SET balance = balance + 1 WHERE id = 3");
    assertThat(rows("SELECT * FROM account ORDER BY id")).containsExactly("2|20", "3|31");
    assertThat(rows("SELECT * FROM total")).containsExactly("30");
    assertThat(notices("SELECT * FROM total"))
        .singleElement()
        .asString()
        .contains("once they commit");
    assertThat(rows(other.execute("SELECT id FROM account ORDER BY id"))).containsExactly("1", "2");
    run("COMMIT");
    assertThat(rows("SELECT * FROM total")).containsExactly("51");
  }

  @Test
  void aTransactionThatSitsIdleIsRolledBackAndSaysSo() {
    run(
        "SET idle_in_transaction_session_timeout = '300ms'",
        "BEGIN; DELETE FROM account WHERE id = 1");
    Awaitility.await().until(() -> session.transactionStatus() == TransactionStatus.FAILED);
    fails("25P03", "COMMIT");
    run("ROLLBACK");
    assertThat(rows("SELECT * FROM total")).containsExactly("30");
  }

  @Test
  void aBlockReadsOneSnapshot() {
    run("BEGIN", "SELECT 1");
    other.execute("UPDATE account SET balance = 0; DROP MATERIALIZED VIEW total");
    assertThat(rows("SELECT sum(balance) FROM account UNION ALL SELECT * FROM total"))
        .containsExactly("30", "30");
    run("COMMIT");
    assertThat(rows("SELECT sum(balance) FROM account")).containsExactly("0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE account SET balance = 5 WHERE id = 1",
        "DELETE FROM account",
        "TRUNCATE account"
      })
  void theSecondToCommitARowLoses(String change) {
    run("BEGIN", change);
    other.execute("UPDATE account SET balance = 11 WHERE id = 1");
    fails("40001", "COMMIT");
    assertThat(session.transactionStatus()).isEqualTo(TransactionStatus.IDLE);
    assertThat(rows("SELECT * FROM total")).containsExactly("31");
  }

  @Test
  void aRowThatChangedSinceTheSnapshotCannotBeWritten() {
    run("BEGIN", "SELECT * FROM account");
    other.execute("DELETE FROM account WHERE id = 1");
    run("UPDATE account SET balance = 0 WHERE id = 2");
    fails("40001", "UPDATE account SET balance = 0 WHERE id = 1");
  }

  @Test
  void rowsOfABagConflictByValue() {
    run("CREATE TABLE bag (a int)", "INSERT INTO bag VALUES (1), (2), (3)");
    run("BEGIN", "DELETE FROM bag WHERE a = 1");
    other.execute("DELETE FROM bag WHERE a = 2; INSERT INTO bag VALUES (1)");
    run("COMMIT", "BEGIN", "UPDATE bag SET a = 4 WHERE a = 3");
    other.execute("UPDATE bag SET a = 5 WHERE a = 3");
    fails("40001", "COMMIT");
    assertThat(rows("SELECT a FROM bag ORDER BY a")).containsExactly("1", "5");
  }

  @Test
  void twoTransactionsCannotAddOneKey() {
    run("BEGIN", "INSERT INTO account VALUES (3, 1)");
    other.execute("INSERT INTO account VALUES (3, 2)");
    fails("23505", "COMMIT");
    assertThat(rows("SELECT balance FROM account WHERE id = 3")).containsExactly("2");
  }

  @Test
  void aWriteToADroppedTableFails() {
    run("BEGIN", "INSERT INTO account VALUES (3, 1)");
    other.execute("DROP TABLE account CASCADE");
    fails("40001", "COMMIT");
  }

  @Test
  void aFailedBlockRefusesAllUntilItEnds() {
    run("BEGIN", "DELETE FROM account");
    fails("42601", "SELEC 1");
    assertThat(session.transactionStatus()).isEqualTo(TransactionStatus.FAILED);
    fails("25P02", "SELECT 1");
    assertThat(run("COMMIT").tag()).hasToString("ROLLBACK");
    assertThat(rows("SELECT count(*) FROM account")).containsExactly("2");
  }

  @Test
  void aMessageIsOneTransaction() {
    fails(
        "23505",
        "CREATE TABLE t (a int); DELETE FROM account WHERE id = 2; INSERT INTO account VALUES (1, 0)");
    fails("42P01", "SELECT * FROM t");
    fails("22012", "DELETE FROM account WHERE id = 1; COMMIT; DELETE FROM account; SELECT 1 / 0");
    run("INSERT INTO account VALUES (7, 0)");
    assertThat(rows(other.execute("SELECT id FROM account ORDER BY id"))).containsExactly("2", "7");
  }

  @Test
  void definitionsCommitAndRollBackWithRows() {
    String[] work = {
      "BEGIN",
      "CREATE TABLE fee AS SELECT id FROM account",
      "CREATE MATERIALIZED VIEW fees AS SELECT count(*) FROM fee",
      "INSERT INTO fee VALUES (9)",
      "DELETE FROM account",
      "DROP TABLE account CASCADE",
      "ALTER TABLE fee RENAME TO account"
    };
    run(work);
    assertThat(rows("SELECT * FROM fees")).containsExactly("3");
    fails("42P01", () -> other.execute("SELECT * FROM fees"));
    run("ROLLBACK");
    assertThat(rows("SELECT * FROM total")).containsExactly("30");
    run(work);
    run("COMMIT");
    restart();
    assertThat(rows("SELECT * FROM fees")).containsExactly("3");
    assertThat(rows("SELECT * FROM account ORDER BY 1")).containsExactly("1", "2", "9");
  }

  @Test
  void aDefinitionIsCheckedAgainAtItsCommit() {
    run("BEGIN", "CREATE TABLE t (a int)");
    other.execute("CREATE TABLE t (b text)");
    fails("42P07", "COMMIT");
    run("BEGIN", "CREATE MATERIALIZED VIEW v AS SELECT b FROM t");
    other.execute("ALTER TABLE t RENAME TO u");
    fails("40001", "COMMIT");
    run("BEGIN", "DROP TABLE u");
    other.execute("CREATE VIEW w AS SELECT b FROM u");
    fails("2BP01", "COMMIT");
    run("BEGIN", "CREATE OR REPLACE VIEW w AS SELECT 'x' AS b");
    other.execute("ALTER VIEW w RENAME TO x");
    fails("40001", "COMMIT");
  }

  @Test
  void truncateKeepsOnlyLaterRows() {
    run(
        "BEGIN",
        "INSERT INTO account VALUES (3, 3)",
        "TRUNCATE account",
        "INSERT INTO account VALUES (1, 7)");
    assertThat(rows("SELECT * FROM account")).containsExactly("1|7");
    run("COMMIT");
    assertThat(rows("SELECT * FROM total")).containsExactly("7");
  }

  @Test
  void aReadOnlyTransactionRefusesWrites() {
    run("BEGIN READ ONLY");
    fails("25006", "DELETE FROM account");
    run("ROLLBACK", "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY");
    fails("25006", "CREATE TABLE t (a int)");
    run("BEGIN READ WRITE", "DELETE FROM account", "COMMIT");
    fails("25006", "TRUNCATE account");
    fails("0A000", "BEGIN ISOLATION LEVEL SERIALIZABLE");
  }

  @Test
  void misplacedControlStatementsWarn() {
    assertThat(notices("COMMIT")).containsExactly("there is no transaction in progress");
    assertThat(notices("BEGIN; BEGIN"))
        .containsExactly("there is already a transaction in progress");
  }
}
