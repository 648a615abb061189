package io.serai.acceptance.postgres;

import static java.util.concurrent.CompletableFuture.runAsync;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.PostgresPrograms;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Nothing that Serai installs makes the source's own statements fail, or wait long. */
class NeverHarmedTest {
  @AutoClose private final Mirroring m = new Mirroring();

  NeverHarmedTest() throws SQLException {}

  @Test
  void anOrdinaryRoleCanUpdateWhateverItDoesToItsKeys() throws SQLException {
    m.write(
        """
        CREATE ROLE tenant; GRANT CREATE ON SCHEMA public TO tenant; SET ROLE tenant;
        CREATE TABLE keyed (id int PRIMARY KEY); CREATE TABLE muted (id int PRIMARY KEY);
        CREATE TABLE indexed (id int NOT NULL); CREATE UNIQUE INDEX ids ON indexed (id);
        ALTER TABLE indexed REPLICA IDENTITY USING INDEX ids;
        INSERT INTO keyed VALUES (1); INSERT INTO muted VALUES (1); INSERT INTO indexed VALUES (1)
        """);
    m.attach();
    m.write(
        "SET ROLE tenant; SET search_path = public, pg_catalog",
        "CREATE TABLE later AS SELECT 1 id; UPDATE later SET id = 2",
        "ALTER TABLE later REPLICA IDENTITY DEFAULT; UPDATE later SET id = 3",
        "ALTER TABLE muted REPLICA IDENTITY NOTHING; UPDATE muted SET id = 2");
    m.assertMirrored("later", "muted");
    m.write(
        "SET ROLE tenant",
        "ALTER TABLE keyed DROP CONSTRAINT keyed_pkey; UPDATE keyed SET id = 2",
        "DROP INDEX ids; DELETE FROM indexed");
    assertThat(m.atSource("SELECT id FROM keyed UNION ALL SELECT id FROM indexed"))
        .containsExactly("2");
    String token = m.installed() + ".token";
    assertThat(m.atSource("SELECT has_table_privilege('tenant', '" + token + "', 'SELECT')"))
        .containsExactly("f");
  }

  @Test
  void theOwnerOfTheDatabaseCanStillDumpIt() throws SQLException {
    m.write("CREATE ROLE keeper; ALTER DATABASE " + m.database + " OWNER TO keeper");
    m.write("GRANT CREATE ON SCHEMA public TO keeper; SET ROLE keeper; CREATE TABLE kept (n int)");
    m.attach();
    String token = m.atSource("TABLE " + m.installed() + ".token").get(0);
    assertThat(PostgresPrograms.run(m.postgres.client("pg_dump", m.database, "--role=keeper")))
        .contains("COPY public.kept")
        .doesNotContain(token);
    assertThat(m.postgres.log()).doesNotContain(token);
  }

  @Test
  void dropSourceRemovesEverythingAndPutsIdentitiesBack() throws SQLException {
    m.write(
        "CREATE TABLE keyless (n int); CREATE TABLE keyed (n int PRIMARY KEY)",
        "CREATE TABLE muted (n int); ALTER TABLE muted REPLICA IDENTITY NOTHING",
        "CREATE TABLE whole (n int); ALTER TABLE whole REPLICA IDENTITY FULL",
        "CREATE TABLE indexed (ssn int NOT NULL, n int); CREATE UNIQUE INDEX i ON indexed (ssn)",
        "ALTER TABLE indexed REPLICA IDENTITY USING INDEX i");
    m.attach("exclude_columns = 'indexed.ssn'");
    m.write("CREATE TABLE later (n int)");
    m.sync();
    String identities =
        "SELECT string_agg(relreplident::text, '' ORDER BY oid) FROM pg_class"
            + " WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace";
    assertThat(m.atSource(identities)).containsExactly("fdffff");
    m.serai("DROP SOURCE @");
    assertThat(m.atSource(identities)).containsExactly("ddnfid");
    assertThat(m.footprint()).isEmpty();
  }

  @Test
  void anIdentityStaysWhileAnyoneNeedsIt() throws SQLException {
    m.write("CREATE TABLE visit AS SELECT 1 n; CREATE TABLE shared AS SELECT 1 n");
    m.attach();
    m.write("CREATE PUBLICATION theirs FOR TABLE shared");
    try (Mirroring second = new Mirroring(m.postgres, m.database)) {
      second.attach();
      second.sync();
      m.serai("DROP SOURCE @");
      m.write("UPDATE visit SET n = 2");
      second.assertMirrored("visit");
    }
    assertThat(m.replicaIdentity("visit")).isEqualTo("d");
    assertThat(m.replicaIdentity("shared")).isEqualTo("f");
    assertThat(m.footprint()).isEmpty();
  }

