package io.serai.acceptance.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.ConsumerTemplate;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

/** Camel's own components for databases, over JDBC. */
class CamelClientsTest {
  @Test
  void sqlAndJdbcEndpointsGiveWhatTheyGiveOnPostgres() throws Exception {
    PostgresServer postgres = PostgresServer.shared();
    List<Object> expected =
        exercise(postgres.url(postgres.createDatabase("camel")), PostgresServer.USER);

    assertThat(exercise(SeraiProcess.shared().url(), SeraiProcess.USER))
        .isEqualTo(expected)
        .contains(List.of(Map.of("done", 1L)));
  }

  private static List<Object> exercise(String url, String user) throws Exception {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url);
    source.setUser(user);
    source.setPassword(SeraiProcess.PASSWORD);
    try (CamelContext camel = new DefaultCamelContext()) {
      camel.getRegistry().bind("db", source);
      camel.start();
      ProducerTemplate send = camel.createProducerTemplate();
      send.sendBody(
          "jdbc:db",
          "CREATE TABLE camel_job (id integer PRIMARY KEY, name text, done boolean DEFAULT false)");
      send.sendBody(
          "sql:INSERT INTO camel_job (id, name) VALUES (:#id, :#name)?dataSource=#db&batch=true",
          List.of(
              Map.of("id", 1, "name", "one"),
              Map.of("id", 2, "name", "two"),
              Map.of("id", 3, "name", "three")));

      List<Object> results = new ArrayList<>();
      results.add(
          send.requestBodyAndHeader(
              "sql:SELECT * FROM camel_job WHERE id IN (:#in:ids) ORDER BY id?dataSource=#db",
              null,
              "ids",
              List.of(1, 3)));
      results.add(
          send.requestBody(
              "sql:SELECT name FROM camel_job WHERE id = #?dataSource=#db&outputType=SelectOne",
              2));
      results.add(
          send.requestBodyAndHeader(
              "jdbc:db?useHeadersAsParameters=true&readSize=2",
              "SELECT name FROM camel_job WHERE id >= :?least ORDER BY id",
              "least",
              1));

      ConsumerTemplate poll = camel.createConsumerTemplate();
      results.add(
          poll.receiveBody(
              "sql:SELECT id, name FROM camel_job WHERE id = 2?dataSource=#db&initialDelay=0"));
      send.sendBody("sql:UPDATE camel_job SET done = true WHERE id = #?dataSource=#db", 2);
      results.add(send.requestBody("jdbc:db", "SELECT count(*) AS done FROM camel_job WHERE done"));
      return results;
    }
  }
}
