package io.serai.acceptance.demand;

import static io.serai.acceptance.demand.Shop.START;
import static io.serai.acceptance.demand.Shop.sale;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.remote.Keep;
import io.serai.core.table.Statistics;
import io.serai.maintenance.demand.Demand;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.PlanNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of view reads of its source, and how many rows that gives. */
class FetchedRowsTest {
  private static final String JOIN =
      "SELECT town, amount FROM sale JOIN shop ON shop.id = sale.shop";
  private static final String NEW_SALE = "+sale " + sale(403);
  private static final String NEW_SHOP = "+shop 20|t0|NULL";

  @Test
  void filtersAndTotalsReadNothing() {
    assertThat(reads("SELECT id FROM sale WHERE amount > 5", NEW_SALE)).isEmpty();
    assertThat(reads("SELECT shop, avg(amount) FROM sale GROUP BY shop", gone(7))).isEmpty();
  }

  @Test
  void aJoinReadsByKeyOnceHoweverManyRowsChange() {
    assertThat(reads(JOIN, NEW_SALE)).containsExactly("shop by id: 1");
    assertThat(reads(JOIN, IntStream.range(0, 300).mapToObj(n -> gone(n)).toArray(String[]::new)))
        .containsExactly("shop by id: 20");
    assertThat(reads(JOIN, "-shop 3|t3|NULL")).containsExactly("sale by shop: 20");
  }

  @Test
  void nothingIsReadForAnUnusedColumnOrANullKey() {
    assertThat(reads(JOIN, "-shop 3|t3|NULL", "+shop 3|t3|closed")).isEmpty();
    assertThat(reads(JOIN, "+sale 500|NULL|1|NULL|NULL|NULL")).isEmpty();
  }

  @Test
  void aKeyIsNotAskedForTwice() {
    String sql = "SELECT a.id, b.id AS other FROM sale a JOIN sale b USING (shop)";
    assertThat(reads(sql, NEW_SALE)).containsExactly("sale by shop: 20");
  }

  @Test
  void keysPassThroughCasts() {
    String sql = "SELECT sale.id, offer.id AS offer FROM sale JOIN offer ON offer.id = sale.amount";
    assertThat(reads(sql, gone(7), "+sale 500|1|7.25|NULL|NULL|NULL"))
        .containsExactly("offer by id: 1");
    String wide = "SELECT town FROM sale JOIN shop ON shop.id = sale.id";
    assertThat(reads(wide, "+sale 5000000000|1|1|NULL|NULL|NULL")).isEmpty();
  }

  @Test
  void anOuterJoinReadsOnlyTheSideThatMatters() {
    String sql = "SELECT town, amount FROM shop LEFT JOIN sale ON shop.id = sale.shop";
    assertThat(reads(sql, NEW_SHOP)).containsExactly("sale by shop: 0");
    assertThat(reads(sql, NEW_SALE)).containsExactly("shop by id: 1", "sale by shop: 20");
    assertThat(reads(sql, "+sale 500|77|1|NULL|NULL|NULL")).containsExactly("shop by id: 0");
  }

  @Test
  void existsReadsTheOuterRowsOnlyOfAKeyThatComesOrGoes() {
    String sql =
        "SELECT id FROM sale WHERE EXISTS (SELECT FROM shop WHERE shop.id % 100 = sale.shop)";
    assertThat(reads(sql, "+shop 103|t0|NULL")).noneMatch(read -> read.startsWith("sale"));
    assertThat(reads(sql, "-shop 3|t3|NULL")).contains("sale by shop: 20");
  }

  @Test
  void notInReadsByKeyAndLooksForNulls() {
    String sql = "SELECT id FROM offer WHERE low NOT IN (SELECT amount FROM sale)";
    assertThat(reads(sql, "+offer 50|7|8")).containsExactly("sale by amount: 1");
    // An offer without a value asks only whether there is any sale, and so for one batch.
    assertThat(reads(sql, "+offer 50|NULL|8")).containsExactly("sale: 80");
    assertThat(reads(sql, NEW_SALE))
        .containsExactlyInAnyOrder("sale by amount: 0", "offer by low: 0", "sale: 80");
  }

