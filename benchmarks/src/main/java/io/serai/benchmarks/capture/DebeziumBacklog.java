package io.serai.benchmarks.capture;

import io.debezium.embedded.Connect;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.serai.acceptance.PostgresServer;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.connect.source.SourceRecord;

/** Timed from the first records to the last, which are counted and neither converted nor kept. */
record DebeziumBacklog(int rows) implements Backlog {
  @Override
  public double catchUp(Shop shop, int orders) throws IOException {
    shop.execute(
        "CREATE PUBLICATION everything FOR ALL TABLES",
        "SELECT pg_create_logical_replication_slot(current_database(), 'pgoutput')");
    shop.addOrders(orders);
    Counter counter = new Counter(orders);
    try (DebeziumEngine<ChangeEvent<SourceRecord, SourceRecord>> engine =
        DebeziumEngine.create(Connect.class)
            .using(settings(shop))
            .using(
                (success, message, failure) ->
                    counter.seconds.completeExceptionally(
                        new IllegalStateException(message, failure)))
            .notifying(counter)
            .build()) {
      new Thread(engine, "debezium").start();
      return counter.seconds.join();
    }
  }

  private static Properties settings(Shop shop) {
    Properties settings = new Properties();
    settings.setProperty("name", shop.database());
    settings.setProperty("topic.prefix", shop.database());
    settings.setProperty("connector.class", "io.debezium.connector.postgresql.PostgresConnector");
    settings.setProperty("database.hostname", PostgresServer.HOST);
    settings.setProperty("database.port", Integer.toString(shop.server().port()));
    settings.setProperty("database.user", PostgresServer.USER);
    settings.setProperty("database.dbname", shop.database());
    settings.setProperty("plugin.name", "pgoutput");
    settings.setProperty("slot.name", shop.database());
    settings.setProperty("publication.name", "everything");
    settings.setProperty("snapshot.mode", "no_data");
    settings.setProperty(
        "offset.storage", "org.apache.kafka.connect.storage.MemoryOffsetBackingStore");
    // With the defaults, the engine spends much of its time waiting for its next poll.
    settings.setProperty("poll.interval.ms", "10");
    settings.setProperty("max.batch.size", "4096");
    settings.setProperty("max.queue.size", "32768");
    settings.setProperty("extended.headers.enabled", "false");
    return settings;
  }

  private static final class Counter
      implements DebeziumEngine.ChangeConsumer<ChangeEvent<SourceRecord, SourceRecord>> {
    private final CompletableFuture<Double> seconds = new CompletableFuture<>();
    private final int expected;
    private int seen;
    private long start;

    Counter(int expected) {
      this.expected = expected;
    }

    @Override
    public void handleBatch(
        List<ChangeEvent<SourceRecord, SourceRecord>> records,
        DebeziumEngine.RecordCommitter<ChangeEvent<SourceRecord, SourceRecord>> committer)
        throws InterruptedException {
      if (records.isEmpty()) {
        return;
      }
      if (seen == 0) {
        start = System.nanoTime();
      }
      seen += records.size();
      committer.markProcessed(records.get(records.size() - 1));
      committer.markBatchFinished();
      if (seen >= expected) {
        seconds.complete((System.nanoTime() - start) / 1e9);
      }
    }
  }
}
