package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the connector streams of a source that is not copied, and the identities that it takes. */
class WatchedTablesTest {
  @AutoClose private final Mirroring m = new Mirroring();
  private final ScriptedWarehouse warehouse = new ScriptedWarehouse(m, Map.of("keep", "auxiliary"));

  WatchedTablesTest() throws SQLException {
    m.write(
        """
        CREATE TABLE pet (id int PRIMARY KEY, name text);
        ALTER TABLE pet ALTER name SET STORAGE EXTERNAL;
        CREATE TABLE vet (id int NOT NULL, name text);
        CREATE UNIQUE INDEX vet_id ON vet (id); ALTER TABLE vet REPLICA IDENTITY USING INDEX vet_id;
        CREATE TABLE visit (id int PRIMARY KEY, fee int) PARTITION BY RANGE (id);
        CREATE TABLE early PARTITION OF visit FOR VALUES FROM (0) TO (10);
        INSERT INTO pet VALUES (1, 'Rex'); INSERT INTO vet VALUES (1, 'Ann')
        """);
    warehouse.attach();
    warehouse.watch("pet", "visit");
    warehouse.start();
  }

  @AfterEach
  void detach() {
    warehouse.close();
  }

  @Test
  void watchedRowsComeWholeAndOthersAreWithheld() throws SQLException {
    assertThat(edits()).hasSize(6).allMatch(edit -> edit.matches("0 \\w+ (Begin|End)Reload"));
    String toasted = "x".repeat(9000);
    String first =
        commit("UPDATE pet SET name = '" + toasted + "'; ALTER TABLE pet ADD age int DEFAULT 3");
    String second =
        commit("UPDATE pet SET id = 2; UPDATE vet SET name = 'Bo'; INSERT INTO vet VALUES (2)");
    String third = commit("DELETE FROM pet; TRUNCATE vet");
    assertThat(edits().stream().map(edit -> edit.replace(toasted, "long")))
        .containsExactly(
            first + " pet -1 1|Rex",
            first + " pet 1 1|long",
            second + " pet -1 1|long|3",
            second + " pet 1 2|long|3",
            second + " vet withheld",
            third + " pet -1 2|long|3",
            third + " vet Truncate");
  }

  @Test
  void transactionsKeepTheirNumbersWhileATableIsReloadedAndARestartLosesNothing()
      throws SQLException {
    edits();
    warehouse.connector.stop();
    String first =
        commit("INSERT INTO pet VALUES (2); ALTER TABLE vet ADD luck float DEFAULT random()");
    String second = commit("INSERT INTO pet VALUES (3)");
    String third = commit("DELETE FROM pet WHERE id = 2");
    warehouse.restart("nothing", "pet", "visit");
    assertThat(edits())
        .containsExactly(
            first + " pet 1 2|NULL",
            second + " pet 1 3|NULL",
            third + " pet -1 2|NULL",
            "0 vet BeginReload",
            "0 vet EndReload");
  }

  @Test
  void noCommandLeavesAWatchedTableWithoutOldRows() throws SQLException {
    edits();
    String xid =
        commit(
            """
            CREATE TABLE late PARTITION OF visit FOR VALUES FROM (10) TO (20);
            INSERT INTO visit VALUES (11, 1); UPDATE visit SET fee = 2;
            ALTER TABLE pet DROP CONSTRAINT pet_pkey, ADD PRIMARY KEY (id); UPDATE pet SET id = 2;
            ALTER TABLE pet REPLICA IDENTITY DEFAULT; DELETE FROM pet
            """);
    assertThat(edits().stream().map(edit -> edit.replace(xid + " ", "")))
        .containsExactly(
            "visit 1 11|1",
            "visit -1 11|1",
            "visit 1 11|2",
            "pet -1 1|Rex",
            "pet 1 2|Rex",
            "pet -1 2|Rex");
  }

  @Test
  void aChangeWithoutOldValuesIsWithheldAndTheIdentityIsSetAgain() throws SQLException {
    edits();
    m.write("ALTER EVENT TRIGGER " + m.installed() + "_watch DISABLE");
    String xid =
        commit("ALTER TABLE pet REPLICA IDENTITY DEFAULT; UPDATE pet SET id = 2; DELETE FROM pet");
    assertThat(edits()).containsExactly(xid + " pet withheld");
    awaitIdentities("early f", "pet f", "vet i");
  }

  @Test
  void anIdentityIsPutBackOnceNothingNeedsIt() throws SQLException {
    edits();
    try (Connection reader = m.begin("TABLE early")) {
      warehouse.watch("vet");
      awaitIdentities("early f", "pet d", "vet f");
      reader.commit();
    }
    awaitIdentities("early d", "pet d", "vet f");
    String xid = commit("INSERT INTO pet VALUES (2)");
    assertThat(edits()).containsExactly(xid + " pet withheld");

    warehouse.restart("copy");
    assertThat(identities()).containsExactly("early d", "pet d", "vet i");
  }

  @Test
  void anotherSourceKeepsWhatItNeeds() throws SQLException {
    try (ScriptedWarehouse other = new ScriptedWarehouse(m, Map.of("keep", "nothing"))) {
      other.attach();
      other.watch("pet");
      other.start();
      warehouse.close();
      assertThat(identities()).containsExactly("early d", "pet f", "vet i");
      other.edits.clear();
      m.write("DELETE FROM pet");
      other.sync();
      assertThat(other.edits).extracting(Map.Entry::getValue).containsExactly("pet -1 1|Rex");
    }
    assertThat(identities()).containsExactly("early d", "pet d", "vet i");
    assertThat(m.footprint()).isEmpty();
  }

  /** Returns the transaction's id. */
  private String commit(String script) throws SQLException {
    try (Connection writer = m.begin(script)) {
      String xid = SeraiProcess.query(writer, "SELECT pg_current_xact_id()::xid").get(0);
      writer.commit();
      return xid;
    }
  }

  /** Those since the last call. */
  private List<String> edits() {
    warehouse.sync();
    List<String> edits =
        warehouse.edits.stream().map(it -> it.getKey() + " " + it.getValue()).toList();
    warehouse.edits.clear();
    return edits;
  }

  private void awaitIdentities(String... expected) {
    Mirroring.eventually(() -> identities().equals(List.of(expected)));
  }

  private List<String> identities() throws SQLException {
    return m.atSource(
        "SELECT concat(relname, ' ', relreplident) FROM pg_class"
            + " WHERE relname IN ('early', 'pet', 'vet') ORDER BY 1");
  }
}