  @Test
  void aRangeJoinReadsWithinBounds() {
    String sql =
        "SELECT sale.id, offer.id AS offer FROM sale JOIN offer ON amount BETWEEN low AND high";
    assertThat(reads(sql, "+offer 50|15|17")).containsExactly("sale within amount: 3");
    assertThat(reads(sql, gone(15))).containsExactly("offer within low, high: 1");
    assertThat(reads(sql.replace("JOIN", "LEFT JOIN"), "+offer 50|15|17"))
        .containsExactly("sale within amount: 3", "offer within low, high: 1");
  }

  @Test
  void anAverageThatMovesReadsTheRowsThatItPasses() {
    String sql = "SELECT id FROM sale WHERE amount > (SELECT avg(amount) FROM sale)";
    assertThat(reads(sql, NEW_SALE)).containsExactly("sale within amount: 1");
  }

  @Test
  void windowsAndListsReadTheirGroup() {
    assertThat(reads("SELECT id, rank() OVER (PARTITION BY shop ORDER BY at) FROM sale", NEW_SALE))
        .containsExactly("sale by shop: 20");
    assertThat(
            reads(
                "SELECT date_trunc('day', at), array_agg(id ORDER BY id) FROM sale GROUP BY 1",
                gone(30)))
        .containsExactly("sale within at: 24");
  }

  @Test
  void extremesAreReadOnlyWhenOneGoes() {
    String sql = "SELECT shop, min(at), max(amount), count(*), avg(amount) FROM sale GROUP BY shop";
    assertThat(reads(sql, NEW_SALE, gone(47), "+sale 500|77|1|NULL|NULL|NULL")).isEmpty();
    assertThat(reads(sql, gone(383), NEW_SALE)).isEmpty();
    assertThat(reads(sql, gone(383), gone(47))).containsExactly("sale by shop: 20");
    assertThat(reads("SELECT max(amount) FROM sale", gone(47), NEW_SALE)).isEmpty();
    assertThat(reads("SELECT max(amount) FROM sale", gone(399))).containsExactly("sale: 400");
  }

  @ParameterizedTest
  @ValueSource(strings = {"amount::float8", "amount::real", "amount / 3", "at - local"})
  void noSumReadsAnything(String addend) {
    String sql = "SELECT shop, sum(%s), avg(%<s)%s FROM sale GROUP BY shop";
    assertThat(reads(sql.formatted(addend, ""), gone(383), NEW_SALE)).isEmpty();
    assertThat(reads(sql.formatted(addend, ", max(at)"), gone(47), NEW_SALE)).isEmpty();
    assertThat(reads(sql.formatted(addend, ", max(at)"), gone(383)))
        .containsExactly("sale by shop: 20");
  }

