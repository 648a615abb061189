package io.serai.acceptance.postgres;

import static io.serai.acceptance.postgres.Mirroring.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PSQLWarning;

/** A role that can only replicate and read, for which an administrator runs Serai's script. */
class AdministratorTest {
  private static final Pattern SCRIPT = Pattern.compile("(?ms)^BEGIN;$.*^COMMIT;$");
  private static final String PASSWORD = "password = 'open sesame'";

  @AutoClose private final Mirroring m = new Mirroring();
  private final String reader = "Reader $$ of " + m.name;
  private final String role = '"' + reader + '"';

  AdministratorTest() throws SQLException {
    m.write(
        "CREATE ROLE " + role + " LOGIN REPLICATION PASSWORD 'open sesame'",
        "CREATE TABLE keyed (id int PRIMARY KEY, n int); INSERT INTO keyed VALUES (1, 1)",
        "CREATE TABLE keyless AS SELECT 1 n; CREATE TABLE secret AS SELECT 1 n",
        "GRANT SELECT ON keyed, keyless TO " + role);
  }

  @Test
  void theSameStatementSucceedsOnceTheScriptHasRun() throws SQLException {
    String refusal = refusal(this::attach);
    assertThat(refusal).contains("42501", "needs an administrator").doesNotContain("sesame");
    assertThat(m.footprint()).isEmpty();
    m.write(script(refusal));
    // Nothing happens at the source until the statement is repeated.
    m.write("CREATE TABLE early AS SELECT 1 n; GRANT SELECT ON early TO " + role);
    assertThat(m.replicaIdentity("early")).isEqualTo("d");

    assertThat(attach())
        .anyMatch(notice -> notice.contains("permission denied for table public.secret"));
    m.assertMirrored("keyed", "keyless", "early");
    m.write(
        "UPDATE keyless SET n = 2; UPDATE keyed SET n = 2",
        "ALTER TABLE keyed RENAME n TO amount; ALTER TABLE keyed ADD luck float DEFAULT random()",
        "ALTER TABLE keyed DROP CONSTRAINT keyed_pkey; UPDATE keyed SET id = 2",
        "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO " + role,
        "CREATE TABLE later AS SELECT 1 n; UPDATE later SET n = 2");
    m.assertMirrored("keyed", "keyless", "later");
    Mirroring.eventually(() -> m.status().contains("|running|"));
    assertThat(m.status()).doesNotContain("gap");
  }

