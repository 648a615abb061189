package io.serai.warehouse.keep;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.WarehouseFixture;
import org.junit.jupiter.api.BeforeEach;

/** A warehouse, and a depot with three items of two kinds that is not a source yet. */
abstract class DepotFixture extends WarehouseFixture {
  static final String STOCK =
      "SELECT k.name, sum(i.price) AS worth FROM d.item i JOIN d.kind k ON k.id = i.kind GROUP BY k.name";

  final Depot depot = new Depot();

  @BeforeEach
  void stockUp() {
    depot.put("kind", 1, "nuts");
    depot.put("kind", 2, "bolts");
    depot.put("item", 1, 1, 10, Depot.SECRET);
    depot.put("item", 2, 1, 20, Depot.SECRET);
    depot.put("item", 3, 2, 5, Depot.SECRET);
  }

  /** Makes the source {@code d}, and over it the view {@code stock}. */
  void follow(String keep) {
    run(depot.asSource("d", keep), "CREATE MATERIALIZED VIEW stock AS " + STOCK);
    assertStock("nuts|30", "bolts|5");
  }

  void assertStock(String... expected) {
    run("SYNC");
    assertThat(rows("TABLE stock")).containsExactlyInAnyOrder(expected);
  }

  boolean folderHolds(String text) {
    return !filesWith(text).isEmpty();
  }
}