  @Test
  void tablesThatAreNotChosenAreLeftAlone() throws SQLException {
    m.write("CREATE TABLE chosen (n int); CREATE TABLE other AS SELECT 1 n");
    m.write("CREATE PUBLICATION everything FOR ALL TABLES WITH (publish = 'insert')");
    m.attach("tables = 'chosen'");
    m.write("CREATE TABLE later AS SELECT 1 n", "UPDATE other SET n = 2; UPDATE later SET n = 2");
    m.sync();
    assertThat(m.replicaIdentity("other") + m.replicaIdentity("later")).isEqualTo("dd");
    assertThat(m.refusal("SELECT * FROM @.later")).startsWith("42P01");
    assertThat(
            m.atSource("SELECT tablename FROM pg_publication_tables WHERE pubname = 'everything'"))
        .containsExactlyInAnyOrder("chosen", "other", "later");
  }

  @Test
  void writersDoNotQueueBehindSeraisWaitForALock() throws SQLException {
    m.write("CREATE TABLE visit (n int)");
    try (Connection reader = m.begin("SELECT * FROM visit")) {
      m.attach();
      Mirroring.eventually(() -> m.status().contains("waiting for a lock"));
      // If Serai stayed in the queue, these would wait for as long as the reader does.
      m.write("INSERT INTO visit VALUES (1)", "UPDATE visit SET n = 2");
      reader.rollback();
    }
    m.assertMirrored("visit");
  }

  @Test
  void ddlGoesOnBesideATransactionThatHoldsThePublication() throws SQLException {
    m.write(
        "CREATE TABLE kept (id int PRIMARY KEY); CREATE TABLE moved (id int PRIMARY KEY)",
        "CREATE SCHEMA attic; INSERT INTO kept VALUES (1); INSERT INTO moved VALUES (1)");
    m.attach();
    m.sync();
    try (Connection holder = m.begin("CREATE TABLE slow (n int)");
        Connection other = m.postgres.connect(m.database)) {
      for (String script :
          List.of(
              "ALTER TABLE kept DROP CONSTRAINT kept_pkey; UPDATE kept SET id = 2",
              "CREATE TABLE quick AS SELECT 1 n; UPDATE quick SET n = 2",
              "ALTER TABLE moved SET SCHEMA attic; ALTER TABLE attic.moved DROP id",
              "DELETE FROM attic.moved")) {
        assertThat(Mirroring.run(other, script)).as("warnings of " + script).isEmpty();
      }
      holder.commit();
    }
    m.assertMirrored("kept", "quick", "slow");
    assertThat(m.refusal("TABLE @.moved")).startsWith("42P01");
  }

  @Test
  void aBusyTableCanBeMadeUnlogged() throws Exception {
    m.write("CREATE TABLE stock (n int PRIMARY KEY)");
    m.attach();
    m.sync();
    try (Connection vacuum = m.begin("LOCK stock IN SHARE UPDATE EXCLUSIVE MODE")) {
      Future<?> altering = runAsync(() -> m.write("ALTER TABLE stock SET UNLOGGED"));
      m.awaitAtSource(
          "SELECT count(*) > 0 FROM pg_locks WHERE waitstart < clock_timestamp() - interval '0.3 s'");
      vacuum.commit();
      altering.get();
    }
    m.sync();
    assertThat(m.refusal("TABLE @.stock")).contains("stock is unlogged");
  }

  @Test
  void theHolderOfThePublicationCanAlterATableThatWaitsToBeUnlogged() throws Exception {
    m.write("CREATE TABLE stock (n int PRIMARY KEY)");
    m.attach();
    m.sync();
    try (Connection holder = m.begin("CREATE TABLE slow (n int)")) {
      Future<?> altering =
          runAsync(() -> m.write("ALTER TABLE stock ADD tags text DEFAULT 'a;b', SET UNLOGGED"));
      m.awaitAtSource("SELECT count(*) > 0 FROM pg_locks WHERE NOT granted");
      assertThat(Mirroring.run(holder, "ALTER TABLE stock ADD note text")).isEmpty();
      holder.commit();
      altering.get();
    }
    m.assertMirrored("slow");
    assertThat(m.refusal("TABLE @.stock")).contains("stock is unlogged");
  }

