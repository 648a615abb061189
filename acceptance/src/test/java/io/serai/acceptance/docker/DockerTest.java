package io.serai.acceptance.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** As much of the folder {@code docker} as can be checked without an engine. */
class DockerTest {
  private static final Map<String, String> PASSWORDS =
      Map.of("SERAI_ADMIN_PASSWORD", SeraiProcess.PASSWORD, "SHOP_PASSWORD", "spices");

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "compose.yaml, SERAI_ADMIN_PASSWORD",
    "compose.yaml, SHOP_PASSWORD",
    "cluster.yaml, SERAI_ADMIN_PASSWORD"
  })
  void noPasswordHasADefault(String file, String missing) {
    Map<String, String> others = Maps.filterKeys(PASSWORDS, name -> !name.equals(missing));
    assertThatThrownBy(() -> Compose.services(file, others, folder))
        .hasMessageContaining(missing + " is missing a value");
  }

  @ParameterizedTest
  @ValueSource(strings = {"compose.yaml", "cluster.yaml"})
  void onlyTheImagesPortsArePublishedAndOnlyOnLoopback(String file) throws IOException {
    List<String> exposed = List.of(Image.read().argument("EXPOSE").split(" "));
    assertThat(Compose.services(file, PASSWORDS, folder).findValues("ports"))
        .isNotEmpty()
        .allSatisfy(
            ports -> {
              assertThat(ports.findValuesAsText("target")).isEqualTo(exposed);
              assertThat(ports).allMatch(port -> port.path("host_ip").asText().equals("127.0.0.1"));
            });
  }

  @Test
  void aSingleNodeFollowsTheSampleAndStopsOnSigterm() throws IOException, SQLException {
    JsonNode services = Compose.services("compose.yaml", PASSWORDS, folder);
    PostgresServer postgres = PostgresServer.shared();
    String database = postgres.createDatabase("shop");
    postgres.execute(database, mountedScript(services.get("postgres")));
    String url = "jdbc:postgresql://postgres/" + services.findValue("POSTGRES_DB").asText();
    String setup = mountedScript(services.get("setup"));
    assertThat(setup).contains(url);
    try (Containers containers = new Containers(services, folder)) {
      Path script = containers.mounted("/setup.sql");
      Files.createDirectories(script.getParent());
      Files.writeString(script, setup.replace(url, postgres.url(database)));
      Process serai = containers.start("serai");
      containers.awaitHealthy("serai");
      for (int up = 0; up < 2; up++) {
        int exitCode = containers.start("setup").onExit().join().exitValue();
        assertThat(exitCode).as(containers.log("setup")).isZero();
      }
      postgres.execute(database, "INSERT INTO orders VALUES (DEFAULT, 1, 10)");
      try (Connection client = connect(containers.address("serai"))) {
        client.createStatement().execute("SYNC");
        assertThat(SeraiProcess.query(client, "TABLE revenue ORDER BY region"))
            .containsExactly("east|3|172.00", "west|2|95.50");
        client.createStatement().execute("DROP SOURCE shop CASCADE");
      }
      assertThat(statusOfConsole(containers.address("serai"), "localhost:8480")).isEqualTo("200");

      serai.destroy();
      assertThat(serai.onExit().join().exitValue()).isZero();
      assertThat(containers.log("serai"))
          .contains("-XX:MaxHeapSize=" + (1 << 30), "Serai has stopped");
      assertThat(containers.checkHealth("serai")).isEqualTo(1);
      assertThat(containers.mounted(Image.read().argument("VOLUME"))).isNotEmptyDirectory();
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "serai.long", matches = "true")
  void threeMembersFindEachOtherByName() throws IOException, SQLException {
    JsonNode services = Compose.services("cluster.yaml", PASSWORDS, folder);
    List<String> names = ImmutableList.copyOf(services.fieldNames());
    try (Containers containers = new Containers(services, folder)) {
      for (String name : names) {
        containers.start(name);
      }
      for (String name : names) {
        containers.awaitHealthy(name);
        assertThat(statusOfConsole(containers.address(name), "localhost:8481")).isEqualTo("200");
      }
      try (Connection client = connect(containers.address("serai2"))) {
        await()
            .atMost(Duration.ofMinutes(1))
            .untilAsserted(() -> assertThat(SeraiProcess.query(client, "SHOW MEMBERS")).hasSize(3));
      }
    }
  }

  private static String mountedScript(JsonNode service) throws IOException {
    List<String> sources = service.required("volumes").findValuesAsText("source");
    return Files.readString(Path.of(sources.get(sources.size() - 1)));
  }

  private static Connection connect(String address) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://" + address + ":5480/serai", SeraiProcess.USER, SeraiProcess.PASSWORD);
  }

  /** As a browser on the host asks for it, through a published port. */
  private String statusOfConsole(String address, String host) {
    ProcessBuilder curl = new ProcessBuilder("curl", "--silent", "--noproxy", "*");
    curl.command().addAll(List.of("--output", folder.resolve("page").toString()));
    curl.command().addAll(List.of("--write-out", "%{http_code}", "--header", "Host: " + host));
    curl.command().add("http://" + address + ":8480/");
    return PostgresPrograms.run(curl);
  }
}
