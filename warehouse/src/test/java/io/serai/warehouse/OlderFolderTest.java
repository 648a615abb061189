package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder that a release with format 2 wrote, and that must never be written again. */
class OlderFolderTest extends WarehouseFixture {
  @BeforeEach
  void openSample(@TempDir Path copy) throws IOException {
    openSample("format-2", copy);
  }

  @Test
  void opensWhole() {
    assertThat(rows("TABLE sale"))
        .containsExactlyInAnyOrder("1|10.00|[a]", "1|10.00|[a]", "2|5.00|[a, b]", "2|7.00|null");
    run("INSERT INTO customer (id, name) VALUES (3, 'Chen')");
    assertThat(rows("TABLE everyone"))
        .containsExactlyInAnyOrder("1|Asha|north", "2|Bram|south", "3|Chen|north");
    assertThat(rows("TABLE revenue")).containsExactlyInAnyOrder("north|20.00", "south|7.00");
    assertThat(rows("SELECT count(*) FROM repository.schema_change")).containsExactly("0");
  }

  @Test
  void itsViewsFollowSchemaChanges() {
    run(
        "ALTER TABLE sale RENAME amount TO price",
        "ALTER TABLE sale ALTER price TYPE numeric(12, 3)",
        "ALTER TABLE sale DROP tags",
        "ALTER TABLE customer DROP name");
    restart();
    run("DELETE FROM sale WHERE price = 7", "INSERT INTO sale VALUES (2, 6.125)");

    assertThat(rows("TABLE revenue")).containsExactlyInAnyOrder("north|20.000", "south|6.125");
    assertThat(rows("SELECT id, region FROM everyone"))
        .containsExactlyInAnyOrder("1|north", "2|south");
    assertThat(rows("TABLE archive.customer_name")).containsExactlyInAnyOrder("1|Asha", "2|Bram");
  }
}
