package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest extends WarehouseFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SET TIME ZONE 'europe/oslo'        | TimeZone           | Europe/Oslo
          SET TIME ZONE -5.5                 | TimeZone           | <-05:30>+05:30
          SET statement_timeout = 120000     | statement_timeout  | 2min
          SET statement_timeout TO '1.5s'    | statement_timeout  | 1500ms
          SET search_path = "A b", PUBLIC    | search_path        | "A b", public
          SET DateStyle = ISO                | DateStyle          | ISO, MDY
          SET NAMES 'utf-8'                  | client_encoding    | UTF8
          SET extra_float_digits = 3         | extra_float_digits | 3
          SET app.tenant = 'seven'           | app.tenant         | seven
          """)
  void showsASettingAsPostgresDoes(String set, String name, String shown) {
    Result result = run(set, "SHOW " + name);
    assertThat(result.rows().get(0).toMap()).isEqualTo(Map.of(name, shown));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0A000 | SET DateStyle = ISO, DMY
          0A000 | SET IntervalStyle = iso_8601
          0A000 | SET client_encoding = LATIN1
          0A000 | SET standard_conforming_strings = off
          0A000 | SET extra_float_digits = 0
          0A000 | SET bytea_output = escape
          22023 | SET TimeZone = nowhere
          22023 | SET statement_timeout = -1
          22023 | SET statement_timeout = 1, 2
          42704 | SET transform_null_equals = on
          42704 | SHOW nothing
          55P02 | SET server_version = 1
          """)
  void refusesWhatItWouldNotHonour(String code, String statement) {
    List<String> before = rows("SHOW ALL");
    fails(code, statement);
    assertThat(rows("SHOW ALL")).isEqualTo(before);
  }

  @Test
  void settingsFollowTheirTransaction() {
    session.configure("TimeZone", "Asia/Tokyo");
    run("BEGIN", "SET TIME ZONE 'UTC'", "ROLLBACK");
    assertThat(session.reportedSettings()).containsEntry("TimeZone", "Asia/Tokyo");
    run("BEGIN", "SET TIME ZONE 'America/Lima'", "SET LOCAL TIME ZONE 'UTC'");
    assertThat(rows("SHOW timezone")).containsExactly("UTC");
    run("COMMIT");
    assertThat(session.timeZone()).isEqualTo(ZoneId.of("America/Lima"));
    run("DISCARD ALL");
    assertThat(rows("SHOW timezone")).containsExactly("Asia/Tokyo");
    run("SET client_min_messages = warning");
    assertThat(notices("DROP TABLE IF EXISTS nothing; COMMIT")).hasSize(1);
  }

  @Test
  void aRepeatedTextFollowsItsParametersItsSettingsAndTheCatalog() {
    run("CREATE SCHEMA s", "CREATE TABLE t AS SELECT 1 a", "CREATE TABLE s.t AS SELECT 2 a");
    String query = "SELECT a, timestamptz '2024-01-01 23:00+00'::date FROM t";
    assertThat(rows(query)).containsExactly("1|2024-01-01");
    run("SET search_path = s");
    assertThat(rows(query)).containsExactly("2|2024-01-01");
    run("SET TIME ZONE 'Asia/Tokyo'");
    assertThat(rows(query)).containsExactly("2|2024-01-02");
    run("DROP TABLE t", "CREATE TABLE t AS SELECT 'three' a");
    assertThat(rows(query)).containsExactly("three|2024-01-02");
    for (String value : Arrays.asList("three", "four", null, "three")) {
      assertThat(session.execute("SELECT count(*) FROM t WHERE a = $1", value).value(Long.class))
          .isEqualTo("three".equals(value) ? 1 : 0);
    }
  }

  @Test
  void aPreparedStatementKeepsItsShape() {
    run("CREATE TABLE t (a int, d date)", "INSERT INTO t VALUES (1, '2024-02-29')");
    PreparedStatement select =
        session.prepare(session.parse("SELECT a FROM t WHERE d = $1").get(0), List.of());
    assertThat(select.parameterTypes()).containsExactly(Type.DATE);
    assertThat(select.columns()).containsExactly(new ResultColumn("a", Type.INTEGER));
    List<Value> day = List.of(JavaValues.fromJava(LocalDate.of(2024, 2, 29)));
    assertThat(session.execute(select, day, DISCARD)).hasToString("SELECT 1");
    fails("08P01", () -> session.execute(select, List.of(), DISCARD));
    run("DROP TABLE t", "CREATE TABLE t (a text, d date)");
    fails("0A000", () -> session.execute(select, day, DISCARD));
  }

  @Test
  void storesOnlyAVerifierOfAPassword() {
    assertThat(warehouse.verifier("admin")).isEmpty();
    run("ALTER USER admin PASSWORD 'correct horse'");
    restart();
    ScramVerifier verifier = warehouse.verifier("admin").orElseThrow();
    ScramMechanism scram = ScramMechanism.SCRAM_SHA_256;
    byte[] salted =
        ScramFunctions.saltedPassword(
            scram,
            StringPreparation.NO_PREPARATION,
            "correct horse".toCharArray(),
            verifier.salt(),
            verifier.iterations());
    assertThat(verifier.serverKey()).isEqualTo(ScramFunctions.serverKey(scram, salted));
    assertThat(engine().catalog().toJson()).doesNotContain("correct horse");

    String hashed = engine().catalog().user("admin").verifier();
    warehouse.setPassword("admin", "another");
    run("ALTER USER admin PASSWORD '" + hashed + "'");
    assertThat(warehouse.verifier("admin").orElseThrow().storedKey())
        .isEqualTo(verifier.storedKey());
    fails("42704", "ALTER USER nobody PASSWORD 'x'");
    fails("22023", "ALTER USER admin PASSWORD ''");
  }

  @Test
  void aFolderHasOneOwnerAtATime() {
    fails("55006", () -> Warehouse.open(folder));
    session.close();
    fails("08003", "SELECT 1");
    warehouse.close();
    fails("08003", () -> warehouse.execute("SELECT 1"));
  }

  private static final ResultSink DISCARD =
      new ResultSink() {
        @Override
        public void columns(List<ResultColumn> columns) {}

        @Override
        public void rows(Batch rows) {}

        @Override
        public void notice(Problem notice) {}
      };
}
