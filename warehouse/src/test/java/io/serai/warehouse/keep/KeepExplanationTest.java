package io.serai.warehouse.keep;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.source.FakeDatabase;
import org.junit.jupiter.api.Test;

/** What EXPLAIN MAINTENANCE says of a view's sources. */
class KeepExplanationTest extends DepotFixture {

  @Test
  void aSumOfOneTableNeedsNothingElse() {
    run(
        depot.asSource("d", "auxiliary"),
        "CREATE MATERIALIZED VIEW v AS SELECT kind, sum(price) FROM d.item GROUP BY kind");
    assertThat(explained("v"))
        .contains("Self-maintainable: yes, with no auxiliary view", "Auxiliary views\n  None");
  }

  @Test
  void auxiliaryViewsComeWithTheirReasonsAndWhoSharesThem() {
    follow("auxiliary");
    run("CREATE MATERIALIZED VIEW twin AS " + STOCK);
    assertThat(explained("stock"))
        .containsSubsequence(
            "Stored",
            "Self-maintainable: yes, with 2 auxiliary views",
            "Why: ",
            "Shared with public.twin",
            "Remote queries, if keep = 'nothing'",
            "keep = 'copy'  (bytes=",
            "keep = 'auxiliary', as now  (bytes=",
            "keep = 'nothing'  (bytes=");
  }

  @Test
  void remoteQueriesComeWithTheIndexesThatTheyLack() {
    follow("nothing");
    assertThat(explained("stock"))
        .containsSubsequence(
            "Self-maintainable: no",
            "Remote queries\n",
            "For a change of d.kind\n    Ask d: READ ",
            "Missing index at source d: CREATE INDEX ON item (kind);")
        .doesNotContain("CREATE INDEX ON kind");
  }

  @Test
  void aRangeIsNamedWithItsIndex() {
    run(
        depot.asSource("d", "nothing"),
        "CREATE MATERIALIZED VIEW v AS SELECT i.id FROM d.item i JOIN d.kind k ON i.price > k.id");
    assertThat(explained("v"))
        .contains("Ask d, for a range of (price): ", "CREATE INDEX ON item (price);");
  }

  @Test
  void aCopiedSourceShowsTheOtherModesAlsoWhileItIsPaused() {
    follow("copy");
    run("ALTER SOURCE d PAUSE");
    restart();
    assertThat(explained("stock"))
        .contains("Auxiliary views, if keep = 'auxiliary'", "Ask d: read d.item by (kind)");
  }

  @Test
  void aSourceThatCannotBeAskedHasOneMode() {
    run(new FakeDatabase().create("f"), "CREATE MATERIALIZED VIEW v AS TABLE f.sale");
    assertThat(explained("v"))
        .contains("keep = 'copy', as now", "no other mode")
        .doesNotContain("nothing");
  }

  private String explained(String view) {
    return String.join("\n", rows("EXPLAIN MAINTENANCE " + view));
  }
}