  @Test
  void extremesByAKeyWithSeveralFormsAreReadOnlyWhenOneGoes() {
    String sql = "SELECT shop::numeric, max(at), count(*) FROM sale GROUP BY 1";
    assertThat(reads(sql, gone(47), NEW_SALE)).isEmpty();
    assertThat(reads(sql, gone(383))).containsExactly("sale by shop: 20");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count(DISTINCT amount)",
        "sum(DISTINCT amount), count(*), max(at)",
        "avg(DISTINCT amount::numeric)",
        "count(DISTINCT amount) FILTER (WHERE id > 3)"
      })
  void distinctReadsOnlyTheRowsWithItsValue(String calls) {
    assertThat(reads("SELECT shop, " + calls + " FROM sale GROUP BY shop", gone(47)))
        .isNotEmpty()
        .allMatch(read -> read.matches("sale by shop, amount.*: [01]"));
    assertThat(reads("SELECT " + calls + " FROM sale", gone(47)))
        .isNotEmpty()
        .allMatch(read -> read.matches("sale by amount.*: [01]"));
  }

  @Test
  void aTopIsReadOnlyWhenItFallsShort() {
    String sql = "SELECT id, amount FROM sale ORDER BY amount DESC LIMIT 5";
    assertThat(reads(sql, gone(47), "+sale 500|1|1|NULL|NULL|NULL")).isEmpty();
    assertThat(reads(sql, gone(398), NEW_SALE)).isEmpty();
    assertThat(reads(sql, gone(398))).containsExactly("sale: 400");
    String each = "SELECT DISTINCT ON (shop) shop, at FROM sale ORDER BY shop, at DESC";
    assertThat(reads(each, gone(398), gone(47), NEW_SALE)).containsExactly("sale by shop: 20");
  }

  @Test
  void aTopIsFoundUnderAProjectionAndARank() {
    assertThat(reads("SELECT id FROM sale ORDER BY amount DESC LIMIT 5", NEW_SALE)).isEmpty();
    String ranked = "SELECT shop, at, rank() OVER (PARTITION BY shop ORDER BY at DESC) FROM sale";
    assertThat(reads("SELECT * FROM (" + ranked + ") s WHERE rank <= 3", NEW_SALE)).isEmpty();
    assertThat(reads("SELECT rank FROM (" + ranked + ") s WHERE rank <= 3", NEW_SALE)).isEmpty();
    assertThat(reads("SELECT shop FROM (" + ranked + ") s WHERE rank = 3", gone(47))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "at > now() - interval '1 day'",
        "at + interval '1 day' > now()",
        "now() - at < interval '1 day'",
        "local > now()",
        "local BETWEEN localtimestamp - interval '1 day' AND '2030-01-01'"
      })
  void theTimeReadsOnlyTheRowsThatItPasses(String condition) {
    Trial trial = Shop.trial("SELECT id FROM sale WHERE " + condition, START);
    State later = Shop.at(START, 102, 10);
    assertThat(trial.change(later)).map(Trial.Read::rows).containsExactly(2L);
    assertThat(trial.change(Shop.edit(later, NEW_SALE))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"day < current_date", "day + 1 < now()", "at::date = current_date"})
  void aDayThatHasNotEndedReadsNothing(String condition) {
    Trial trial = Shop.trial("SELECT id FROM sale WHERE " + condition, START);
    assertThat(trial.change(Shop.at(START, 102, 10))).isEmpty();
    assertThat(trial.change(Shop.at(START, 125, 10)))
        .singleElement()
        .matches(it -> it.rows() <= 48);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local < now()",
        "at + interval '1 day' < now()",
        "at + interval '1 month' < now() + interval '30 days'",
        "date_trunc('day', local) + interval '1 hour' <= now()"
      })
  void noRowIsMissedWhereTheCalendarJumps(String condition) {
    State state = Shop.at(START, 215, 10);
    Trial trial = Shop.trial("SELECT id FROM sale WHERE " + condition, state);
    for (int hour : List.of(216, 217, 218, 239, 240, 241, 242, 243, 263, 264, 265)) {
      trial.checkChange(Shop.at(state, hour, 10));
    }
  }

  @Test
  void aFillReadsOnlyTheRowsOnOneSideOfTheTime() {
    assertThat(Shop.describe(Shop.trial("SELECT id FROM sale WHERE at < now()", START).fill()))
        .containsExactly("sale within at: 101");
  }

  @Test
  void anErrorGoesWithItsRowEvenIfThatJoinsNothing() {
    String ratios = "SELECT shop, count(*) AS n FROM sale WHERE 1 / amount > 0 GROUP BY shop";
    String sql = "SELECT n FROM shop JOIN (" + ratios + ") s ON id = shop WHERE town = 't1'";
    Trial trial =
        new Trial(
            sql, Shop.SCHEMA.view(sql, Keep.COPY, table -> Statistics.EMPTY), START, Runnable::run);
    trial.checkFill();
    assertThat(trial.errors()).isOne();
    trial.checkChange(Shop.edit(START, gone(0)));
    assertThat(trial.errors()).isZero();
  }

  @Test
  void aFillReducesALargeTableByTheKeysOfAFilteredOne() {
    assertThat(Shop.describe(Shop.trial(JOIN + " WHERE town IN ('t1', 't9')", START).fill()))
        .containsExactly("shop by town within town: 4", "sale by shop: 80");
  }

  @Test
  void lookupsAreListedInOrder() {
    PlanNode input =
        Shop.SCHEMA.view(JOIN + " JOIN offer ON offer.id = sale.id").kept().get(0).input();
    assertThat(Demand.lookups(input, Shop.SCHEMA.id("shop")))
        .map(it -> Shop.SCHEMA.describe(it.relation(), it.selection()))
        .containsExactly("sale by shop", "offer by id");
    assertThat(Demand.lookups(input, Clock.RELATION)).isEmpty();
  }

  private static String gone(int sale) {
    return "-sale " + sale(sale);
  }

  private static List<String> reads(String sql, String... changes) {
    return Shop.describe(Shop.trial(sql, START).change(Shop.edit(START, changes)));
  }
}
