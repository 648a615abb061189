package io.serai.acceptance.queues;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that are loaded in one batch are still one version each. */
class QueueVaultTest {
  private static final String VERSIONS = "SELECT v FROM @_dv.sat_t ORDER BY load_ts";

  private final Sandbox box = new Sandbox();
  private final String topic = box.name;

  @AfterEach
  void drop() {
    box.run("DROP VAULT IF EXISTS @_dv");
    box.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"upsert", "replace"})
  void eachRecordIsATransactionAndAReloadIsNone(String load) {
    start("load = '" + load + "'", "{'id': 1, 'v': 'A'}");
    Topics.send(topic, "{'id': 1, 'v': 'B'}", "{'id': 1, 'v': 'B'}", "{'id': 1, 'v': 'A'}");
    box.run("ALTER SOURCE @ RESUME");
    assertThat(box.synced(VERSIONS)).containsExactly("A", "B", "A");
    box.run("ALTER SOURCE @ RELOAD TABLE t");
    assertThat(box.synced(VERSIONS)).containsExactly("A", "B", "A");
    assertThat(box.query("SELECT is_deleted FROM @_dv.tsat_t")).containsExactly("f");
  }

  @Test
  void changeEventsAreGroupedByTheirTransaction() {
    start("format = 'debezium'", event("A", 1));
    Topics.send(topic, event("B", 2), event("A", 3), event("C", 4), event("A", 4), event("B", 5));
    box.run("ALTER SOURCE @ RESUME");
    assertThat(box.synced(VERSIONS)).containsExactly("A", "B", "A", "B");
  }

  private void start(String options, String first) {
    Topics.create(topic, 1);
    Topics.send(topic, first);
    box.declareTopic("(id int PRIMARY KEY, v text)", options);
    box.run("SYNC @", "CREATE VAULT @_dv FROM @", "ALTER SOURCE @ PAUSE");
  }

  private static String event(String value, int transaction) {
    return "{'op': 'u', 'after': {'id': 1, 'v': '%s'}, 'source': {'txId': %d}}"
        .formatted(value, transaction);
  }
}
