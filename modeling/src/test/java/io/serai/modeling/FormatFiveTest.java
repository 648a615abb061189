package io.serai.modeling;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every release opens this folder of format 5, which must never be written again. Its checkpoint
 * has a Startable. Its log takes a vault's staged tables, changes them and reorders the Startable.
 */
class FormatFiveTest {
  private static final Path SAMPLE = Path.of("src/test/resources/format-5");

  @Test
  void opens(@TempDir Path copy) throws IOException {
    try (Stream<Path> files = Files.walk(SAMPLE)) {
      for (Path file : files.toList()) {
        Files.copy(
            file, copy.resolve(SAMPLE.relativize(file)), StandardCopyOption.REPLACE_EXISTING);
      }
    }
    try (Warehouse warehouse = Warehouse.open(copy)) {
      assertThat(rows(warehouse, "SELECT id, town FROM wide"))
          .containsExactly("2|Bath", "1|Leeds", "3|null");
      assertThat(
              rows(
                  warehouse,
                  "SELECT city FROM dv.hub_store JOIN dv.sat_store USING (store_hk) WHERE store_hk = md5('A')"))
          .containsExactly("Leeds");

      warehouse.execute("UPDATE s.sale SET amount = 10, store = 'A ' WHERE id = 1");

      assertThat(
              rows(
                  warehouse,
                  "SELECT amount, store FROM dv.dim_sale WHERE id = 1 ORDER BY valid_from"))
          .containsExactly("10|a", "11|a", "10|A ");
      assertThat(rows(warehouse, "SELECT count(*) FROM dv.hub_store")).containsExactly("3");
      assertThat(rows(warehouse, "SELECT town FROM wide WHERE id = 1")).containsExactly("York");
    }
  }

  private static List<String> rows(Warehouse warehouse, String query) {
    return warehouse.execute(query).rows().stream()
        .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }
}
