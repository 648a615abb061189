package io.serai.acceptance.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterators;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code /api/sql} and {@code /api/subscribe}. */
class HttpSqlTest {
  private static final String ENDLESS = "SELECT count(*) FROM generate_series(1, 1000000000000)";

  private final SeraiProcess server = SeraiProcess.shared();
  private final Api api = new Api(server.http("/"));

  @Test
  void valuesKeepEveryDigitAndParametersStayText() throws Exception {
    JsonNode answer =
        api.sql(
            "SELECT $1::numeric AS n, $2::bigint, $3, $4::int[], $5::jsonb, $6::date, 7, true",
            "parameters",
            Arrays.asList(
                new BigDecimal("1.1000000000000000000010"),
                Long.MAX_VALUE,
                "'; --<b>😀",
                List.of(1, 2),
                Map.of("a", 1),
                null));
    assertThat(answer.path("rows").toString())
        .as(answer.toString())
        .isEqualTo(
            "[[\"1.1000000000000000000010\",\"9223372036854775807\",\"'; --<b>😀\",\"{1,2}\",\"{\\\"a\\\": 1}\",null,7,true]]");
    assertThat(answer.at("/columns/0")).hasToString("{\"name\":\"n\",\"type\":\"numeric\"}");
  }

  @Test
  void errorsAndNoticesHaveTheirFields() throws Exception {
    JsonNode error = api.sql("SELECT '😀'; SELECT nope").path("error");
    assertThat(error.path("sqlstate").asText()).isEqualTo("42703");
    assertThat(error.path("position").asInt()).isEqualTo(20);
    assertThat(api.sql("DROP TABLE IF EXISTS api_none").at("/notices/0/message").asText())
        .contains("api_none");
  }

  @Test
  void singleRefusesSeveralStatementsBeforeAnyRuns() throws Exception {
    String create = "CREATE TABLE api_single (n int);";
    assertThat(state(api.sql(create + "SELECT 1", "single", true))).isEqualTo("42601");
    assertThat(state(api.sql(create, "single", "yes"))).isEqualTo("22023");
    assertThat(api.sql(create, "single", true).path("command").asText()).isEqualTo("CREATE TABLE");
  }

  @Test
  void theRowLimitCutsTheAnswerButNoWrite() throws Exception {
    JsonNode cut = api.sql("SELECT * FROM generate_series(1, 2000000000)", "max_rows", 2);
    assertThat(cut.path("rows")).hasToString("[[1],[2]]");
    assertThat(cut.path("truncated").asBoolean()).isTrue();
    assertThat(api.sql("VALUES (1), (2)", "max_rows", 2).path("truncated")).hasToString("false");
    assertThat(api.sql("SELECT repeat('x', 6000000) FROM generate_series(1, 3)").path("rows"))
        .hasSize(2);

    JsonNode inserted =
        api.sql(
            "CREATE TABLE api_many (n int); INSERT INTO api_many SELECT * FROM generate_series(1, 9000) RETURNING n",
            "max_rows",
            1);
    assertThat(inserted.path("count").asInt()).isEqualTo(9000);
    assertThat(server.query("SELECT count(*) FROM api_many")).containsExactly("9000");
  }

  @Test
  void theTimeLimitHoldsWhateverTheSettings() throws Exception {
    assertThat(state(api.sql("SET statement_timeout = 0; " + ENDLESS, "timeout_ms", 50)))
        .isEqualTo("57014");
  }

  @Test
  void aTransactionLeftOpenIsAnError() throws Exception {
    assertThat(state(api.sql("BEGIN; CREATE TABLE api_open (n int)"))).isEqualTo("25001");
    assertThat(state(api.sql("TABLE api_open"))).isEqualTo("42P01");
  }

  @Test
  void aSlowStatementHoldsUpNothingElseAndEndsWithItsClient() throws Exception {
    server.execute("CREATE TABLE api_held (n int)");
    String probe = "BEGIN; SET lock_timeout = 20; LOCK TABLE api_held; COMMIT";
    String body =
        "{\"timeout_ms\": 600000, \"sql\": \"BEGIN; LOCK TABLE api_held; " + ENDLESS + "\"}";
    try (Socket client = api.raw("POST /api/sql", "localhost", body)) {
      await().until(() -> state(api.sql(probe)).equals("55P03"));
      assertThat(api.get("/health").statusCode()).isEqualTo(200);
    }
    await().until(() -> api.sql(probe).has("command"));
  }

