package io.serai.warehouse.keep;

import static java.io.OutputStream.nullOutputStream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.table.Selection;
import io.serai.warehouse.source.FakeDatabase;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Views and queries over a source that is not copied. */
class UnkeptSourceTest extends DepotFixture {
  static final List<String> MODES = List.of("auxiliary", "nothing");

  @Test
  void theStatisticsHoldNoConstantOfAQueryThatGoesToTheSource() throws IOException {
    follow("nothing");
    run("SELECT id FROM d.item i WHERE i::text LIKE '%" + Depot.SECRET + "%'", "SYNC");

    assertThat(rows("SELECT example FROM repository.query_pattern"))
        .contains("SELECT id FROM d.item i WHERE i::text LIKE $1");
    assertThat(folderHolds(Depot.SECRET)).isFalse();
  }

  @ParameterizedTest
  @FieldSource("MODES")
  void aViewFollowsChangesAndRestartsWithoutStoringOtherColumns(String keep) throws IOException {
    follow(keep);
    depot.put("item", 2, 2, 21, Depot.SECRET);
    depot.put("kind", 1, "washers");
    assertStock("washers|10", "bolts|26");
    assertThat(rows("VERIFY stock")).isEmpty();

    depot.reads.clear();
    restart();
    assertStock("washers|10", "bolts|26");
    assertThat(depot.reads).isEmpty();
    assertThat(depot.watched).hasSize(2);

    depot.put("item", 4, 1, 1, Depot.SECRET);
    assertStock("washers|11", "bolts|26");
    assertThat(depot.reads.isEmpty()).isEqualTo(keep.equals("auxiliary"));
    depot.truncate("item");
    assertStock();
    run("DROP MATERIALIZED VIEW stock");
    assertThat(depot.watched).isEmpty();
    assertThat(folderHolds(Depot.SECRET)).isFalse();
  }

