package io.serai.warehouse.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.catalog.Source;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SourceLifecycleTest extends SourceTestBase {
  @Test
  void aRestartGoesOnFromThePosition() {
    follow();
    shop.sell(1);
    warehouse.close();
    shop.sell(2);
    restart();
    assertThat(syncedRevenue()).isEqualTo(33);
  }

  @Test
  void aPauseLastsThroughARestart() {
    follow();
    warehouse.execute("ALTER SOURCE shop PAUSE");
    shop.sell(5);
    restart();
    assertThat(sources().get(0).get("state")).isEqualTo("paused");
    assertThat(sources().get(0).get("last_commit")).isNotNull();
    assertThat(revenue()).isEqualTo(30);
    warehouse.execute("ALTER SOURCE shop RESUME");
    assertThat(syncedRevenue()).isEqualTo(35);
  }

  @Test
  void nothingIsLostOrDoubledByAlteringABusySource() {
    follow();
    CompletableFuture<Void> selling =
        CompletableFuture.runAsync(() -> IntStream.range(0, 20_000).forEach(i -> shop.sell(1)));
    do {
      warehouse.execute("ALTER SOURCE shop PAUSE");
      warehouse.execute("ALTER SOURCE shop RESUME");
      warehouse.execute("ALTER SOURCE shop SET (host = '" + shop.host + "')");
    } while (!selling.isDone());
    selling.join();
    assertThat(syncedRevenue()).isEqualTo(20_030);
  }

  @Test
  void aCreateThatACrashCutShortIsUndone() {
    Path crashed = temporary.resolve("crashed");
    shop.whileInstalling = () -> copy(folder(), crashed);
    warehouse.execute(shop.create("shop"));
    warehouse.close();

    warehouse = Warehouse.open(crashed);
    await().until(() -> warehouse.execute("SHOW SCHEMAS").count() == 1);
    assertThat(shop.installed).isEmpty();
    assertThat(sources()).isEmpty();
  }

  @Test
  void droppingAnUnreachableSourceFreesItsNameAndIsFinishedLater() {
    follow();
    shop.goDown();
    Problem warning = warehouse.execute("DROP SOURCE shop CASCADE").notices().get(1);
    assertThat(warning.state()).isEqualTo(SqlState.WARNING);
    assertThat(warning.detail()).isEqualTo("connection refused");
    assertThat(warning.hint()).endsWith("DROP SOURCE dropped_1.");
    assertThat(sources().get(0).toMap())
        .containsEntry("name", "dropped_1")
        .containsEntry("state", "dropping")
        .containsEntry("error", "connection refused");
    refusal("ALTER SOURCE dropped_1 RESUME", SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE);
    warehouse.execute("SYNC; CREATE SCHEMA shop");

    shop.comeUp();
    restart();
    await().until(() -> sources().isEmpty());
    assertThat(shop.installed).isEmpty();
  }

  @Test
  void droppingTwiceGivesUpOnASourceThatIsGone() {
    follow();
    shop.goDown();
    warehouse.execute("DROP SOURCE shop CASCADE");
    Problem warning = warehouse.execute("DROP SOURCE dropped_1").notices().get(0);
    assertThat(warning.hint()).contains(shop.installed.iterator().next());
    assertThat(sources()).isEmpty();
  }

  @Test
  void aSourceWhoseVariableIsGoneFailsAloneAndCanBeMended() {
    follow();
    ((EmbeddedWarehouse) warehouse)
        .engine()
        .changeCatalog(
            catalog -> {
              Source source = catalog.source("shop");
              return catalog.withSource(
                  source.withOptions(Map.of("host", shop.host, "password", "{{env:SERAI_GONE}}")));
            });
    restart();
    shop.sell(5);
    assertThat(sources().get(0).get("state")).isEqualTo("failed");
    assertThat(refusal("SYNC", SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE).message())
        .contains("\"shop\"", "SERAI_GONE");
    assertThat(revenue()).isEqualTo(30);

    warehouse.execute("ALTER SOURCE shop SET (password = 's3cr''et')");
    assertThat(syncedRevenue()).isEqualTo(35);
  }

  private static void copy(Path from, Path to) {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
