package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The archive, PURGE and {@code archive_retention}. */
class ArchiveTest extends ChangeFixture {
  @Test
  void itKeepsWhatChangesWouldLose() {
    run(
        "ALTER TABLE orders DROP total",
        "ALTER TABLE orders ALTER net TYPE text",
        "CREATE TABLE bag AS SELECT 1 AS a, 2 AS b FROM orders",
        "ALTER TABLE bag DROP b",
        "DROP TABLE bag",
        "DELETE FROM orders");
    restart();
    assertThat(shown("ARCHIVE", "name", "origin", "reason", "change", "rows", "expires_at"))
        .containsExactly(
            "archive.orders_total|public.orders|dropped column|2|2|null",
            "archive.revenue|public.revenue|suspended view|2|1|null",
            "archive.orders_net|public.orders|retyped column|3|2|null",
            "archive.bag_b|public.bag|dropped column|5|2|null",
            "archive.bag|public.bag|dropped table|6|2|null");
    assertThat(rows("TABLE archive.orders_total")).containsExactlyInAnyOrder("1|12", "2|24");
    assertThat(rows("TABLE archive.revenue")).containsExactly("36");
    assertThat(rows("SELECT sum(net) FROM archive.orders_net")).containsExactly("30");
    assertThat(rows("TABLE archive.bag_b")).containsExactly("1|2", "1|2");
    assertThat(rows("TABLE archive.bag")).containsExactly("1", "1");
  }

  @Test
  void valuesComeBackWithAnUpdate() {
    run(
        "ALTER TABLE orders DROP total",
        "ALTER TABLE orders ADD total int",
        "UPDATE orders SET total = a.total FROM archive.orders_total a WHERE a.id = orders.id");
    assertThat(rows("TABLE revenue")).containsExactly("36");
    run("ALTER TABLE orders DROP total");
    assertThat(shown("ARCHIVE", "name"))
        .containsExactly(
            "archive.orders_total",
            "archive.revenue",
            "archive.orders_total_4",
            "archive.revenue_4");
  }

  @Test
  void itHasWhatTheDroppingTransactionWrote() {
    run(
        "BEGIN",
        "UPDATE orders SET tax = 9 WHERE id = 1",
        "ALTER TABLE orders DROP tax",
        "DELETE FROM orders",
        "COMMIT");
    assertThat(rows("TABLE archive.orders_tax")).containsExactlyInAnyOrder("1|9", "2|4");
  }

  @Test
  void tablesOfOneNameThatGoTogetherGetTwo() {
    run(
        "CREATE SCHEMA a",
        "CREATE TABLE a.t AS SELECT 1",
        "CREATE TABLE t AS SELECT 2",
        "DROP TABLE a.t, t");
    assertThat(rows("SELECT * FROM archive.t, archive.t_5")).containsExactly("1|2");
  }

  @Test
  void truncatingAndDroppingAViewArchiveNothing() {
    run("DROP MATERIALIZED VIEW revenue", "TRUNCATE orders");
    assertThat(rows("SHOW ARCHIVE")).isEmpty();
  }

  @Test
  void itIsReadOnly() {
    run("ALTER TABLE orders DROP tax");
    fails("42809", "DELETE FROM archive.orders_tax");
    fails("42809", "DROP TABLE archive.orders_tax");
    fails("42501", "CREATE TABLE archive.mine (a int)");
    fails("42501", "ALTER TABLE orders SET SCHEMA archive");
    fails("42501", "DROP SCHEMA archive CASCADE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT 1 | ALTER TABLE orders DROP note",
        "CHECKPOINT | ALTER TABLE orders DROP note",
        "CREATE INDEX ON orders (note); CHECKPOINT | ALTER TABLE orders DROP note",
        "CREATE MATERIALIZED VIEW v AS SELECT id, note FROM orders; TABLE v; CHECKPOINT | ALTER TABLE orders DROP note",
        "CREATE MATERIALIZED VIEW v AS SELECT max(note) FROM orders; TABLE v; CHECKPOINT | ALTER TABLE orders DROP note",
        "CHECKPOINT | ALTER TABLE orders ALTER note TYPE int USING length(note)",
        "CHECKPOINT | DROP TABLE orders CASCADE"
      })
  void purgedValuesAreInNoFile(String preparation, String change) throws IOException {
    // Nothing in it repeats, so compression leaves it whole.
    String secret = "zQ7w-Kx2p+Vm9r/Hb4t";
    run("UPDATE orders SET note = '" + secret + "' WHERE id = 1");
    run(preparation.split(";"));
    run(change);
    await().until(() -> !filesWith(secret).isEmpty());
    run("PURGE ARCHIVE");
    assertThat(filesWith(secret)).isEmpty();
    restart();
    assertThat(rows("SHOW ARCHIVE")).isEmpty();
    assertThat(filesWith(secret)).isEmpty();
  }

