package io.serai.routes.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.warehouse.Row;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RouteFolderTest {
  @TempDir Path data;
  @TempDir Path inbox;
  private Warehouse warehouse;
  private RouteFolder routes;

  @BeforeEach
  void open() throws IOException {
    Files.createDirectory(data.resolve("routes"));
    warehouse = Warehouse.open(data);
    warehouse.execute("CREATE TABLE seen (word text)");
    routes = RouteFolder.watch(warehouse, data);
  }

  @AfterEach
  void close() {
    routes.close();
    warehouse.close();
  }

  @Test
  void aFileIsDeployedReloadedRenamedAndRemoved() throws IOException {
    write("a.camel.yaml", once("greet", "one"));
    eventually(() -> assertThat(words()).containsExactly("one"));
    write("a.camel.yaml", once("greet", "two"));
    eventually(() -> assertThat(words()).containsExactly("one", "two"));

    Files.move(data.resolve("routes/a.camel.yaml"), data.resolve("routes/b.yml"));
    eventually(() -> assertThat(shown()).containsExactly("b.yml|greet|running|null"));
    assertThat(processes()).hasToString("[[greet, route]]");
    Files.delete(data.resolve("routes/b.yml"));
    eventually(() -> assertThat(shown()).isEmpty());
    assertThat(processes()).isEmpty();
  }

  private List<Row> processes() {
    return warehouse.execute("SYNC; SELECT name, kind FROM repository.etl_process").rows();
  }

  @Test
  void aBrokenVersionLeavesTheLastGoodOneAndOtherFilesRunning() throws IOException {
    String good =
        """
        - route:
            id: store
            from:
              uri: direct:store
              steps:
                - to: serai:table:seen
        """;
    write("store.yaml", good + once("count", "started"));
    write(
        "inbox.yaml",
        """
        - route:
            id: inbox
            from:
              uri: file:%s?delay=20&initialDelay=0&include=.*json
              steps:
                - unmarshal:
                    json: {}
                - to: direct:store
        """
            .formatted(inbox));
    eventually(() -> assertThat(words()).containsExactly("started"));

    Map<String, String> faults =
        Map.of(
            "- route:\n    from: [uri: 'x:y?password=hunter2'\n",
            "line 3",
            good.replace("- route:", "  route:"),
            "not a list",
            good.replace("serai:table:seen", "nowhere:x?password=hunter2"),
            "\"nowhere\" is not installed",
            good.replace("serai:table:seen", "log:x?pasword=hunter2"),
            "no option pasword",
            good.replace("id: store", "id: inbox"),
            "another file has a route with the id \"inbox\"");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      write("store.yaml", fault.getKey());
      eventually(
          () ->
              assertThat(shown().get(1))
                  .startsWith("store.yaml|store, count|outdated|")
                  .contains(fault.getValue())
                  .doesNotContain("hunter2"));
    }
    deliver("still");
    eventually(() -> assertThat(words()).containsExactly("started", "still"));

    write("store.yaml", good.replace("direct:store", "serai:view:missing"));
    eventually(() -> assertThat(shown().get(1)).contains("outdated", "missing"));
    deliver("then");
    eventually(() -> assertThat(words()).contains("then"));
  }

  @Test
  void aRouteWhoseExchangesFailSaysWhyUntilOneSucceeds() throws IOException {
    write(
        "a.yaml",
        once("greet", "one").replace("seen", "late").replace("repeatCount=1", "period=200"));
    eventually(
        () ->
            assertThat(shown())
                .singleElement()
                .asString()
                .contains("running", "\"late\" does not exist"));
    warehouse.execute("CREATE TABLE late (word text)");
    eventually(() -> assertThat(shown()).containsExactly("a.yaml|greet|running|null"));
  }

  @Test
  void aFileThatFailedStartsOnceWhatItNeedsIsThere() throws IOException {
    write(
        "copy.yaml",
        """
        - from:
            uri: serai:view:late
            steps:
              - to: serai:table:seen
        """);
    eventually(() -> assertThat(shown()).singleElement().asString().contains("failed", "late"));
    warehouse.execute("CREATE MATERIALIZED VIEW late AS SELECT 'here' AS word");
    eventually(() -> assertThat(words()).containsExactly("here"));
  }

  @Test
  void aRouteLeadsToASourceOfTheSameFolder() throws IOException {
    warehouse.execute("CREATE SOURCE c TYPE camel WITH (uri = 'direct:words', table = 'word')");
    write(
        "words.yaml",
        """
        - from:
            uri: file:%s?delay=20&initialDelay=0&include=.*json
            steps:
              - to: direct:words
        """
            .formatted(inbox));
    deliver("through");
    eventually(
        () ->
            assertThat(warehouse.execute("SELECT word FROM c.word").value(String.class))
                .isEqualTo("through"));
  }

  @Test
  void csvIsUnmarshalled() throws IOException {
    Files.writeString(inbox.resolve("words.csv"), "word\nred\ngreen\n");
    write(
        "csv.yaml",
        """
        - from:
            uri: file:%s?initialDelay=0
            steps:
              - unmarshal:
                  csv:
                    useMaps: true
              - to: serai:table:seen
        """
            .formatted(inbox));
    eventually(() -> assertThat(words()).containsExactly("green", "red"));
  }

  private static String once(String id, String word) {
    return """
        - route:
            id: %s
            from:
              uri: timer:%1$s?repeatCount=1&delay=0
              steps:
                - setBody:
                    constant: INSERT INTO seen VALUES ('%s')
                - to: serai:query
        """
        .formatted(id, word);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(data.resolve("routes").resolve(name), text);
  }

  private void deliver(String word) throws IOException {
    Path part = Files.writeString(inbox.resolve("part"), "{\"word\": \"" + word + "\"}");
    Files.move(part, inbox.resolve(word + ".json"));
  }

  private List<Object> words() {
    List<Object> words = new ArrayList<>();
    for (Row row : warehouse.execute("SELECT word FROM seen ORDER BY 1")) {
      words.add(row.toMap().get("word"));
    }
    return words;
  }

  private List<String> shown() {
    List<String> files = new ArrayList<>();
    for (Row row : warehouse.execute("SHOW ROUTES")) {
      Map<String, Object> it = row.toMap();
      files.add(
          "%s|%s|%s|%s"
              .formatted(it.get("file"), it.get("routes"), it.get("state"), it.get("error")));
    }
    return files;
  }

  private static void eventually(ThrowingRunnable check) {
    await().atMost(Duration.ofSeconds(30)).ignoreExceptions().untilAsserted(check);
  }
}
