package io.serai.acceptance.vault.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.routes.format.Sheets;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A mapping sheet on its way out, through a person's hands, and back. */
class MappingSheetTest {
  private static final String FROM = " dv FROM shop, crm";
  private static Warehouse warehouse;

  private final List<List<String>> sheet = new ArrayList<>();

  MappingSheetTest() throws IOException {
    new Sheets()
        .read(export(""), 10_000).stream()
            .filter(it -> it.sheet().equals("Mapping"))
            .map(it -> new ArrayList<>(it.cells()))
            .forEach(sheet::add);
    sheet.forEach(row -> row.addAll(Collections.nCopies(9 - row.size(), "")));
  }

  @BeforeAll
  static void open(@TempDir Path folder) {
    warehouse = Shop.open(folder);
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "hash_convention = 'datavault4dbt', hash_algorithm = 'sha256'",
        "business_keys = 'customer(phone, email)', exclude_columns = 'referrer, visit.page'",
        "hubs = 'client AS customer', satellites = 'customer(phone, email) AS contact'",
        "hubs = 'line AS \"Item\"', link_names = '\"order\"(customer_id) AS placed'",
        "link_names = 'line AS has', column_names = 'customer(name) AS \"Name\", visit(visit_no) AS n'",
        "tables = 'customer, client'",
        "exclude_tables = 'product'"
      })
  void uneditedItGivesTheSameModel(String options) {
    String with = options.isEmpty() ? "" : " WITH (" + options + ")";
    assertThat(model(mapping(export(with)))).isEqualTo(model(with));
  }

  @Test
  void itMakesAVaultThatKeepsOnlyTheEditsAsOptions() {
    set("customer", "email", "Vault table", "sat_contact");
    set("customer", "phone", "Role", "Left Out");
    set("customer", "name", "Vault column", "Full_Name");
    set("client", "client_no", "Vault table", "customer");
    set("order", "customer_id", "link", "Vault table", "placed");
    set("visit", "visit_no", "Role", "left out");
    set("visit", "page", "Role", "business key");
    try (Session session = warehouse.session()) {
      session.copy(
          "CREATE VAULT edited FROM shop, crm WITH (mapping = 'stdin')",
          new ByteArrayInputStream(csv(",")));
      ByteArrayOutputStream again = new ByteArrayOutputStream();
      session.copy("EXPORT VAULT edited AS mapping TO STDOUT", again);
      assertThat(model(mapping(again.toByteArray()))).isEqualTo(model(mapping(csv(","))));
    }
    assertThat(Shop.rows(warehouse, "SELECT email FROM edited.sat_contact"))
        .containsExactlyInAnyOrder("[ada@example.org]", "[null]");
    assertThat(Shop.rows(warehouse, "SELECT full_name FROM edited.sat_customer")).hasSize(2);
    assertThat(Shop.rows(warehouse, "SELECT id FROM edited.hub_customer")).hasSize(2);
    assertThat(Shop.rows(warehouse, "SELECT * FROM edited.link_placed")).hasSize(1);
    assertThat(Shop.rows(warehouse, "SELECT DISTINCT page FROM edited.hub_visit"))
        .containsExactly("[/]");
    assertThat(Shop.rows(warehouse, "SHOW CREATE VAULT edited").toString())
        .contains("shop.customer(phone)", "crm.client AS hub_customer")
        .doesNotContain("mapping", "product");
  }

  @Test
  void itMayBeSavedAsPeopleSaveIt() {
    sheet.removeIf(row -> row.get(1).equals("product") && !row.get(2).equals("code"));
    sheet.stream().filter(row -> row.get(1).equals("product")).forEach(it -> it.set(4, "left out"));
    set("line", "order_id", "link key", "Role", "business key");
    set("line", "code", "link key", "Role", "business key");
    set("line", "order_id", "business key", "Position", "1.0");
    List<String> expected = model(" WITH (exclude_tables = 'product')");
    Collections.reverse(sheet.subList(1, sheet.size()));
    for (List<String> row : sheet) {
      Collections.reverse(row);
      row.replaceAll(cell -> " " + cell.toUpperCase(Locale.ROOT) + "\u00A0");
      row.add(0, "a note");
    }
    sheet.add(5, Collections.nCopies(10, ""));
    sheet.add(0, List.of("Mapping of the shop", "Table 1"));
    assertThat(model(mapping(csv(";")))).isEqualTo(expected);
  }

  @Test
  void namesThatLookLikeFormulasAreText() throws IOException {
    try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(export("")))) {
      assertThat(book.getFirstSheet().read().stream().flatMap(row -> row.stream()))
          .filteredOn(cell -> cell != null && cell.getText().matches("[=@].*"))
          .isNotEmpty()
          .allMatch(cell -> cell.getType() == CellType.STRING && cell.getFormula() == null);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          customer | email | Role         | atribute  | there is no role "atribute"
          customer | email | Column       | mail      | table "shop.customer" has no column "mail"
          customer | email | Column       | NAME      | column "name" is also in row
          customer | email | Table        | custom    | there is no table "custom"
          customer | email | Source       | erp       | FROM has no source "erp"
          customer | email | Position     | first     | the position "first" is not a whole number
          customer | email | Vault table  | sat_order | the name "sat_order" cannot be given
          customer | email | Vault column | load_ts   | the name "load_ts" cannot be given
          customer | email | Vault column | #NAME?    | a name is the spreadsheet's error #NAME?
          customer | id    | Role         | attribute | column "id" cannot have the role "attribute"
          customer | id    | Role         | left out  | column "id" of table "shop.customer" is in its
          """)
  void aFaultIsNamedWithItsRow(
      String table, String column, String heading, String value, String cause) {
    int row = set(table, column, heading, value);
    assertThatThrownBy(() -> model(mapping(csv(","))))
        .hasMessageContaining("mapping, row " + row + ": " + cause);
  }

  @Test
  void whatIsMissingOrUnreadableIsRefused() {
    refuses(new byte[] {'P', 'K', 3, 4, 0, 0, 0, 0}, "cut short or damaged");
    refuses("Source,Table\nshop,café".getBytes(ISO_8859_1), "row 2: the text is not UTF-8");
    refuses("a,b\n1,2".getBytes(UTF_8), "the mapping has no header");
    sheet.removeIf(row -> row.get(2).equals("email"));
    refuses(csv(","), "table \"shop.customer\" has no row for its column \"email\"");
    sheet.removeIf(row -> row.get(1).equals("client"));
    refuses(csv(","), "the mapping has no row for table \"crm.client\"");
    sheet.get(0).set(6, "Vault tabel");
    refuses(csv(","), "row 1: the header has no \"Vault table\"");
    assertThatThrownBy(() -> model(" WITH (mapping = 'dv.xlsx')"))
        .hasMessageContaining("a file of the server");
  }

  private static void refuses(byte[] file, String cause) {
    assertThatThrownBy(() -> model(mapping(file))).hasMessageContaining(cause);
  }

  private int set(String table, String column, String heading, String value) {
    return set(table, column, "", heading, value);
  }

  /** Edits the first such row, and gives its number. */
  private int set(String table, String column, String role, String heading, String value) {
    List<String> row =
        sheet.stream()
            .filter(it -> it.get(1).equals(table) && it.get(2).equals(column))
            .filter(it -> role.isEmpty() || it.get(4).equals(role))
            .findFirst()
            .orElseThrow();
    row.set(sheet.get(0).indexOf(heading), value);
    return sheet.indexOf(row) + 1;
  }

  private byte[] csv(String separator) {
    return sheet.stream()
        .map(
            row ->
                row.stream()
                    .map(it -> '"' + it.replace("\"", "\"\"") + '"')
                    .collect(joining(separator)))
        .collect(joining("\r\n", "\uFEFF", "\r\n"))
        .getBytes(UTF_8);
  }

  private static byte[] export(String with) {
    return warehouse.execute("EXPORT VAULT" + FROM + with + " AS mapping").value(byte[].class);
  }

  private static String mapping(byte[] file) {
    return " WITH (mapping = '\\x" + HexFormat.of().formatHex(file) + "')";
  }

  /** Its tables, columns, types and keys. */
  private static List<String> model(String with) {
    String sql = "EXPORT VAULT" + FROM + with + " AS oracle";
    return warehouse.execute(sql).value(String.class).lines().toList();
  }
}
