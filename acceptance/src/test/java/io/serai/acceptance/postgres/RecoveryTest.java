package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The source goes away, loses the slot or goes back in time, and the mirror ends up right. */
class RecoveryTest {
  @AutoClose private static final PostgresServer POSTGRES = PostgresServer.start(Map.of());

  @AutoClose private final Mirroring m = new Mirroring(POSTGRES);

  /** With no key, a change that is applied twice shows. */
  RecoveryTest() throws SQLException {
    m.write("CREATE TABLE parcel AS SELECT generate_series(1, 3) n");
    m.attach();
    m.sync();
  }

  @Test
  void reconnectsWithoutGapOrRepeat() throws SQLException {
    Runnable cutOff =
        () ->
            m.write(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                    + " WHERE application_name LIKE 'serai%'");
    Runnable crash =
        () -> {
          POSTGRES.crash();
          POSTGRES.start();
        };
    for (Runnable outage : new Runnable[] {cutOff, POSTGRES::restart, crash}) {
      m.write("INSERT INTO parcel SELECT generate_series(1, 500)");
      outage.run();
      m.write("INSERT INTO parcel VALUES (0)");
      m.assertMirrored("parcel");
    }
    assertThat(m.status()).doesNotContain("gap");
  }

  @Test
  void syncFailsByNameWhileTheSourceIsDownAndReadsGoOn() throws SQLException {
    POSTGRES.stop();
    try {
      assertThat(m.refusal("SYNC @")).contains("08001", m.name, "cannot be reached");
      assertThat(m.status()).contains("|reconnecting|");
      assertThat(m.query("SELECT count(*) FROM @.parcel")).containsExactly("3");
    } finally {
      POSTGRES.start();
    }
    m.assertMirrored("parcel");
  }

  @Test
  void aSlotThatWasMadeAgainIsAGap() throws SQLException {
    String slot = "'" + m.installed() + "'";
    m.pause();
    m.write(
        "SELECT pg_drop_replication_slot(" + slot + ")",
        "DELETE FROM parcel WHERE n = 1; CREATE TABLE later AS SELECT 1 n",
        "SELECT pg_create_logical_replication_slot(" + slot + ", 'pgoutput')");
    m.resume();
    m.assertMirrored("parcel", "later");
    assertThat(m.status()).contains("gap", "slot is ahead");
  }

  @Test
  void aSlotThatTheServerInvalidatedIsAGap() throws SQLException {
    m.pause();
    m.write("ALTER SYSTEM SET max_slot_wal_keep_size = '1MB'", "SELECT pg_reload_conf()");
    Mirroring.eventually(
        () -> {
          m.write("INSERT INTO parcel VALUES (9)", "SELECT pg_switch_wal()", "CHECKPOINT");
          return m.atSource("SELECT wal_status FROM pg_replication_slots").contains("lost");
        });
    m.write("ALTER SYSTEM RESET max_slot_wal_keep_size", "SELECT pg_reload_conf()");
    m.resume();
    m.assertMirrored("parcel");
    assertThat(m.status()).contains("has removed WAL");
  }

  @Test
  void aRestoredServerIsNoticedEvenAfterItHasWrittenPastThePosition() throws SQLException {
    POSTGRES.backUp();
    m.write("INSERT INTO parcel VALUES (100)");
    m.assertMirrored("parcel");
    m.pause();
    POSTGRES.restore();
    m.write(
        "INSERT INTO parcel VALUES (200)", "INSERT INTO parcel SELECT generate_series(1, 9000)");
    m.resume();
    m.assertMirrored("parcel");
    assertThat(m.status()).contains("restore");
  }

  @Test
  void aDatabaseThatWasMadeAnewStopsTheSource() throws SQLException {
    m.pause();
    POSTGRES.execute(
        "postgres", "DROP DATABASE " + m.database + " (FORCE)", "CREATE DATABASE " + m.database);
    m.write("CREATE TABLE parcel (n int)");
    m.resume();
    assertThat(m.refusal("SYNC @")).contains("a different database");
    assertThat(m.query("SELECT count(*) FROM @.parcel")).containsExactly("3");
    assertThat(m.footprint()).isEmpty();
  }
}
