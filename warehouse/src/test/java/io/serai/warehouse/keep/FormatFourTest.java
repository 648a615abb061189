package io.serai.warehouse.keep;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.WarehouseFixture;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every release opens this folder of format 4, which must never be written again. Its view joins
 * the items of {@code d}, which keeps auxiliary views, with the kinds of {@code e}, which keeps
 * nothing.
 */
class FormatFourTest extends WarehouseFixture {

  @Test
  void opens(@TempDir Path copy) throws IOException {
    Depot items = new Depot("items");
    Depot kinds = new Depot("kinds");
    items.put("item", 1, 1, 10, Depot.SECRET);
    kinds.put("kind", 1, "nuts");
    openSample("format-4", copy);
    assertThat(rows("TABLE stock")).containsExactly("nuts|10");
    assertThat(rows("SELECT reltuples::int FROM pg_class WHERE relname = 'item'"))
        .containsOnly("50000");

    items.put("item", 2, 1, 20, Depot.SECRET);
    kinds.put("kind", 1, "bolts");
    run("SYNC");
    assertThat(rows("TABLE stock")).containsExactly("bolts|30");
  }
}
