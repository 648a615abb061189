package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.plan.PlanNode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole plans: what they read, probe and store. */
class PlannerTest {
  private static final String LOCAL_TRADE =
      """
      SELECT n.name, sum(price) FROM customer c, orders o, item i, supplier s, nation n
      WHERE c.id = o.customer AND o.id = i.orders AND i.supplier = s.id
        AND c.nation = s.nation AND s.nation = n.id
      GROUP BY n.name
      """;

  private final Tables tables =
      new Tables()
          .with("nation", 1, "id int, name text")
          .with("supplier", 1, "id int, nation int")
          .with("customer", 1, "id int, nation int, name text, segment text")
          .with("orders", 1, "id int, customer int, day date")
          .with("item", 2, "orders int, line int, supplier int, price money");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orders = 7 AND 2 = line                     | 1: 7..7, 2: 2..2
          orders = 7::bigint AND line = 2.0           | 1: 7..7, 2: 2..2
          line > 1 AND line >= 3 AND line < 9         | 2: 3..9
          line IN (8, 2, 5)                           | 2: 2..8
          price = 1.5                                 | 4: 1.50..1.50
          price < 1.505                               | 4: null..1.505
          line <> 1 AND (line < 0 OR line > 5)        | ''
          line = 1 OR supplier = 1                    | ''
          """)
  void conditionsBoundAScan(String condition, String bounds) {
    PlanNode plan = tables.query("SELECT price FROM item WHERE " + condition).root();
    assertThat(
            all(plan, PlanNode.Scan.class).get(0).selection().bounds().stream()
                .map(it -> it.columnId() + ": " + it.low() + ".." + it.high())
                .collect(Collectors.joining(", ")))
        .isEqualTo(bounds);
  }

  @Test
  void aScanReadsOnlyWhatIsUsed() {
    PlanNode plan = tables.view("SELECT name FROM (TABLE customer) c WHERE nation = 1").root();
    assertThat(all(plan, PlanNode.Scan.class).get(0).selection().columnIds()).containsExactly(2, 3);
  }

  @Test
  void aQueryWithoutAJoinAsksForNoStatistics() {
    Planner planner =
        new Planner(
            table -> {
              throw new AssertionError("asked about " + table);
            });
    BoundQuery query =
        tables.bind("SELECT day, count(*) FROM orders GROUP BY 1 ORDER BY 2 LIMIT 3");
    assertThat(planner.planQuery(query).root().types()).isEqualTo(query.types());
  }

  @Test
  void aBoundQueryCanBePlannedAgainOnAnotherThread() {
    BoundQuery query = tables.bind(LOCAL_TRADE);
    Planner planner = new Planner(tables::statistics);
    PlanNode first = planner.planView(query).root();
    assertThat(CompletableFuture.supplyAsync(() -> planner.planView(query).root()).join())
        .isEqualTo(first);
  }

  @Test
  void viewsThatWantTheSameOfATableShareItsIndex() {
    PlanNode one =
        tables.view("SELECT c.name, day FROM customer c JOIN orders ON c.id = customer").root();
    PlanNode other =
        tables
            .view("SELECT o.day, c.segment FROM orders o, customer c WHERE o.customer = c.id")
            .root();
    PlanNode.Join a = all(one, PlanNode.Join.class).get(0);
    PlanNode.Join b = all(other, PlanNode.Join.class).get(0);
    assertThat(a.inputs().get(1)).isEqualTo(b.inputs().get(1));
    assertThat(a.terms().get(0).probes().get(0).indexKey())
        .isEqualTo(b.terms().get(0).probes().get(0).indexKey());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noChangeFansOutByNationWhereAKeyLeadsOn(boolean hasRows) {
    if (hasRows) {
      tables
          .holding("nation", 2)
          .holding("supplier", 2)
          .holding("customer", 2)
          .holding("orders", 900)
          .holding("item", 9000);
    }
    List<String> lines = tables.view(LOCAL_TRADE).explain();
    for (String table : List.of("supplier", "customer", "orders", "item")) {
      assertThat(
              lines.stream()
                  .dropWhile(line -> !line.startsWith("Change of public." + table))
                  .takeWhile(line -> !line.contains("Update the view"))
                  .filter(line -> line.contains("Probe")))
          .as(String.join("\n", lines))
          .isNotEmpty()
          .noneMatch(line -> line.contains("by (nation)") || line.contains("without a key"));
    }
  }

  @Test
  void aGroupOfADimensionsKeyKeepsNoneOfItsColumns() {
    Plan plan =
        tables.view(
            """
            SELECT c.id, c.name, c.segment, sum(price) FROM customer c, orders o, item i
            WHERE c.id = o.customer AND o.id = i.orders GROUP BY c.id, c.name, c.segment
            """);
    assertThat(all(plan.root(), PlanNode.Aggregate.class))
        .isNotEmpty()
        .allMatch(aggregate -> aggregate.key().size() == 1);
  }

  @Test
  void aSumThatASubqueryAlsoNeedsIsKeptOnce() {
    Plan plan =
        tables.view(
            """
            SELECT o.id, day, sum(price) FROM orders o JOIN item ON o.id = item.orders
            WHERE o.id IN (SELECT orders FROM item GROUP BY orders HAVING sum(price) > 300)
            GROUP BY o.id, day
            """);
    assertThat(all(plan.root(), PlanNode.Aggregate.class)).hasSize(1);
    assertThat(all(plan.root(), PlanNode.Scan.class)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 70})
  void aLongChainOfJoinsIsProbedByKeys(int length) {
    IntStream.range(0, length).forEach(i -> tables.with("t" + i, 1, "id int, next int, x int"));
    String joins =
        IntStream.range(1, length)
            .mapToObj(i -> " JOIN t%d ON t%d.next = t%1$d.id".formatted(i, i - 1))
            .collect(Collectors.joining());
    String sql = "SELECT t0.x FROM t0" + joins + " WHERE t" + (length - 1) + ".x = 1";
    for (Plan plan : List.of(tables.view(sql), tables.query(sql))) {
      assertThat(all(plan.root(), PlanNode.Scan.class)).hasSize(length);
      assertThat(plan.explain()).noneMatch(line -> line.matches(".*(without a key|with all).*"));
    }
  }

  @Test
  void nestedExpressionsDoNotMultiply() {
    String sql = "SELECT id FROM nation";
    for (int i = 0; i < 40; i++) {
      sql = "SELECT id + id AS id FROM (" + sql + ") t";
    }
    assertThat(all(tables.view(sql).root(), PlanNode.Compute.class)).hasSizeBetween(2, 10);
  }

  @Test
  void aPlanThatTriplesTooOftenIsRefused() {
    assertThat(tables.view(excluding(60)).root().types()).hasSize(1);
    String level = "SELECT nation FROM customer WHERE nation NOT IN (";
    String nested = level.repeat(14) + "SELECT 1" + ")".repeat(14);
    assertThat(refusal(nested).state()).isEqualTo(SqlState.STATEMENT_TOO_COMPLEX);
  }

  @Test
  void explainShowsAQueryAsATree() {
    tables
        .holding("customer", 1000, 1000, 25, 1000, 5)
        .holding("orders", 20_000, 20_000, 1000, 400);
    Plan plan =
        tables.query(
            """
            SELECT day, count(*) FROM customer c JOIN orders o ON c.id = o.customer
            WHERE segment = 'retail' GROUP BY day ORDER BY 2 DESC LIMIT 3
            """);
    assertThat(String.join("\n", plan.explain()))
        .isEqualTo(
            """
            Sort by (count(*) DESC) limit 3  (rows=3)
              Aggregate count(*) by (day)  (rows=400)
                Join  (rows=4000)
                  Scan public.orders  (rows=20000)
                  Probe by (id)  (rows=4000)
                    Filter segment = 'retail'  (rows=200)
                      Scan public.customer  (rows=1000)
            Output (day, count(*))\
            """);
  }

  @Test
  void explainMaintenanceShowsEachChangeAndWhatIsStored() {
    tables
        .holding("customer", 1000, 1000, 25, 1000, 5)
        .holding("orders", 20_000, 20_000, 1000, 400);
    Plan plan =
        tables.view(
            """
            SELECT nation, count(*) FROM customer c JOIN orders o ON c.id = o.customer
            WHERE segment = 'retail' GROUP BY nation
            """);
    assertThat(String.join("\n", plan.explain()))
        .isEqualTo(
            """
            Change of public.customer  (cost=3.45)
              Filter segment = 'retail'  (rows=0.200)
              Probe groups of public.orders by (customer)  (rows=0.200)
              Aggregate sum(count(*)) by (nation)  (rows=0.200)
              Update the view
            Change of public.orders  (cost=12.1)
              Aggregate count(*) by (customer)  (rows=1.00)
              Probe public.customer by (id)  (rows=0.200)
              Aggregate sum(count(*)) by (nation)  (rows=0.200)
              Update the view
            Stored
              The view  (rows=25)
              Aggregate sum(count(*)) by (nation)  (rows=25)
              Index of public.customer by (id) holding (id, nation)  (rows=200)
              Index of groups of public.orders by (customer) holding (customer, count(*))  (rows=1000)
              Aggregate count(*) by (customer)  (rows=1000)\
            """);
  }

  private static String excluding(int subqueries) {
    return IntStream.range(0, subqueries)
        .mapToObj(i -> "id NOT IN (SELECT id FROM supplier WHERE nation = " + i + ")")
        .collect(Collectors.joining(" AND ", "SELECT id FROM nation WHERE ", ""));
  }

  private SeraiException refusal(String view) {
    return catchThrowableOfType(SeraiException.class, () -> tables.view(view));
  }

  private static <T extends PlanNode> List<T> all(PlanNode plan, Class<T> kind) {
    return nodes(plan).filter(kind::isInstance).map(kind::cast).toList();
  }

  private static Stream<PlanNode> nodes(PlanNode plan) {
    return Stream.concat(Stream.of(plan), plan.inputs().stream().flatMap(PlannerTest::nodes));
  }
}
