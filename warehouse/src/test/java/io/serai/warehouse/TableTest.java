package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.Problem;
import io.serai.core.type.Type;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest extends WarehouseFixture {
  @BeforeEach
  void createTable() {
    run(
        "CREATE TABLE item (id int PRIMARY KEY, name text NOT NULL, price numeric(8,2) DEFAULT 1)",
        "INSERT INTO item VALUES (1, 'nut', 0.1), (2, 'bolt', NULL), (3, 'a long washer', DEFAULT)");
  }

  @Test
  void changesRowsAndCountsThem() {
    assertThat(run("UPDATE item SET price = price * 2 WHERE id > 1").tag()).hasToString("UPDATE 2");
    assertThat(run("DELETE FROM item WHERE name = 'nut'").tag()).hasToString("DELETE 1");
    assertThat(run("INSERT INTO item SELECT id + 10, name FROM item").tag())
        .hasToString("INSERT 0 2");
    assertThat(rows("SELECT * FROM item ORDER BY id"))
        .containsExactly(
            "2|bolt|null", "3|a long washer|2.00", "12|bolt|1.00", "13|a long washer|1.00");
    run("TRUNCATE item");
    assertThat(rows("SELECT count(*) FROM item")).containsExactly("0");
  }

  @Test
  void aBrokenConstraintUndoesItsWholeStatement() {
    Problem duplicate = fails("23505", "INSERT INTO item VALUES (4, 'new'), (2, 'again')");
    assertThat(duplicate.message())
        .isEqualTo("duplicate key value violates unique constraint \"item_pkey\"");
    assertThat(duplicate.detail()).isEqualTo("Key (id)=(2) already exists.");
    Problem missing = fails("23502", "INSERT INTO item VALUES (4, 'new'), (5, NULL)");
    assertThat(missing.message())
        .isEqualTo(
            "null value in column \"name\" of relation \"item\" violates not-null constraint");
    assertThat(missing.detail()).isEqualTo("Failing row contains (5, null, 1.00).");
    fails("23505", "INSERT INTO item VALUES (4, 'twin'), (4, 'twin')");
    fails("23505", "UPDATE item SET id = 1");
    fails("23502", "UPDATE item SET id = NULL WHERE id = 3");
    fails("22012", "UPDATE item SET price = 1 / (id - 3)");
    assertThat(rows("SELECT id, price FROM item ORDER BY id"))
        .containsExactly("1|0.10", "2|null", "3|1.00");
  }

  @Test
  void keysMayChangePlaces() {
    run("UPDATE item SET id = 4 - id");
    assertThat(rows("SELECT name FROM item ORDER BY id"))
        .containsExactly("a long washer", "bolt", "nut");
  }

  @ParameterizedTest
  @CsvSource({
    "numeric, 1.0, 1.00",
    "float8, 0, -0",
    "interval, 1 day, 24 hours",
    "jsonb, [1.0], [1]",
    "bpchar, a, 'a '"
  })
  void equalKeysOfDifferentFormsAreDuplicates(String type, String one, String other) {
    run("CREATE TABLE k (v " + type + " PRIMARY KEY)");
    fails("23505", () -> session.execute("INSERT INTO k VALUES ($1), ($2)", one, other));
    session.execute("INSERT INTO k VALUES ($1)", one);
    fails("23505", () -> session.execute("INSERT INTO k VALUES ($1)", other));
    assertThat(session.execute("UPDATE k SET v = $1 WHERE v = $1", other).count()).isEqualTo(1);
    assertThat(rows("SELECT count(*) FROM k")).containsExactly("1");
  }

  @Test
  void aTableWithoutAKeyKeepsEveryCopy() {
    run(
        "CREATE TABLE bag (a int, b text)",
        "INSERT INTO bag VALUES (1, NULL), (1, NULL), (0, NULL)");
    run(
        "INSERT INTO bag VALUES (1, NULL), (NULL, NULL)",
        "BEGIN",
        "INSERT INTO bag VALUES (1, NULL)");
    assertThat(run("UPDATE bag SET b = 'x' WHERE a = 1").count()).isEqualTo(4);
    assertThat(run("DELETE FROM bag WHERE a IS NULL").count()).isEqualTo(1);
    List<String> expected = List.of("0|null", "1|x", "1|x", "1|x", "1|x");
    assertThat(rows("SELECT * FROM bag ORDER BY a")).isEqualTo(expected);
    run("COMMIT");
    assertThat(rows("SELECT * FROM bag ORDER BY a")).isEqualTo(expected);
  }

  @Test
  void aTransactionRewritesManyBatchesOfItsOwnRows() {
    run("DELETE FROM item WHERE id = 3", "BEGIN");
    for (int size = 2; size < 16_384; size *= 2) {
      session.execute("INSERT INTO item SELECT id + $1, name FROM item", size);
    }
    run(
        "DELETE FROM item WHERE id % 3 = 0",
        "UPDATE item SET price = 2", "UPDATE item SET id = -id");
    assertThat(rows("SELECT name FROM item WHERE id = -16384")).containsExactly("bolt");
    run("COMMIT");
    assertThat(rows("SELECT count(DISTINCT id), sum(price) FROM item"))
        .containsExactly("10923|21846.00");
  }

  @Test
  void aTableMayHaveNoColumns() {
    run("CREATE TABLE blank ()", "CREATE MATERIALIZED VIEW none AS SELECT FROM blank");
    run("INSERT INTO blank SELECT FROM item", "INSERT INTO blank DEFAULT VALUES");
    restart();
    assertThat(rows("SELECT count(*) FROM none")).containsExactly("4");
    run("BEGIN", "DELETE FROM blank", "INSERT INTO blank DEFAULT VALUES");
    assertThat(rows("SELECT count(*) FROM blank")).containsExactly("1");
    run("COMMIT");
    assertThat(rows("SELECT count(*) FROM none")).containsExactly("1");
  }

  @Test
  void createTableAsCopiesOnce() {
    assertThat(run("CREATE TABLE copy (n) AS SELECT name FROM item").tag()).hasToString("SELECT 3");
    run("CREATE TABLE shape AS SELECT * FROM item WITH NO DATA", "DELETE FROM item");
    assertThat(rows("SELECT min(n) FROM copy")).containsExactly("a long washer");
    assertThat(rows("SELECT id, name, price FROM shape")).isEmpty();
  }

  @Test
  void bulkChangesApplyInOrder() {
    TableChanges changes =
        new TableChanges()
            .insert(Map.of("id", 4, "name", "pin"))
            .upsert(Map.of("id", 1, "name", "first", "price", "2.5"))
            .upsert(Map.of("id", 1, "name", "second", "price", 3))
            .delete(Map.of("id", 2))
            .delete(Map.of("id", 2))
            .delete(Map.of("id", 99))
            .delete(Map.of("id", 3L, "name", "ignored"))
            .insert(Map.of("id", 3, "name", "back"));
    assertThat(warehouse.write("item", changes)).isEqualTo(6);
    assertThat(rows("SELECT * FROM item ORDER BY id"))
        .containsExactly("1|second|3.00", "3|back|1.00", "4|pin|1.00");
  }

  @Test
  void aBulkDeleteTakesOneCopyFromABag() {
    run("CREATE TABLE bag (a int)", "INSERT INTO bag VALUES (1), (1), (1)");
    warehouse.write("public.bag", new TableChanges().delete(Map.of("a", 1)));
    assertThat(rows("SELECT a FROM bag")).containsExactly("1", "1");
    fails("42P10", () -> warehouse.write("bag", new TableChanges().upsert(Map.of("a", 1))));
  }

  @Test
  void aBadBulkRowWritesNothing() {
    Map<String, Map<String, ?>> bad =
        Map.of(
            "23505", Map.of("id", 1, "name", "x"),
            "23502", Map.of("id", 8),
            "42703", Map.of("id", 8, "name", "x", "colour", "red"),
            "22P02", Map.of("id", "eight", "name", "x"));
    bad.forEach(
        (code, row) -> {
          TableChanges changes = new TableChanges().delete(Map.of("id", 2)).insert(row);
          fails(code, () -> warehouse.write("item", changes));
        });
    fails("22004", () -> warehouse.write("item", new TableChanges().delete(Map.of("name", "nut"))));
    assertThat(rows("SELECT count(*) FROM item")).containsExactly("3");
  }

  @Test
  void refusesMoreRowsThanCanBeCounted() {
    run("CREATE TABLE bag (a int)", "INSERT INTO bag VALUES (1)");
    String doubling = "INSERT INTO bag SELECT a FROM bag";
    for (int i = 0; i < 62; i++) {
      run(doubling);
    }
    fails("54000", doubling);
    fails("54000", "CREATE TABLE twice AS SELECT a FROM bag UNION ALL SELECT a FROM bag");
    run("UPDATE bag SET a = 2");
    assertThat(rows("SELECT a, count(*) FROM bag GROUP BY a")).containsExactly("2|" + (1L << 62));
  }

  @Test
  void describesATable() {
    TableDescription item = warehouse.describe("ITEM");
    assertThat(item.key()).containsExactly("id");
    assertThat(item.columns()).last().isEqualTo(new ResultColumn("price", Type.numeric(8, 2)));
    fails("42P01", () -> warehouse.describe("nothing"));
  }
}