  @Test
  void badRequestsAreRefused() throws Exception {
    for (String body :
        List.of(
            "",
            "[]",
            "{",
            "{}",
            "{\"sql\": 1}",
            "{\"sql\": \"SELECT 1\"} x",
            "{\"sql\": \"SELECT 1\", \"params\": []}",
            "{\"sql\": \"SELECT 1\", \"max_rows\": 0}",
            "{\"sql\": \"SELECT $1\", \"parameters\": 1}",
            "{\"sql\": \"SELECT $1\", \"parameters\": [1, 2]}",
            "{\"sql\": \"SELECT $1::numeric\", \"parameters\": [1e999999999]}",
            "{\"sql\": \"SELECT $1\", \"parameters\": [\"\\u0000\"]}",
            "{\"sql\": \"COPY (SELECT 1) TO STDOUT\"}",
            "[".repeat(5000))) {
      assertThat(api.send("POST", "/api/sql", body, "Authorization", Api.ADMIN).statusCode())
          .as(body)
          .isEqualTo(400);
    }
    assertThat(state(api.sql("SELECT 1" + " ".repeat(1 << 20)))).isEqualTo("54000");
    for (String query :
        List.of("", "?view=none", "?view=a;b", "?view=v&after=x", "?view=v&snapshot=2")) {
      assertThat(api.get("/api/subscribe" + query).statusCode()).as(query).isEqualTo(400);
    }
  }

  @Test
  void aPlanIsShownBeforeItsViewIsMade() throws Exception {
    server.execute("CREATE TABLE api_sale (region text, amount int)");
    String query = "SELECT region, sum(amount) FROM api_sale GROUP BY 1";
    String create = "CREATE MATERIALIZED VIEW api_sum AS " + query;
    List<String> before = server.query("EXPLAIN MAINTENANCE " + create);
    assertThat(before.get(0)).startsWith("Change of public.api_sale  (cost=");
    assertThat(server.query("EXPLAIN MAINTENANCE " + query)).startsWith(before.get(0));
    server.execute(create);
    assertThat(server.query("EXPLAIN MAINTENANCE api_sum")).isEqualTo(before);
    assertThat(state(api.sql("EXPLAIN MAINTENANCE " + create))).isEqualTo("42P07");
    assertThat(server.query("EXPLAIN MAINTENANCE " + create.replace("CREATE", "CREATE OR REPLACE")))
        .isEqualTo(before);
    assertThat(state(api.sql("EXPLAIN MAINTENANCE CREATE TABLE t (n int)"))).isEqualTo("42601");
    assertThat(api.sql("EXPLAIN MAINTENANCE SELECT nope").at("/error/position").asInt())
        .isEqualTo(28);
  }

  @Test
  void aSubscriptionSendsRowsThenChangesAndResumes() throws Exception {
    server.execute(
        "CREATE TABLE api_note (t text); INSERT INTO api_note VALUES (E'a\\n\\nb')",
        "CREATE MATERIALIZED VIEW \"api notes\" AS TABLE api_note");
    String path = "/api/subscribe?view=%22api+notes%22";
    String position;
    try (Stream<String> lines = api.lines(path, "Authorization", Api.ADMIN)) {
      Iterator<String> events = lines.iterator();
      assertThat(next(events, "columns").at("/columns/0/name").asText()).isEqualTo("t");
      assertThat(next(events, "changes").path("rows"))
          .hasToString("[{\"weight\":1,\"values\":[\"a\\n\\nb\"]}]");
      position = next(events, "progress").path("timestamp").asText();
      assertThat(events.next()).isEqualTo("id: " + position);
      server.execute("DELETE FROM api_note");
      assertThat(next(events, "changes").at("/rows/0/weight").asInt()).isEqualTo(-1);
    }
    try (Stream<String> lines =
        api.lines(path, "Authorization", Api.ADMIN, "Last-Event-ID", position)) {
      Iterator<String> events = lines.iterator();
      assertThat(next(events, "columns").path("snapshot")).hasToString("false");
      assertThat(next(events, "changes").at("/rows/0/weight").asInt()).isEqualTo(-1);
      server.execute("DROP MATERIALIZED VIEW \"api notes\"");
      assertThat(next(events, "failure").path("message").asText()).contains("dropped");
    }
  }

  @Test
  void subscriptionsAreLimitedAndEndWithTheirClients() throws Exception {
    server.execute("CREATE MATERIALIZED VIEW api_one AS SELECT 1");
    List<Socket> clients = new ArrayList<>();
    Callable<Integer> subscribe =
        () -> {
          clients.add(api.raw("GET /api/subscribe?view=api_one", "localhost", ""));
          return Api.statusOf(clients.get(clients.size() - 1));
        };
    try {
      while (subscribe.call() == 200) {
        assertThat(clients).hasSizeLessThanOrEqualTo(64);
      }
      assertThat(api.get("/api/subscribe?view=api_one").body()).contains("53300");
      assertThat(api.sql("SELECT 1").path("rows")).hasToString("[[1]]");
      clients.get(0).close();
      await().until(() -> subscribe.call() == 200);
    } finally {
      for (Socket client : clients) {
        client.close();
      }
    }
    await().until(() -> api.get("/api/subscribe?view=api_one&after=1").statusCode() == 400);
  }

  static JsonNode next(Iterator<String> lines, String event) throws IOException {
    Iterators.find(lines, ("event: " + event)::equals);
    return Api.JSON.readTree(lines.next().substring("data: ".length()));
  }

  private static String state(JsonNode answer) {
    return answer.at("/error/sqlstate").asText();
  }
}
