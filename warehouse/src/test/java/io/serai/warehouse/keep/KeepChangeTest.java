package io.serai.warehouse.keep;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.catalog.Source;
import io.serai.core.error.Problem;
import io.serai.warehouse.ViewChange;
import io.serai.warehouse.ViewSubscriber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** ALTER SOURCE … SET (keep = …). */
class KeepChangeTest extends DepotFixture {

  @Test
  void aSubscriberSeesOnlyRealChangesInAllSixDirections() throws InterruptedException {
    follow("copy");
    run("CREATE MATERIALIZED VIEW total AS SELECT sum(worth)::int FROM stock", "TABLE total");
    BlockingQueue<Object> totals = new LinkedBlockingQueue<>();
    warehouse.subscribe("total", true, new Totals(totals));
    assertThat(totals.poll(1, TimeUnit.MINUTES)).isEqualTo(List.of(35));
    int price = 5;
    for (String keep : List.of("auxiliary", "nothing", "copy", "nothing", "auxiliary", "copy")) {
      run("ALTER SOURCE d SET (keep = '" + keep + "')", "SYNC");
      depot.put("item", 3, 2, ++price, "");
      assertStock("nuts|30", "bolts|" + price);
      assertThat(totals.poll(1, TimeUnit.MINUTES)).as(keep).isEqualTo(List.of(30 + price));
      assertThat(run("SHOW SOURCES").rows().get(0).values()).last().isEqualTo(keep);
      assertThat(rows("SELECT count(*) FROM d.item")).containsExactly("3");
      assertThat(depot.watched).hasSize(keep.equals("copy") ? 0 : 2);
    }
  }

  @Test
  void aViewThatAsksOneSourceKeepsItsRowsWhenAnotherLosesItsCopy() {
    Depot other = new Depot();
    other.put("kind", 1, "rivets");
    run(depot.asSource("d", "copy"), other.asSource("e", "nothing"));
    run("CREATE MATERIALIZED VIEW stock AS " + STOCK.replace("d.kind", "e.kind"));
    assertStock("rivets|30");
    run("ALTER SOURCE d SET (keep = 'nothing')");
    other.put("kind", 2, "pins");
    assertStock("rivets|30", "pins|5");
  }

  @Test
  void leavingCopyRemovesTheRowsAndTheirIndexes() throws IOException {
    follow("copy");
    run("CREATE INDEX by_price ON d.item (price)", "CHECKPOINT");
    depot.put("item", 4, 2, 1, Depot.SECRET);
    run("SYNC");
    assertThat(folderHolds(Depot.SECRET)).isTrue();

    assertThat(notices("ALTER SOURCE d SET (keep = 'auxiliary')"))
        .containsExactly(
            "dropped index by_price, since the rows of d.item are no longer stored",
            "Serai sets REPLICA IDENTITY FULL on d.item, d.kind");
    assertStock("nuts|30", "bolts|6");
    assertThat(folderHolds(Depot.SECRET)).isFalse();
    restart();
    assertStock("nuts|30", "bolts|6");
  }

  @Test
  void aRestartFinishesAChangeThatGotNoFurtherThanItsCommit() throws IOException {
    follow("copy");
    run("ALTER SOURCE d PAUSE");
    Source paused = engine().catalog().source("d");
    Source changed = paused.withOptions(Map.of("host", depot.host, "keep", "nothing"));
    engine().changeCatalog(catalog -> KeepChange.applyTo(catalog, changed));
    assertThat(fails("55000", "TABLE stock").message()).contains("source \"d\" has been paused");
    assertThat(folderHolds(Depot.SECRET)).isTrue();

    restart();
    assertThat(folderHolds(Depot.SECRET)).isFalse();
    run("ALTER SOURCE d RESUME");
    assertStock("nuts|30", "bolts|5");
  }

  @Test
  void viewsWaitForTheLoadAlsoAfterARestart() {
    follow("nothing");
    depot.setLoading(false);
    run("ALTER SOURCE d SET (keep = 'copy')");
    assertThat(rows("SHOW VIEWS").get(0)).contains("stock|true|waiting", "still being loaded");
    restart();
    run("SET read_wait_timeout = '20ms'");
    assertThat(fails("55000", "TABLE stock").message()).contains("still being loaded");

    run("RESET read_wait_timeout");
    depot.setLoading(true);
    assertStock("nuts|30", "bolts|5");
  }

  /** Notes what the view's one row becomes, and that it goes without a successor. */
  private record Totals(BlockingQueue<Object> seen) implements ViewSubscriber {
    @Override
    public void changed(ViewChange change) {
      List<Object> added = new ArrayList<>();
      change.forEach((row, weight) -> added.addAll(weight > 0 ? row.values() : List.of()));
      seen.add(added);
    }

    @Override
    public void stalled(Problem problem) {}

    @Override
    public void failed(Problem problem) {
      seen.add(problem);
    }
  }
}
