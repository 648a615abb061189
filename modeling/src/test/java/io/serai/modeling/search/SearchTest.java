package io.serai.modeling.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.warehouse.Result;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchTest {
  @TempDir Path folder;
  private Warehouse warehouse;

  @BeforeEach
  void open() {
    warehouse = Warehouse.open(folder);
    warehouse.execute(
        """
        CREATE TABLE loans (id int PRIMARY KEY, note text);
        INSERT INTO loans VALUES (1, 'Fixed-rate MORTGAGE'), (2, 'mortgages'), (3, NULL),
          (4, 'mortgage, second mortgage')""");
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void countsRowsWithWholeWordsAndPhrases() {
    assertThat(search("Mortgage")).containsExactly("[public.loans, note, 2, data]");
    assertThat(search(" fixed RATE ")).containsExactly("[public.loans, note, 1, data]");
    for (String text :
        List.of("rate fixed", "mort*", "note:mortgage", "fixed OR second", "\"(", "")) {
      assertThat(search(text)).as(text).isEmpty();
    }
    assertThat(warehouse.execute("SELECT * FROM search(NULL)").rows()).isEmpty();
    assertThatThrownBy(() -> search("a".repeat(1001))).hasMessageContaining("at most 1000");
  }

  @Test
  void readsEachKindOfText() {
    warehouse.execute(
        """
        CREATE TYPE sort AS ENUM ('home loan', 'car');
        CREATE TABLE t (c char(12), e sort, j json, b jsonb, a text[], s sort[]);
        INSERT INTO t SELECT 'home loan', 'home loan', '{"k": "a\\nh\\u006fme loan"}',
          '{"home_loan": 1}', '{NULL,"Home loan"}', '{"home loan"}' FROM generate_series(1, 3);
        INSERT INTO t (j, b, a) VALUES ('{"home": "loan"}', '["home", "loan"]', '{home,loan}')""");
    assertThat(search("home loan"))
        .containsExactlyElementsOf(
            Stream.of("a", "b", "c", "e", "j", "s")
                .map(it -> "[public.t, " + it + ", 3, data]")
                .toList());
  }

  @Test
  void readsOtherScriptsAndVeryLongWords() {
    warehouse.execute(
        "INSERT INTO loans VALUES (5, 'ΟΔΟΣ 住房抵押贷款 ' || repeat('x', 40000) || ' ' || repeat('y', 300))");
    for (String text : List.of("οδος", "抵押", "Y".repeat(300))) {
      assertThat(search(text)).containsExactly("[public.loans, note, 1, data]");
    }
    assertThat(search("y".repeat(299))).isEmpty();
  }

  @Test
  void findsIdentifiersWhole() {
    String uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
    warehouse.execute(
        "CREATE TABLE t (s smallint, b bigint, n numeric(20), u uuid);"
            + "INSERT INTO t VALUES (7, 123456, 123456, '"
            + uuid
            + "'), (7, 1234567, 0, NULL)");
    assertThat(search("123456"))
        .containsExactly("[public.t, b, 1, data]", "[public.t, n, 1, data]");
    assertThat(search(uuid.toUpperCase(Locale.ROOT))).containsExactly("[public.t, u, 1, data]");
  }

  @Test
  void findsThePartsOfNames() {
    warehouse.execute(
        "CREATE TABLE home_loans (\"homeLoanRate\" real, homeless int); CREATE VIEW v AS SELECT 1 AS home2");
    assertThat(search("home"))
        .containsExactly(
            "[public.home_loans, null, 1, name]",
            "[public.home_loans, homeLoanRate, 1, name]",
            "[public.v, home2, 1, name]");
    assertThat(search("loan_rate")).isEqualTo(search("HOMELOANRATE")).hasSize(1);
  }

  @Test
  void findsComments() {
    warehouse.execute(
        "COMMENT ON TABLE loans IS 'Money owed'; COMMENT ON COLUMN loans.id IS 'by whom it is OWED'");
    assertThat(search("owed"))
        .containsExactly("[public.loans, null, 1, comment]", "[public.loans, id, 1, comment]");
  }

  @Test
  void isATableInAnyQueryButAMaterializedView() {
    warehouse.execute("CREATE VIEW found AS SELECT * FROM search('mortgage')");
    assertThat(rows(warehouse.execute("SELECT id FROM loans JOIN found ON id = hits")))
        .containsExactly("[2]");
    assertThat(
            rows(
                warehouse.execute(
                    "SELECT w, hits FROM (VALUES ('second'), ('none')) v(w), search(w)")))
        .containsExactly("[second, 1]");
    for (String from : List.of("found", "search('a')")) {
      assertThatThrownBy(
              () -> warehouse.execute("CREATE MATERIALIZED VIEW m AS SELECT * FROM " + from))
          .hasMessageContaining("search in a materialized view");
    }
  }

  @Test
  void followsChangesOfShape() {
    search("mortgage");
    warehouse.execute(
        """
        ALTER TABLE loans RENAME TO credits; ALTER TABLE credits RENAME note TO remark;
        ALTER TABLE credits ADD kind text DEFAULT 'mortgage';
        CREATE MATERIALIZED VIEW m AS SELECT kind FROM credits WHERE id > 1""");
    assertThat(search("mortgage"))
        .containsExactly(
            "[public.credits, kind, 4, data]",
            "[public.m, kind, 3, data]",
            "[public.credits, remark, 2, data]");
    warehouse.execute("ALTER TABLE credits DROP remark; DELETE FROM credits WHERE id = 2");
    List<String> left = List.of("[public.credits, kind, 3, data]", "[public.m, kind, 2, data]");
    assertThat(search("mortgage")).isEqualTo(left);
    warehouse.close();
    warehouse = Warehouse.open(folder);
    assertThat(search("mortgage")).isEqualTo(left);
    warehouse.execute("TRUNCATE credits");
    assertThat(search("mortgage")).isEmpty();
  }

  @Test
  void seesWhatItsTransactionSees() {
    String sql = "SELECT hits FROM search('mortgage')";
    try (Session old = warehouse.session()) {
      old.execute("BEGIN; SELECT count(*) FROM loans");
      warehouse.execute(
          "DELETE FROM loans WHERE id = 1; INSERT INTO loans VALUES (7, 'mortgage'), (8, 'mortgage')");
      assertThat(rows(warehouse.execute(sql))).containsExactly("[3]");
      assertThat(rows(old.execute(sql))).containsExactly("[2]");
      old.execute("DELETE FROM loans WHERE id = 4");
      assertThat(rows(old.execute(sql))).containsExactly("[1]");
    }
  }

  @Test
  void isExactBesideAWriterAndPurges() {
    warehouse.execute("CREATE MATERIALIZED VIEW m AS SELECT note FROM loans");
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 10; i < 160; i++) {
                warehouse.execute("INSERT INTO loans VALUES ($1, 'tick ' || $1 % 5)", i);
                warehouse.execute(
                    i % 50 == 0 ? "PURGE ARCHIVE" : "DELETE FROM loans WHERE id = " + i / 2);
              }
            });
    do {
      assertThat(
              warehouse
                  .execute(
                      "SELECT coalesce(sum(hits), 0) = (SELECT 2 * count(*) FROM m WHERE note LIKE 'tick%') FROM search('tick')")
                  .value(Boolean.class))
          .isTrue();
    } while (!writer.isDone());
    writer.join();
  }

  @Test
  void warnsOfAViewThatCannotBeRead() {
    warehouse.execute("CREATE MATERIALIZED VIEW m AS SELECT note, 1 / (id - 9) FROM loans");
    warehouse.execute("INSERT INTO loans VALUES (9, 'x')");
    Result result = warehouse.execute("SELECT table_name FROM search('mortgage')");
    assertThat(rows(result)).containsExactly("[public.loans]");
    assertThat(result.notices())
        .singleElement()
        .asString()
        .contains("public.m", "division by zero");
  }

  @Test
  void hasFilesOnlyFromTheFirstSearchToAPurge() {
    Path index = folder.resolve("epochs/1").resolve(SearchFeature.FOLDER);
    warehouse.execute("EXPLAIN SELECT * FROM search('mortgage')");
    assertThat(index).doesNotExist();
    search("mortgage");
    assertThat(index).isNotEmptyDirectory();
    warehouse.execute("ALTER TABLE loans DROP note");
    warehouse.execute("PURGE ARCHIVE");
    assertThat(index).doesNotExist();
    assertThat(search("mortgage")).isEmpty();
  }

  private List<String> search(String text) {
    return rows(warehouse.execute("SELECT * FROM search($1)", text));
  }

  private static List<String> rows(Result result) {
    return result.rows().stream().map(Object::toString).toList();
  }
}
