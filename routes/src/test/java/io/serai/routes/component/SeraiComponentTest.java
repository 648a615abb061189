package io.serai.routes.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeraiComponentTest {
  private final CamelContext camel = new DefaultCamelContext();
  private final BlockingQueue<Message> received = new LinkedBlockingQueue<>();
  private final BlockingQueue<Exception> errors = new LinkedBlockingQueue<>();
  private Warehouse warehouse;
  private ProducerTemplate sender;

  @TempDir Path folder;

  @BeforeEach
  void start() {
    warehouse = Warehouse.open(folder.resolve("registered"));
    warehouse.execute(
        """
        CREATE TABLE orders (id integer PRIMARY KEY, region text DEFAULT 'north', amount integer);
        CREATE MATERIALIZED VIEW revenue AS
          SELECT region, sum(amount) AS total FROM orders GROUP BY region
        """);
    camel.getRegistry().bind("warehouse", warehouse);
    camel.start();
    sender = camel.createProducerTemplate();
  }

  @AfterEach
  void stop() {
    camel.stop();
    warehouse.close();
  }

  @Test
  void aRouteFeedsATableAndAnotherFollowsItsView() throws Exception {
    sender.sendBody("serai:table:orders", order(1, 10));
    RouteBuilder.addRoutes(camel, routes -> routes.from("direct:in").to("serai:table:orders"));
    follow("serai:view:revenue");
    Message snapshot = received.take();
    assertThat(snapshot.getBody()).isEqualTo(List.of(total(1, 10)));
    assertThat(snapshot.getHeader(SeraiHeaders.VIEW)).isEqualTo("revenue");

    sender.sendBody("direct:in", List.of(order(2, 5), order(3, 1)));
    Message change = received.take();
    assertThat(change.getBody()).isEqualTo(List.of(total(-1, 10), total(1, 16)));
    assertThat(change.getHeader(SeraiHeaders.TIMESTAMP, Long.class))
        .isGreaterThan(snapshot.getHeader(SeraiHeaders.TIMESTAMP, Long.class));
  }

  @Test
  void aRouteIsAnEtlProcessWithStatistics() throws Exception {
    RouteBuilder.addRoutes(
        camel,
        routes ->
            routes
                .from("direct:in?timeout=1234")
                .routeId("feed")
                .to("serai:table:orders")
                .setBody(routes.constant("SELECT 1"))
                .to("serai:query"));
    sender.sendBody("direct:in", List.of(order(1, 5), order(2, 1)));
    warehouse.execute("SYNC");

    assertThat(
            warehouse
                .execute(
                    """
                    SELECT s.name, t.name, rows_loaded FROM repository.etl_source s
                    JOIN repository.etl_target t USING (process_id)
                    JOIN repository.etl_statistics USING (process_id)
                    WHERE s.process_name = 'feed' AND t.kind = 'table'""")
                .rows())
        .hasToString("[[direct:in, public.orders, 2]]");
    assertThat(
            warehouse
                .execute(
                    "SELECT application FROM repository.query_statistics WHERE command = 'SELECT'")
                .rows())
        .hasToString("[[camel:feed]]");
  }

  @Test
  void theSnapshotCanBeLeftOutAndARestartedRouteFollowsAgain() throws Exception {
    sender.sendBody("serai:table:orders", order(1, 10));
    follow("serai:view:revenue?snapshot=false");
    camel.getRouteController().stopRoute("follower");
    sender.sendBody("serai:table:orders", order(2, 1));
    camel.getRouteController().startRoute("follower");
    sender.sendBody("serai:table:orders", order(3, 1));
    assertThat(received.take().getBody()).isEqualTo(List.of(total(-1, 11), total(1, 12)));
  }

  @Test
  void aRouteRunsOnThroughARenameAndARetypeBelowItsView() throws Exception {
    sender.sendBody("serai:table:orders", order(1, 10));
    followAndKeepErrors("revenue");
    assertThat(received.take().getBody()).isEqualTo(List.of(total(1, 10)));

    warehouse.execute("ALTER TABLE orders RENAME amount TO gross");
    warehouse.execute("ALTER TABLE orders RENAME TO sales");
    warehouse.execute("ALTER MATERIALIZED VIEW revenue RENAME TO income");
    warehouse.execute("UPDATE sales SET gross = 11");
    assertThat(received.take().getBody()).isEqualTo(List.of(total(-1, 10), total(1, 11)));

    warehouse.execute("ALTER TABLE sales ALTER gross TYPE smallint USING gross * 2");
    assertThat(received.take().getBody()).isEqualTo(List.of(total(-1, 11), total(1, 22)));
    assertThat(errors).isEmpty();
  }

  @Test
  void aRouteIsToldOfASuspensionAndThenGetsWhatItMissed() throws Exception {
    sender.sendBody("serai:table:orders", order(1, 10));
    followAndKeepErrors("revenue");
    received.take();

    warehouse.execute("ALTER TABLE orders DROP amount");
    assertThat(errors.take()).hasMessageContainingAll("revenue", "is suspended", "amount");
    Consumer late = camel.getEndpoint("serai:view:revenue").createConsumer(exchange -> {});
    assertThatThrownBy(late::start).hasStackTraceContaining("is suspended");
    warehouse.execute("INSERT INTO orders VALUES (2)");
    warehouse.execute("ALTER TABLE orders ADD amount integer DEFAULT 3");
    assertThat(received.take().getBody()).isEqualTo(List.of(total(-1, 10), total(1, 6)));
    assertThat(errors).isEmpty();
  }

  @Test
  void aRouteIsToldWhenItsViewGetsOtherColumnsAndARestartBringsThem() throws Exception {
    warehouse.execute("CREATE TABLE bag (n integer); INSERT INTO bag VALUES (1)");
    warehouse.execute("CREATE MATERIALIZED VIEW whole AS SELECT * FROM bag");
    followAndKeepErrors("whole");
    received.take();

    assertRestartAfter("ALTER TABLE bag ADD tag text DEFAULT 'a'", Map.of("n", 1, "tag", "a"));
    assertRestartAfter("ALTER TABLE bag RENAME n TO m", Map.of("m", 1, "tag", "a"));
    assertRestartAfter("ALTER TABLE bag ALTER m TYPE bigint", Map.of("m", 1L, "tag", "a"));
  }

  @Test
  void theOperationComesFromTheHeaderOrElseTheUri() {
    sender.sendBody("serai:table:orders", List.of(order(1, 10), order(2, 20)));
    sender.sendBody("serai:table:orders?operation=upsert", order(1, 11));
    Exchange deleted =
        sender.send(
            "serai:table:orders?operation=upsert",
            exchange -> {
              exchange.getMessage().setHeader(SeraiHeaders.OPERATION, "delete");
              exchange.getMessage().setBody(List.of(Map.of("id", 2), Map.of("id", 9)));
            });
    assertThat(deleted.getMessage().getHeader(SeraiHeaders.ROW_COUNT)).isEqualTo(1L);
    assertThat(rows("orders")).isEqualTo("[[1, north, 11]]");
  }

  @Test
  void aViewCanBeCopiedIntoATable() throws Exception {
    warehouse.execute("CREATE TABLE copied (region text PRIMARY KEY, total bigint)");
    RouteBuilder.addRoutes(camel, r -> r.from("serai:view:revenue").to("serai:table:copied"));
    sender.sendBody("serai:table:orders", order(1, 10));
    await().until(() -> rows("copied").equals("[[north, 10]]"));
    sender.sendBody("serai:table:orders", order(2, 5));
    await().until(() -> rows("copied").equals("[[north, 15]]"));
  }

  @Test
  void aBatchCarriesInsertsAndDeletes() {
    warehouse.execute("CREATE TABLE bag (n integer); INSERT INTO bag VALUES (1)");
    Batch batch = Batch.of(List.of(Type.INTEGER));
    batch.column(0).append(1);
    batch.endRow(-1);
    batch.column(0).append(2);
    batch.endRow(2);
    sender.sendBody("serai:table:bag", batch);
    assertThat(rows("bag")).isEqualTo("[[2], [2]]");
  }

  @Test
  void aQueryTakesParametersAndKeepsThemAsText() {
    String region = "x', 1); DROP TABLE orders; --";
    sender.sendBodyAndHeader(
        "serai:query",
        "INSERT INTO orders VALUES ($1, $2, $3)",
        SeraiHeaders.PARAMETERS,
        List.of(1, region, 10));
    Object rows =
        sender.requestBodyAndHeader(
            "serai:query",
            "SELECT id, amount FROM orders WHERE region = $1",
            SeraiHeaders.PARAMETERS,
            region);
    assertThat(rows).isEqualTo(List.of(Map.of("id", 1, "amount", 10)));
  }

  @Test
  void aBadMessageFailsItsExchangeAndWritesNothing() {
    assertThat(failure(List.of(order(1, 10), order(1, 20)))).isEqualTo(SqlState.UNIQUE_VIOLATION);
    assertThat(failure(List.of(order(1, 10), "text"))).isEqualTo(SqlState.DATATYPE_MISMATCH);
    assertThat(failure(Map.of("id", 1, "colour", "red"))).isEqualTo(SqlState.UNDEFINED_COLUMN);
    assertThat(failure(Map.of("id", "one"))).isEqualTo(SqlState.INVALID_TEXT_REPRESENTATION);
    assertThat(failure(Batch.of(List.of(Type.TEXT)))).isEqualTo(SqlState.DATATYPE_MISMATCH);
    assertThat(rows("orders")).isEqualTo("[]");
  }

  @Test
  void rowsGetTheirGeneratedValuesAndAreHeldToTheConstraints() {
    warehouse.execute(
        """
        CREATE TABLE line (n serial, id int REFERENCES orders, amount int CHECK (amount > 0),
          twice int GENERATED ALWAYS AS (amount * 2) STORED)""");
    sender.sendBody("serai:table:orders", order(1, 10));
    sender.sendBody("serai:table:line", List.of(order(1, 3), Map.of("amount", 4, "twice", 0)));
    assertThatThrownBy(() -> sender.sendBody("serai:table:line", List.of(order(1, 5), order(2, 5))))
        .hasStackTraceContaining("line_id_fkey");
    assertThatThrownBy(() -> sender.sendBody("serai:table:line", order(1, 0)))
        .hasStackTraceContaining("line_amount_check");
    assertThat(rows("line")).isEqualTo("[[1, 1, 3, 6], [2, null, 4, 8]]");
  }

  @Test
  void aBadEndpointIsRefusedWithTheRightForm() {
    assertThatThrownBy(() -> camel.getEndpoint("serai:orders"))
        .hasMessageContaining("serai:table:NAME");
    assertThatThrownBy(() -> camel.getEndpoint("serai:query?colour=red"))
        .hasMessageContaining("colour");
    assertThatThrownBy(() -> sender.sendBody("serai:view:revenue", order(1, 1)))
        .hasStackTraceContaining("A view cannot be written");
    assertThatThrownBy(() -> follow("serai:view:orders"))
        .hasStackTraceContaining("is not a materialized view");
  }

  @Test
  void theComponentCanOwnItsWarehouse() {
    Path data = folder.resolve("own");
    SeraiComponent component = new SeraiComponent();
    component.setData(data.toString());
    camel.addComponent("own", component);
    sender.sendBody("own:query", "CREATE TABLE t (n integer); INSERT INTO t VALUES (7)");
    camel.stop();
    try (Warehouse reopened = Warehouse.open(data)) {
      assertThat(reopened.execute("SELECT n FROM t").value(Integer.class)).isEqualTo(7);
    }
  }

  private void follow(String uri) throws Exception {
    RouteBuilder.addRoutes(camel, routes -> follow(routes, uri));
  }

  private void follow(RouteBuilder routes, String uri) {
    routes
        .from(uri)
        .routeId("follower")
        .process(exchange -> received.add(exchange.copy().getMessage()));
  }

  private void followAndKeepErrors(String view) throws Exception {
    RouteBuilder.addRoutes(
        camel,
        routes -> {
          routes
              .onException(SeraiException.class)
              .handled(true)
              .process(
                  it -> errors.add(it.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class)));
          follow(routes, "serai:view:" + view + "?bridgeErrorHandler=true");
        });
  }

  private void assertRestartAfter(String change, Map<String, Object> row) throws Exception {
    warehouse.execute(change);
    assertThat(errors.take())
        .hasMessageContainingAll("whole", "route is restarted", "other columns");
    camel.getRouteController().stopRoute("follower");
    camel.getRouteController().startRoute("follower");
    assertThat(received.take().getBody()).isEqualTo(List.of(new WeightedRow(1, row)));
  }

  private SqlState failure(Object body) {
    Throwable failure =
        catchThrowableOfType(
            CamelExecutionException.class, () -> sender.sendBody("serai:table:orders", body));
    return ((SeraiException) failure.getCause()).state();
  }

  private String rows(String table) {
    return warehouse.execute("SELECT * FROM " + table + " ORDER BY 1").rows().toString();
  }

  private static Map<String, Object> order(int id, int amount) {
    return Map.of("id", id, "amount", amount);
  }

  private static WeightedRow total(long weight, long total) {
    return new WeightedRow(weight, Map.of("region", "north", "total", total));
  }
}