  @Test
  void aTableThatTakesANameIsNotPublishedInPlaceOfTheOther() throws SQLException {
    m.write("CREATE TABLE chosen (n int); CREATE TABLE a (n int PRIMARY KEY); CREATE TABLE b ()");
    m.attach("tables = 'chosen'");
    m.sync();
    String capture = "SELECT " + m.installed() + ".capture('a', false)";
    try (Connection swap = m.begin("ALTER TABLE a RENAME TO old; ALTER TABLE b RENAME TO a")) {
      Future<?> capturing = runAsync(() -> m.write(capture));
      m.awaitAtSource("SELECT count(*) > 0 FROM pg_locks WHERE NOT granted");
      swap.commit();
      assertThatThrownBy(capturing::get).hasMessageContaining("lock_not_available");
    }
    assertThat(m.atSource("SELECT tablename FROM pg_publication_tables")).containsExactly("chosen");
  }

  @Test
  void unloggedTablesFailByName() throws SQLException {
    m.write("CREATE UNLOGGED TABLE cache AS SELECT 1 n; CREATE TABLE stock AS SELECT 1 n");
    assertThat(m.attach()).anyMatch(notice -> notice.contains("cache is unlogged"));
    m.serai("CREATE MATERIALIZED VIEW @_total AS SELECT sum(n) FROM @.stock");
    assertThat(m.refusal("SELECT * FROM @.cache")).contains("cache", "SET LOGGED");
    assertThat(m.refusal("ALTER SOURCE @ RELOAD TABLE cache")).contains("unlogged");

    m.write("DO $$ BEGIN EXECUTE 'ALTER TABLE ' || 'stock SET ' || 'UNLOGGED'; END $$");
    m.write("UPDATE stock SET n = 5", "ALTER TABLE cache SET LOGGED");
    m.assertMirrored("cache");
    assertThat(m.refusal("SELECT * FROM @.stock")).contains("stock is unlogged");
    assertThat(m.refusal("SELECT * FROM @_total")).contains("stock is unlogged");

    m.write(
        "CREATE PROCEDURE unlog() LANGUAGE sql AS 'ALTER TABLE ONLY public.cache SET UNLOGGED'",
        "ALTER TABLE stock SET LOGGED",
        "CALL unlog()");
    m.assertMirrored("stock");
    assertThat(m.query("SELECT * FROM @_total")).containsExactly("5");
    m.write("DROP TABLE cache", "CREATE UNLOGGED TABLE cache (other text)");
    m.assertMirrored("stock");
  }

  @Test
  void aTableThatRowSecurityHidesFailsByName() throws SQLException {
    m.write(
        "CREATE ROLE demoted LOGIN SUPERUSER REPLICATION PASSWORD 'x'",
        "SET ROLE demoted; CREATE TABLE pay (n int PRIMARY KEY); INSERT INTO pay VALUES (1)");
    m.attachAs("demoted", "password = 'x'");
    m.assertMirrored("pay");
    m.write(
        "ALTER ROLE demoted NOSUPERUSER",
        "ALTER TABLE pay ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY");
    m.sync();
    assertThat(m.refusal("SELECT * FROM @.pay")).contains("row-level security", "pay");
    m.write("ALTER ROLE demoted SUPERUSER");
    m.serai("ALTER SOURCE @ RELOAD TABLE pay");
    m.assertMirrored("pay");
  }

  @Test
  void anIdleSlotKeepsMoving() throws SQLException {
    m.write("CREATE TABLE member (id int PRIMARY KEY)");
    m.attach();
    m.sync();
    String elsewhere = m.postgres.createDatabase("busy");
    m.postgres.execute(elsewhere, "CREATE TABLE noise AS SELECT generate_series(1, 50000)");
    String written = m.atSource("SELECT pg_current_wal_lsn()").get(0);
    m.awaitAtSource(
        "SELECT confirmed_flush_lsn >= '%s' FROM pg_replication_slots WHERE slot_name = '%s'"
            .formatted(written, m.installed()));
    assertThat(m.status()).matches(".*\\|running\\|.*\\|\\d+\\|null\\|null\\|0\\|copy");
  }

  @Test
  void pastMaxRetainedWalTheSlotIsGivenUp() throws SQLException {
    m.write("CREATE TABLE parcel (id int PRIMARY KEY, note text)");
    assertThat(m.attach("max_retained_wal = '1MB'"))
        .anyMatch(notice -> notice.contains("max_slot_wal_keep_size"));
    m.sync();
    m.pause();
    assertThat(m.refusal("SYNC @")).contains(m.name, "paused");
    m.write("INSERT INTO parcel SELECT n, repeat('x', 500) FROM generate_series(1, 4000) n");
    Mirroring.eventually(() -> !m.footprint().contains("slot"));
    m.resume();
    m.assertMirrored("parcel");
    Mirroring.eventually(() -> m.status().contains("|running|"));
    assertThat(m.status()).contains("max_retained_wal");
  }
}