  @ParameterizedTest
  @FieldSource("MODES")
  void aLargeTransactionKeepsTheColumnsThatViewsUse(String keep) {
    follow(keep);
    String padding = Depot.SECRET.repeat(20);
    depot.putAll(
        "item",
        IntStream.range(10, 10_010).mapToObj(id -> List.<Object>of(id, 2, 1, padding)).toList());
    assertStock("nuts|30", "bolts|10005");
    assertThat(rows("SELECT reltuples::int FROM pg_class WHERE relname = 'item'"))
        .containsExactly("60000");
    assertThat(rows("TABLE repository.load_audit")).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("MODES")
  void aLossFillsTheViewAgainAndIsRecorded(String keep) {
    follow(keep);
    depot.loseItemsOfKind(2);
    assertStock("nuts|30");
    assertThat(rows("SELECT table_name, origin FROM repository.load_audit"))
        .singleElement()
        .asString()
        .startsWith("d.item|refill for public.stock: ");
    assertThat(run("SHOW VIEWS").rows().get(0).values()).last().isEqualTo(1L);
  }

  @ParameterizedTest
  @FieldSource("MODES")
  void schemaChangesAreFollowedAndArchiveNothing(String keep) throws IOException {
    follow(keep);
    depot.dropColumn("item", "secret");
    depot.put("item", 4, 2, 1);
    assertStock("nuts|30", "bolts|6");
    depot.retypePriceDoubled();
    assertStock("nuts|60.0", "bolts|12.0");
    assertThat(rows("SHOW ARCHIVE")).isEmpty();
    assertThat(folderHolds(Depot.SECRET)).isFalse();
    assertThat(rows("SELECT archive FROM repository.schema_change"))
        .hasSize(2)
        .containsOnly("none, since the source has keep = '" + keep + "'");
  }

  @Test
  void everyReaderOfATableGoesToTheSource() {
    run(depot.asSource("d", "auxiliary"));
    assertThat(rows("SELECT price FROM d.item WHERE id = 2")).containsExactly("20");
    assertThat(depot.reads).singleElement().extracting(Selection::seek).isNotNull();
    assertThat(rows("EXPLAIN TABLE d.item"))
        .contains("Remote scan: d.item is read at source d, which has keep = 'auxiliary'");
    run("CREATE TABLE mine AS SELECT id FROM d.item", "INSERT INTO mine SELECT id FROM d.kind");
    assertThat(rows("SELECT count(*) FROM mine")).containsExactly("5");
    run("BEGIN", "DECLARE c CURSOR FOR SELECT id FROM d.item ORDER BY id");
    assertThat(rows("FETCH 2 FROM c")).containsExactly("1", "2");
    run("COMMIT");

    assertThat(rows("SHOW TABLES")).contains("d|item|at source|null|null");
    assertThat(rows("SELECT reltuples::int FROM pg_class WHERE relname = 'item'"))
        .containsExactly("50000");
    assertThat(fails("42809", "CREATE INDEX ON d.item (price)").hint()).contains("at the source");
    depot.goDown();
    assertThat(fails("55000", "TABLE d.item").message())
        .contains("source \"d\"", "connection refused");
  }

  @Test
  void aQueryThatGivesWayIsRunAgainOnlyIfItHasSentNoRow() {
    run(depot.asSource("d", "nothing"));
    depot.givingWay.set(2);
    assertThat(rows("SELECT sum(price) FROM d.item")).containsExactly("35");
    depot.givingWay.set(1);
    fails("40001", "SELECT price FROM d.item");
    depot.givingWay.set(1);
    assertThatThrownBy(() -> warehouse.session().copy("COPY d.item TO STDOUT", nullOutputStream()))
        .hasMessageContaining("another session was waiting");
  }

  @ParameterizedTest
  @FieldSource("MODES")
  void viewsAreMadeInATransactionAndFollowThoseThatTheyRead(String keep) {
    run(depot.asSource("d", keep), "BEGIN");
    assertThat(notices("CREATE MATERIALIZED VIEW stock AS " + STOCK))
        .containsExactly("Serai sets REPLICA IDENTITY FULL on d.item, d.kind");
    run("CREATE MATERIALIZED VIEW total AS SELECT sum(worth) FROM stock");
    assertThat(rows("TABLE total")).containsExactly("35");
    run("COMMIT");
    depot.put("item", 4, 2, 1, "");
    run("SYNC");
    assertThat(rows("TABLE total")).containsExactly("36");

    run(
        "CREATE OR REPLACE MATERIALIZED VIEW stock AS "
            + STOCK.replace("GROUP", "WHERE i.price > 5 GROUP"));
    assertThat(rows("TABLE total")).containsExactly("30");
    depot.put("item", 4, 2, 7, "");
    assertStock("nuts|30", "bolts|7");
    assertThat(rows("TABLE total")).containsExactly("37");
    assertThat(rows("VERIFY total")).isEmpty();
  }

  @Test
  void aReadWaitsForAViewThatIsBehindAndNoOtherQueryUsesIt() {
    String join = "SELECT i.id, k.name FROM d.item i JOIN d.kind k ON k.id = i.kind";
    run(depot.asSource("d", "nothing"), "CREATE MATERIALIZED VIEW named AS " + join, "SYNC");
    depot.answering = new CompletableFuture<>();
    depot.put("item", 4, 2, 1, "");
    depot.sync().join();
    run("SET read_wait_timeout = '50ms'");
    assertThat(fails("55000", "TABLE named").message()).contains("waiting for an answer");
    assertThat(String.join("\n", rows("EXPLAIN " + join))).doesNotContain("named");

    run("RESET read_wait_timeout");
    depot.answering.complete(null);
    assertThat(rows("TABLE named")).contains("4|bolts");
  }

  @Test
  void aBlockSeesLocalTablesAndAViewThatAsksAtOneTimestamp() {
    run(
        depot.asSource("d", "nothing"),
        "CREATE TABLE wish (item int)",
        "INSERT INTO wish VALUES (1)");
    run(
        "CREATE MATERIALIZED VIEW bill AS SELECT sum(i.price) FROM wish w JOIN d.item i ON i.id = w.item",
        "SYNC");
    depot.answering = new CompletableFuture<>();
    run("INSERT INTO wish VALUES (2)", "BEGIN");
    assertThat(rows("SELECT count(*) FROM wish")).containsExactly("2");

    warehouse.execute("INSERT INTO wish VALUES (3)");
    depot.put("item", 2, 1, 200, "");
    depot.answering.complete(null);
    warehouse.execute("SYNC");
    assertThat(rows("TABLE bill")).containsExactly("30");
    assertThat(rows("SELECT price FROM d.item WHERE id = 2")).containsExactly("20");
    run("COMMIT");
    assertThat(rows("TABLE bill")).containsExactly("215");
  }

  @Test
  void aBlockThatWaitsForARoundGetsItsRowError() {
    run(
        depot.asSource("d", "nothing"),
        "CREATE TABLE wish (item int, parts int)",
        "CREATE MATERIALIZED VIEW share AS"
            + " SELECT i.price / w.parts FROM wish w JOIN d.item i ON i.id = w.item",
        "SYNC");
    depot.answering = new CompletableFuture<>();
    run("INSERT INTO wish VALUES (2, 0)", "BEGIN", "TABLE wish");
    depot.answering.complete(null);
    fails("22012", "TABLE share");
  }

  @Test
  void aViewWaitsForASourceThatIsDownAndSaysSo() {
    Depot other = new Depot();
    other.put("kind", 1, "rivets");
    follow("auxiliary");
    run(
        other.asSource("e", "nothing"),
        "CREATE MATERIALIZED VIEW mixed AS " + STOCK.replace("d.kind", "e.kind"));
    assertThat(rows("TABLE mixed")).containsExactly("rivets|30");

    other.goDown();
    depot.put("item", 4, 1, 1, "");
    run("SYNC d");
    assertThat(rows("TABLE stock")).contains("nuts|31");
    assertThat(fails("55000", "TABLE mixed").message())
        .contains("is waiting", "source \"e\"", "connection refused");
    assertThat(rows("SHOW VIEWS").get(0)).contains("mixed|true|waiting", "connection refused");

    other.comeUp();
    run("SYNC");
    assertThat(rows("TABLE mixed")).containsExactly("rivets|31");
  }

  @Test
  void aModeMustExistAndSuitTheType() {
    fails("22023", depot.asSource("d", "little"));
    String unsuited = new FakeDatabase().create("f");
    fails("0A000", unsuited.replace("WITH (", "WITH (keep = 'nothing', "));
    run(unsuited);
    fails("0A000", "ALTER SOURCE f SET (keep = 'auxiliary')");
    assertThat(run("SHOW SOURCES").rows().get(0).values()).last().isEqualTo("copy");
  }
}
