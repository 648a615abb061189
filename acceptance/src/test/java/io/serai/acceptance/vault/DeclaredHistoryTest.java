package io.serai.acceptance.vault;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.routes.camel.FolderCamel;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The history of tables that files and Camel's messages fill. */
class DeclaredHistoryTest {
  private static final String VERSIONS = "SELECT string_agg(v, '' ORDER BY load_ts) FROM dv.sat_t";

  @TempDir Path data;

  @Test
  void eachFileIsATransactionAndOneThatComesAgainIsNone(@TempDir Path drop) throws IOException {
    try (Warehouse warehouse = Warehouse.open(data)) {
      Files.writeString(drop.resolve("1.csv"), "id,v\n1,A\n");
      warehouse.execute("CREATE SOURCE f TYPE files WITH (path = '" + drop + "')");
      warehouse.execute(
          "CREATE TABLE f.t (id int PRIMARY KEY, v text) WITH (pattern = '*.csv', load = 'upsert')");
      warehouse.execute("CREATE VAULT dv FROM f");
      Files.writeString(drop.resolve("2.csv"), "id,v\n1,B\n");
      Files.writeString(drop.resolve("3.csv"), "id,v\n1,C\n1,A\n");
      warehouse.execute("SYNC");
      Files.writeString(drop.resolve("3.csv"), "id,v\n1,A\n");
      warehouse.execute("SYNC");
      warehouse.execute("ALTER SOURCE f RELOAD TABLE t");
      warehouse.execute("SYNC");
      assertThat(warehouse.execute(VERSIONS).value(String.class)).isEqualTo("ABA");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"upsert", "replace"})
  void messagesThatShareACommitAreAVersionEach(String load) {
    try (Warehouse warehouse = Warehouse.open(data);
        FolderCamel camel = FolderCamel.open(data)) {
      ProducerTemplate producer = camel.context().createProducerTemplate();
      warehouse.execute("CREATE SOURCE c TYPE camel WITH (uri = 'direct:in')");
      warehouse.execute(
          "CREATE TABLE c.t (id int PRIMARY KEY, v text) WITH (load = '" + load + "')");
      producer.sendBody("direct:in", Map.of("id", 1, "v", "-"));
      warehouse.execute("CREATE VAULT dv FROM c");
      List<CompletableFuture<Object>> sent =
          "ABCDEFGH"
              .chars()
              .mapToObj(Character::toString)
              .map(value -> producer.asyncSendBody("direct:in", Map.of("id", 1, "v", value)))
              .toList();
      sent.forEach(CompletableFuture::join);
      assertThat(warehouse.execute(VERSIONS).value(String.class).split(""))
          .containsExactlyInAnyOrder("-ABCDEFGH".split(""));
    }
  }
}
