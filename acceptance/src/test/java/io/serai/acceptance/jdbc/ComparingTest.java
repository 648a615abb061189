package io.serai.acceptance.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.Relay;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A jdbc source that compares whole tables. */
class ComparingTest {
  @ParameterizedTest
  @EnumSource
  void insertsUpdatesDeletesAndDuplicatesArrive(Product product) throws SQLException {
    try (Polled shop =
        new Polled(
            product,
            "CREATE TABLE item (id int PRIMARY KEY, name varchar(30), stock int)",
            "CREATE TABLE visit (page varchar(30), hits int)",
            "INSERT INTO item VALUES (1, 'a rather long name', 0), (2, '', 5), (4, 'c', NULL)",
            "INSERT INTO visit VALUES ('a', 1), ('a', 1), ('a', 1), ('b', NULL), (NULL, NULL)")) {
      shop.attach();
      shop.assertMirrored("item", "visit");
      shop.change(
          "UPDATE item SET stock = NULL WHERE id = 1",
          "UPDATE item SET name = NULL WHERE id = 2",
          "UPDATE item SET id = 9 WHERE id = 4",
          "DELETE FROM visit WHERE page = 'a'",
          "INSERT INTO visit VALUES ('a', 1), ('b', NULL), ('b', 0)");
      shop.assertMirrored("item", "visit");
      shop.change("TRUNCATE TABLE item", "INSERT INTO item VALUES (7, 'new', 1)");
      shop.assertMirrored("item");
      assertThat(shop.schemaChanges()).isEmpty();
    }
  }

  @Test
  void onlyTheDifferenceIsLogged() throws Exception {
    try (Polled shop =
        new Polled(
            Product.H2,
            "CREATE TABLE item (id int PRIMARY KEY, name text) AS SELECT x, 'item ' || x FROM SYSTEM_RANGE(1, 9000)",
            "CREATE TABLE odd AS SELECT 'a' || CHAR(0) AS word")) {
      long empty = logBytes();
      shop.attach();
      shop.change();
      long loaded = logBytes();
      shop.change();
      shop.change("UPDATE item SET name = 'x' WHERE id = 5", "DELETE FROM item WHERE id = 8000");
      // The statistics of these statements are logged too.
      assertThat(logBytes() - loaded).isBetween(1L, 10_000L).isLessThan((loaded - empty) / 10);
      shop.assertMirrored("item");
    }
  }

  @ParameterizedTest
  @EnumSource
  void readersSeeOnlyWholeTransactions(Product product) throws Exception {
    try (Polled bank =
        new Polled(
            product,
            "CREATE TABLE debit (id int PRIMARY KEY, amount int)",
            "CREATE TABLE credit (amount int)",
            "INSERT INTO debit VALUES (1, 0)")) {
      bank.attach("poll_interval = '1 ms'");
      try (Connection teller = bank.begin()) {
        for (int i = 1; i <= 150; i++) {
          Polled.run(
              teller, "UPDATE debit SET amount = amount + 1", "INSERT INTO credit VALUES (1)");
          teller.commit();
          assertThat(bank.here("SELECT amount - (SELECT count(*) FROM @.credit) FROM @.debit"))
              .containsExactly("0");
        }
      }
      bank.change();
      bank.assertMirrored("debit", "credit");
    }
  }

  @ParameterizedTest
  @EnumSource
  void namesStayNames(Product product) throws SQLException {
    String table = "it's #1 :?x ? {d}_%";
    String quote = product == Product.MARIADB ? "`" : "\"";
    String quoted = quote + table + quote;
    try (Polled odd =
        new Polled(
            product,
            "CREATE TABLE %1$s (%2$sSelect%2$s int PRIMARY KEY, %2$sa%2$s%2$s; --%2$s int)"
                .formatted(quoted, quote),
            "INSERT INTO " + quoted + " VALUES (1, 2)")) {
      odd.attach();
      assertThat(odd.here("SELECT \"Select\", * FROM @.\"" + table + '"')).containsExactly("1|1|2");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aLockedTableIsWaitedFor(Product product) throws Exception {
    try (Polled shop = new Polled(product, "CREATE TABLE item (id int PRIMARY KEY)")) {
      shop.attach();
      String lock = product == Product.MARIADB ? "LOCK TABLES item WRITE" : "LOCK TABLE item";
      CompletableFuture<List<String>> synced;
      try (Connection migration = shop.begin(lock, "INSERT INTO item VALUES (1)")) {
        synced = CompletableFuture.supplyAsync(() -> shop.here("SYNC @"));
        Thread.sleep(300);
        migration.commit();
      }
      synced.join();
      shop.change();
      shop.assertMirrored("item");
      assertThat(shop.schemaChanges()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aLongReadGivesWayToDdl(Product product) throws Exception {
    try (Polled shop = new Polled(product, "CREATE TABLE item (name varchar(20))")) {
      int port = URI.create(shop.url.substring("jdbc:".length())).getPort();
      Stall stall = new Stall("stall here");
      try (Relay proxy = new Relay(port, () -> Relay.Valve.OPEN, stall::valve)) {
        shop.attachTo(shop.url.replace(":" + port, ":" + proxy.port()), "poll_interval = '10 ms'");
        shop.run("INSERT INTO item VALUES ('stall here')");
        stall.await();
        shop.change("ALTER TABLE item ADD stock int DEFAULT 1");
        shop.assertMirrored("item");
      }
    }
  }

  private static long logBytes() throws IOException {
    try (Stream<Path> files = Files.list(Polled.FOLDER.resolve("log"))) {
      long written = 0;
      for (Path file : files.toList()) {
        byte[] bytes = Files.readAllBytes(file);
        written += IntStream.range(0, bytes.length).filter(i -> bytes[i] != 0).count();
      }
      return written;
    }
  }
}