  @Test
  void psqlPrintsAScriptThatPsqlRuns(@TempDir Path folder) throws IOException, SQLException {
    m.write(
        "CREATE TABLE \"it's \\ :odd\" AS SELECT 1 n; GRANT SELECT ON \"it's \\ :odd\" TO " + role);
    String create =
        "CREATE SOURCE %s TYPE postgres WITH (url = '%s', username = '%s', %s, tables = '%s')"
            .formatted(m.name, m.postgres.url(m.database), reader, PASSWORD, "\"it''s \\ :odd\"");
    Path printed = folder.resolve("printed");
    SeraiProcess.shared()
        .client("psql", "-Xc", create)
        .redirectError(printed.toFile())
        .start()
        .onExit()
        .join();
    String file =
        Files.writeString(folder.resolve("install.sql"), script(Files.readString(printed)))
            .toString();

    String elsewhere = m.postgres.createDatabase("elsewhere");
    assertThatThrownBy(() -> runWithPsql(elsewhere, file))
        .hasMessageContaining("is for database " + m.database);
    runWithPsql(m.database, file);
    SeraiProcess.shared().psql("-c", create);
    assertThat(m.query("TABLE @.\"it's \\ :odd\"")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aViewThatIsNotCopiedGetsOldRows(boolean byAnEarlierRelease) throws SQLException {
    install();
    if (byAnEarlierRelease) {
      m.write("DROP FUNCTION %1$s.watch, %1$s.on_watched CASCADE".formatted(m.installed()));
    }
    m.serai("ALTER SOURCE @ SET (keep = 'auxiliary')");
    m.serai("CREATE MATERIALIZED VIEW @_total AS SELECT sum(n) FROM @.keyed");
    m.sync();
    assertThat(m.replicaIdentity("keyed")).isEqualTo("f");

    m.write("ALTER TABLE keyed REPLICA IDENTITY DEFAULT; UPDATE keyed SET n = 5");
    m.sync();
    assertThat(m.query("TABLE @_total")).containsExactly("5");
    assertThat(m.replicaIdentity("keyed")).isEqualTo("f");

    m.serai("DROP MATERIALIZED VIEW @_total");
    Mirroring.eventually(() -> m.replicaIdentity("keyed").equals("d"));
    assertThat(published()).containsExactly("keyed", "keyless");
  }

  @Test
  void onlyWhatTheRoleMayReadIsPublished() throws SQLException {
    install();
    m.write("CREATE TABLE later AS SELECT 1 n");
    m.sync();
    assertThat(m.refusal("TABLE @.later")).contains("42501", "SELECT on public.later");
    assertThat(published()).containsExactly("keyed", "keyless");

    m.write("GRANT SELECT ON later TO " + role, "UPDATE later SET n = 2");
    m.assertMirrored("later");
    m.write("REVOKE SELECT ON keyless FROM " + role, "ALTER TABLE keyed ENABLE ROW LEVEL SECURITY");
    m.sync();
    assertThat(m.refusal("TABLE @.keyless")).contains("permission denied");
    assertThat(m.refusal("TABLE @.keyed")).contains("row-level security");
    assertThat(published()).containsExactly("later");
  }

  @Test
  void theScriptGivesNoRoleOtherRights() throws SQLException {
    String other = "other_" + m.name;
    m.write("CREATE ROLE " + other);
    for (String objects : List.of("SCHEMAS", "TABLES", "FUNCTIONS")) {
      m.write(
          "ALTER DEFAULT PRIVILEGES GRANT ALL ON %s TO PUBLIC, %s, %s"
              .formatted(objects, other, role));
    }
    String script = install();
    String schema = m.installed();
    String token = m.atSource("TABLE " + schema + ".token").get(0);
    assertThat(token).hasSize(32);
    assertThat(script + m.postgres.log()).doesNotContain(token);

    String rights =
        "SELECT has_schema_privilege('%s', '%s', 'USAGE'), has_schema_privilege('%1$s', '%2$s', 'CREATE'),"
            + " has_table_privilege('%1$s', '%2$s.token', 'SELECT'), has_table_privilege('%1$s', '%2$s.token', 'TRIGGER')";
    assertThat(m.atSource(rights.formatted(other, schema))).containsExactly("f|f|f|f");
    assertThat(m.atSource(rights.formatted(reader, schema))).containsExactly("t|f|t|f");
    assertThat(
            m.atSource(
                """
                SELECT proname FROM pg_proc WHERE pronamespace = '%s'::regnamespace AND prosecdef
                  AND prorettype <> 'event_trigger'::regtype ORDER BY 1"""
                    .formatted(schema)))
        .containsExactly("capture", "claim", "keep", "release", "switch_triggers", "watch");
    assertThat(
            m.atSource(
                "SELECT proname FROM pg_proc WHERE prosecdef"
                    + " AND 'search_path=pg_catalog, pg_temp' <> ALL (coalesce(proconfig, '{}'))"))
        .isEmpty();

    String asReader = "SET ROLE " + role + "; SELECT " + schema;
    m.write(asReader + ".capture('secret', true)");
    assertThat(published()).doesNotContain("secret");
    assertThat(m.replicaIdentity("secret")).isEqualTo("d");
    for (String call :
        List.of(".capture_any('secret', true)", ".run_quietly('DROP TABLE secret')")) {
      assertThatThrownBy(() -> m.write(asReader + call))
          .hasMessageFindingMatch("(must be owner of|permission denied for) table secret");
    }
    assertThatThrownBy(() -> m.write(asReader + ".claim('another')"))
        .hasMessageContaining("another source");
  }

  @Test
  void dropSourceSaysWhatIsLeftAndThatServesAgain() throws SQLException {
    install();
    assertThat(m.replicaIdentity("keyless")).isEqualTo("f");
    m.serai("DROP SOURCE @");
    assertThat(m.replicaIdentity("keyless")).isEqualTo("d");
    assertThat(published()).isEmpty();
    assertThat(m.footprint()).doesNotContain("slot");
    assertThat(m.atSource("SELECT DISTINCT evtenabled FROM pg_event_trigger")).containsExactly("D");

    attach();
    m.assertMirrored("keyless");
    try (Connection serai = SeraiProcess.shared().connect();
        Statement statement = serai.createStatement()) {
      statement.execute("DROP SOURCE " + m.name);
      String hint = ((PSQLWarning) statement.getWarnings()).getServerErrorMessage().getHint();
      m.write(hint.substring(hint.indexOf("DROP")));
    }
    assertThat(m.footprint()).isEmpty();
    m.write("REVOKE ALL ON keyed, keyless FROM " + role, "DROP ROLE " + role);
  }

  @Test
  void anInstallationServesOneSourceWithTheOptionsThatItWasMadeFor() throws SQLException {
    m.write(script(refusal(this::attach)));
    assertThat(refusal(() -> attach("tables = 'keyed'"))).contains("needs an administrator");
    assertThat(refusal(() -> attach("tables = 'typo'"))).contains("42P01", "typo");
    attach();
    try (Mirroring second = new Mirroring(m.postgres, m.database)) {
      m.write(script(refusal(() -> second.attachAs(reader, PASSWORD))));
      second.attachAs(reader, PASSWORD);
      m.write("UPDATE keyless SET n = 2");
      second.assertMirrored("keyless");
    }
    m.write("UPDATE keyless SET n = 3");
    m.assertMirrored("keyless");
  }

  @Test
  void aRefusedStatementLeavesTheInstallationForTheNext() throws SQLException {
    m.write(script(refusal(() -> attach("exclude_columns = 'typo'"))));
    assertThat(refusal(() -> attach("exclude_columns = 'typo'"))).contains("42703");
    attach("exclude_columns = 'keyed.n'");
    assertThat(m.query("TABLE @.keyed")).containsExactly("1");
  }

  @Test
  void damageIsRepairedByTheRoleOrByAnotherScript() throws SQLException {
    install();
    String installed = m.installed();
    m.write("ALTER EVENT TRIGGER " + installed + "_end DISABLE", "ALTER TABLE keyed ADD m int");
    m.assertMirrored("keyed");
    for (String damage :
        List.of("DROP EVENT TRIGGER %s_end", "DROP PUBLICATION %s", "DROP SCHEMA %s CASCADE")) {
      m.write(damage.formatted(installed), "UPDATE keyless SET n = n + 1");
      m.write(script(m.refusal("SYNC @")));
      m.assertMirrored("keyless");
    }
  }

  private List<String> attach(String... options) throws SQLException {
    return m.attachAs(reader, String.join(", ", Lists.asList(PASSWORD, options)));
  }

  private String install() throws SQLException {
    String script = script(refusal(this::attach));
    m.write(script);
    attach();
    m.sync();
    return script;
  }

  private void runWithPsql(String database, String file) {
    PostgresPrograms.run(m.postgres.client("psql", database, "-Xv", "ON_ERROR_STOP=1", "-f", file));
  }

  private List<String> published() throws SQLException {
    return m.atSource("SELECT tablename FROM pg_publication_tables ORDER BY 1");
  }

  private static String script(String printed) {
    Matcher script = SCRIPT.matcher(printed);
    assertThat(script.find()).as(printed).isTrue();
    return script.group();
  }
}
