package io.serai.acceptance.queues;

import static io.serai.acceptance.queues.Sandbox.brokers;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.Leader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSinkTest {
  private final Sandbox box = new Sandbox();
  private final String topic = box.name + "_view";

  @BeforeEach
  void create() {
    box.run(
        "CREATE TABLE @_table (id integer PRIMARY KEY, word text)",
        "INSERT INTO @_table VALUES (1, 'a'), (2, 'a')");
  }

  @AfterEach
  void drop() {
    box.run("DROP SINK IF EXISTS @_sink", "DROP TABLE @_table CASCADE");
    box.close();
  }

  @Test
  void aViewWithAKeyGivesRowsAndTombstones() {
    Set<String> before = Topics.names();
    sink("*", "");
    change("UPDATE @_table SET word = 'b' WHERE id = 1; DELETE FROM @_table WHERE id = 2");
    assertThat(messages())
        .containsExactlyInAnyOrder(
            "{'id':1} {'id':1,'word':'a'}",
            "{'id':2} {'id':2,'word':'a'}",
            "{'id':2} null",
            "{'id':1} {'id':1,'word':'b'}");

    box.run("DROP SINK @_sink");
    Sandbox.eventually(
        () ->
            assertThat(Topics.names())
                .filteredOn(it -> !before.contains(it))
                .containsExactly(topic));
  }

  @Test
  void aRenamedKeyLeavesNoRowUnderItsOldName() {
    sink("*", "");
    change("DELETE FROM @_table WHERE id = 2");
    change("ALTER TABLE @_table RENAME id TO code");
    assertThat(messages()).endsWith("{'id':1} null", "{'code':1} {'code':1,'word':'a'}");
  }

  @Test
  void aViewWithNoKeyGivesWeightsAndANewTopicGetsAllOfIt() {
    sink("word", "");
    change("DELETE FROM @_table WHERE id = 2");
    assertThat(messages())
        .containsExactly(
            "null {'delivery':1,'weight':2,'row':{'word':'a'}}",
            "null {'delivery':2,'weight':-1,'row':{'word':'a'}}");

    Topics.delete(topic);
    change("INSERT INTO @_table VALUES (3, 'a')");
    assertThat(messages()).singleElement().asString().contains("'weight':2");
  }

  @Test
  void itsDebeziumFormatIsOneThatTheSourceReads() {
    sink("*", ", format = 'debezium', partitions = 2");
    change("UPDATE @_table SET word = 'b', id = 3 WHERE id = 1");
    change("UPDATE @_table SET word = 'c' WHERE id = 2");
    box.run(
        "CREATE SOURCE @ TYPE kafka WITH ("
            + brokers()
            + ", topic = '@_view', format = 'debezium')");
    assertThat(box.synced("SELECT * FROM @.@_view ORDER BY 1")).containsExactly("2|c", "3|b");
  }

  @Test
  void aRowThatIsTooLargeStopsTheSinkWithTheRemedy() {
    sink("*", "");
    box.run("INSERT INTO @_table VALUES (3, 'small'), (4, repeat('x', 2000000))");
    assertThat(box.refusal("SYNC @_sink")).contains("too large", "max_request_size");
    change("DELETE FROM @_table WHERE id = 4");
    assertThat(messages()).hasSize(3);
  }

  @Test
  void aFrozenLeadersTransactionNeverShows(@TempDir Path folder) {
    try (Leader old = new Leader(folder)) {
      old.run(
          "CREATE TABLE t (id int PRIMARY KEY)",
          "CREATE MATERIALIZED VIEW v AS TABLE t",
          "CREATE SINK s FROM v TYPE kafka WITH (" + brokers() + ", topic = '" + topic + "')",
          "SYNC s");
      old.freezeInDeliveryOf("INSERT INTO t VALUES (1)");
      try (Leader successor = new Leader(folder)) {
        successor.run("SYNC s");
        old.close();
        successor.run("INSERT INTO t VALUES (2)", "SYNC s", "DROP SINK s");
      }
    }
    assertThat(messages()).containsExactly("{'id':1} {'id':1}", "{'id':2} {'id':2}");
  }

  private void sink(String columns, String options) {
    box.run(
        "CREATE MATERIALIZED VIEW @_view AS SELECT " + columns + " FROM @_table",
        "CREATE SINK @_sink FROM @_view TYPE kafka WITH (" + brokers() + options + ")",
        "SYNC @_sink");
  }

  private void change(String sql) {
    box.run(sql, "SYNC @_sink");
  }

  private List<String> messages() {
    return Topics.committed(topic).stream()
        .map(it -> (it.key() + " " + it.value()).replace('"', '\''))
        .toList();
  }
}