  @Test
  void aPurgeLeavesTheValuesThatOtherTablesShare() {
    run(
        "CHECKPOINT",
        "ALTER TABLE orders DROP tax",
        "ALTER TABLE orders DROP net",
        "PURGE orders_tax");
    restart();
    assertThat(rows("TABLE orders")).containsExactlyInAnyOrder("1|12|first", "2|24|second");
    assertThat(rows("TABLE archive.orders_net")).containsExactlyInAnyOrder("1|10", "2|20");
  }

  @Test
  void aPurgeRefusesWhileAViewUsesATableUnlessItCascades() {
    run(
        "ALTER TABLE orders DROP tax",
        "CREATE MATERIALIZED VIEW taxes AS TABLE archive.orders_tax");
    assertThat(shown("ARCHIVE", "used_by")).containsExactly("public.taxes");
    assertThat(fails("2BP01", "PURGE ARCHIVE").detail()).contains("public.taxes");
    assertThat(notices("PURGE archive.orders_tax CASCADE"))
        .containsExactly("drop cascades to materialized view public.taxes");
    fails("42P01", "TABLE taxes");
  }

  @Test
  void aBadPurgeRemovesNothing() {
    run("ALTER TABLE orders DROP tax");
    fails("42601", "PURGE");
    fails("42P01", "PURGE orders_tax, orders");
    fails("42809", "PURGE orders_tax, public.orders");
    fails("22023", "PURGE ARCHIVE OLDER THAN '30'");
    fails("22023", "PURGE ARCHIVE OLDER THAN '-1 day'");
    run("PURGE IF EXISTS nothing", "PURGE ARCHIVE OLDER THAN '1 hour'", "BEGIN");
    fails("25001", "PURGE ARCHIVE");
    run("ROLLBACK");
    assertThat(shown("ARCHIVE", "name")).containsExactly("archive.orders_tax");
    run("PURGE ARCHIVE OLDER THAN '0 seconds'");
    assertThat(rows("SHOW ARCHIVE")).isEmpty();
  }

  @Test
  void retentionIsDurableAndAppliesToWhatIsThere() {
    run("ALTER TABLE orders DROP tax", "ALTER SYSTEM SET archive_retention = '7 years 2 days'");
    restart();
    assertThat(rows("SHOW archive_retention")).containsExactly("7 years 2 days");
    var entry = run("SHOW ARCHIVE").rows().get(0).toMap();
    assertThat(entry.get("expires_at"))
        .isEqualTo(((OffsetDateTime) entry.get("archived_at")).plusYears(7).plusDays(2));
    run("ALTER SYSTEM RESET archive_retention");
    assertThat(shown("ARCHIVE", "expires_at")).containsExactly("null");
  }

  @ParameterizedTest
  @CsvSource({
    "'''30''', 22023",
    "30, 22023",
    "'''-1 day''', 22023",
    "'''1001 years''', 22023",
    "'''178000000 years''', 22023",
    "'''soon''', 22007"
  })
  void aRetentionThatLeavesDoubtIsRefused(String value, String code) {
    fails(code, "ALTER SYSTEM SET archive_retention = " + value);
    assertThat(rows("SHOW archive_retention")).containsExactly("forever");
  }

  @Test
  void anExpiredTableGoesOnceNoViewUsesIt() {
    run(
        "ALTER TABLE orders DROP tax",
        "ALTER TABLE orders DROP net",
        "CREATE VIEW taxes AS TABLE archive.orders_tax",
        "ALTER SYSTEM SET archive_retention = '1 millisecond'");
    await()
        .untilAsserted(
            () -> assertThat(shown("ARCHIVE", "name")).containsExactly("archive.orders_tax"));
    run("DROP VIEW taxes");
    await().untilAsserted(() -> assertThat(rows("SHOW ARCHIVE")).isEmpty());
  }
}
