package io.serai.acceptance.modeling;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.Row;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Vaults over the child tables of T24 and XML records. */
class NestedVaultTest {
  private static final Path TELLERS = Path.of("../examples/tellers");

  @TempDir Path folder;
  @TempDir Path drop;
  private Warehouse warehouse;

  @BeforeEach
  void open() {
    warehouse = Warehouse.open(folder);
    warehouse.execute("CREATE SOURCE feed TYPE files WITH (path = '" + drop + "')");
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void keepsMultiValuesOnTheirRecordsHub() throws IOException {
    deliver("t24/STANDARD.SELECTION.xml");
    deliver("t24/TELLER.1.xml");
    warehouse.execute(
        """
        CREATE TABLE feed.teller
          WITH (pattern = 'TELLER.*.xml', format = 't24', dictionary = 'STANDARD.SELECTION.xml');
        CREATE VAULT dv FROM feed WITH (tables = 'teller')""");
    assertThat(hubsAndLinks()).containsExactly("hub_teller");
    deliver("later/TELLER.2.xml");
    assertCurrent("teller", "teller_charge_code");
    assertThat(
            rows(
                "SELECT m, charge_code, is_current FROM dv.dim_teller_charge_code WHERE recid = 'TT2403100001'"))
        .containsExactly("[1, FEE, true]", "[2, TAX, false]");

    List<String> history = rows("TABLE dv.sat_teller_charge_code");
    Path dictionary = drop.resolve("STANDARD.SELECTION.xml");
    Files.writeString(dictionary, Files.readString(dictionary).replace("CHARGE.CODE", "FEE.CODE"));
    assertCurrent("teller", "teller_fee_code");
    assertThat(rows("TABLE dv.sat_teller_fee_code")).isEqualTo(history);
  }

  @Test
  void givesTheChildrenOfKeylessRecordsHubsOfTheirOwn() throws IOException {
    Files.writeString(
        drop.resolve("a.xml"),
        """
        <orders>
          <order id="1"><line><sku>x</sku><tax>1</tax><tax>2</tax></line><line><sku>y</sku></line></order>
          <order id="2"><line><sku>z</sku></line></order>
        </orders>""");
    warehouse.execute(
        """
        CREATE TABLE feed.keyed WITH (pattern = '*.xml', key = 'id');
        CREATE TABLE feed.loose WITH (pattern = '*.xml');
        CREATE VAULT dv FROM feed WITH (tables = 'keyed, loose')""");
    assertThat(hubsAndLinks())
        .containsExactlyInAnyOrder(
            "hub_keyed",
            "hub_loose",
            "hub_loose_record",
            "hub_loose_line",
            "hub_loose_line_tax",
            "link_loose_loose_record",
            "link_loose_line_loose_record",
            "link_loose_line_tax_loose_record");
    Files.writeString(
        drop.resolve("b.xml"), "<orders><order id='1'><line><sku>w</sku></line></order></orders>");
    assertCurrent("keyed", "keyed_line", "keyed_line_tax");
    String join = "SELECT id, sku FROM %1$sloose JOIN %1$sloose_line USING (_record)";
    assertThat(rows(join.formatted("dv.current_")))
        .hasSize(4)
        .isEqualTo(rows(join.formatted("feed.")));
  }

  private void deliver(String file) throws IOException {
    Files.copy(TELLERS.resolve(file), drop.resolve(Path.of(file).getFileName()));
  }

  private void assertCurrent(String... tables) {
    warehouse.execute("SYNC");
    for (String table : tables) {
      assertThat(rows("TABLE dv.current_" + table))
          .as(table)
          .isEqualTo(rows("TABLE feed." + table));
    }
  }

  private List<String> hubsAndLinks() {
    return warehouse.execute("SHOW VAULT dv").rows().stream()
        .map(it -> it.get("name", String.class))
        .filter(it -> it.matches("(hub|link)_.*"))
        .toList();
  }

  private List<String> rows(String sql) {
    return warehouse.execute(sql).rows().stream().map(Row::toString).sorted().toList();
  }
}
