package io.serai.acceptance.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.core.remote.Keep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What Serai asks of a source, by the source's own log, and what it stores, by its files. */
class SourceBurdenTest {
  /** The tests' own statements name their tables with no schema. */
  private static final Pattern READ =
      Pattern.compile("(?i)(FROM|COPY)\\s+(ONLY\\s+)?\"?public\"?\\.\"?(parcel|depot)\\b");

  private static final String WEIGHTS =
      "SELECT city, sum(weight), min(weight) FROM @.parcel JOIN @.depot ON depot.id = depot GROUP BY 1";

  private static SeraiProcess server;

  private Mirroring m;
  private int logged;

  @BeforeAll
  static void start() {
    server = SeraiProcess.start(Map.of());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void create() throws SQLException {
    m = new Mirroring(server, PostgresServer.second());
    m.write(
        """
        CREATE TABLE depot (id int PRIMARY KEY, city text);
        CREATE TABLE parcel (id serial PRIMARY KEY, depot int, weight int, label text);
        INSERT INTO depot SELECT i, 'city ' || i % 7 FROM generate_series(0, 19999) i;
        INSERT INTO parcel (depot, weight) SELECT i, i FROM generate_series(1, 100) i""",
        "ALTER DATABASE " + m.database + " SET log_statement = 'all'");
    newReads();
  }

  @AfterEach
  void drop() throws SQLException {
    m.close();
  }

  @Test
  void auxiliaryViewsAreReadOnceAndNotAgainAfterAStopOrAKill() throws SQLException {
    m.attach("keep = 'auxiliary'");
    m.createView("weights", WEIGHTS);
    m.createView("total", "SELECT sum(weight) FROM @.parcel");
    m.assertViews("weights", "total");
    assertThat(newReads()).as("the fill").isNotEmpty();

    m.createView("again", "SELECT * FROM (" + WEIGHTS + ") w WHERE sum > 3");
    changeAndCompare();
    m.serai("DROP MATERIALIZED VIEW @_weights");
    server.stop();
    change();
    server.start();
    m.reconnect();
    changeAndCompare();
    change();
    server.kill();
    change();
    server.start();
    m.reconnect();
    changeAndCompare();
    m.write("TRUNCATE parcel");
    changeAndCompare();
    assertThat(newReads()).isEmpty();
  }

  @Test
  void maintenanceQueriesFollowCommitsAndNotRows() throws SQLException {
    m.attach("keep = 'nothing'");
    m.createView(
        "weights",
        "SELECT city, sum(weight) FROM @.parcel JOIN @.depot ON depot.id = depot GROUP BY 1");
    m.assertViews("weights");
    newReads();
    for (int rows : List.of(1, 100, 10_000)) {
      m.write(
          "INSERT INTO parcel (depot, weight) SELECT i, i FROM generate_series(1, %d) i"
              .formatted(rows));
      m.assertViews("weights");
      assertThat(newReads()).as("for %d rows", rows).hasSize(1);
    }
  }

  /** The copy shows that the search can find a value, in spite of compression. */
  @ParameterizedTest
  @EnumSource
  void aColumnThatNoViewUsesReachesNoFileUnlessItIsCopied(Keep keep) throws Exception {
    String marker = "Zq8" + keep.name().substring(0, 3) + "x7Kw";
    String insert =
        "INSERT INTO parcel (depot, weight, label) SELECT i, i, '%s' || i || repeat(md5(i::text), 60)"
            + " FROM generate_series(1, %d) i";
    m.write(insert.formatted(marker, 50));
    m.attach("keep = '" + keep + "'");
    m.createView("weights", WEIGHTS);
    m.createView("ratio", "SELECT sum(100 / weight) FROM @.parcel");
    m.assertViews("weights");
    assertThat(m.query("SELECT max(label) FROM @.parcel").get(0)).startsWith(marker);
    m.write(
        "UPDATE parcel SET weight = 0, label = label || '.' WHERE id > 140",
        "DELETE FROM parcel WHERE id = 130");
    m.assertViews("weights");

    // A transaction of 40 MB is staged in files, which go when it commits.
    Set<String> places = new TreeSet<>();
    m.pause();
    m.write(insert.formatted(marker, 20_000));
    m.resume();
    CompletableFuture<Void> synced =
        CompletableFuture.runAsync(() -> server.execute("SYNC " + m.name));
    do {
      places.addAll(placesOf(marker, server.data().resolve("epochs")));
    } while (!synced.isDone());
    m.assertViews("weights");
    places.addAll(placesOf(marker, server.data()));
    m.write("ALTER TABLE parcel DROP label");
    m.assertViews("weights");
    m.serai("CHECKPOINT");
    places.addAll(placesOf(marker, server.data()));

    assertThat(server.log()).doesNotContain(marker);
    if (keep == Keep.COPY) {
      assertThat(places).contains("epochs", "log", "chunks");
    } else {
      assertThat(places).isEmpty();
    }
  }

  private void change() {
    m.write(
        "INSERT INTO parcel (depot, weight) SELECT i, i % 9 FROM generate_series(1, 200) i",
        "UPDATE parcel SET depot = depot + 1, weight = weight + 1 WHERE id % 5 = 0",
        "DELETE FROM parcel WHERE weight = 0; UPDATE depot SET city = city || '+' WHERE id = 9");
  }

  private void changeAndCompare() throws SQLException {
    change();
    m.assertViews("again", "total");
  }

  /** The reads of the tables that the source has logged since the last call. */
  private List<String> newReads() {
    String log = m.postgres.log();
    String recent = log.substring(logged);
    logged = log.length();
    // The log repeats a statement for each further batch of its rows.
    return READ.matcher(recent.replaceAll("execute fetch from .*", ""))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** The entries of Serai's folder under which a file holds the text. */
  private static Set<String> placesOf(String text, Path folder) throws IOException {
    Set<String> places = new TreeSet<>();
    for (Path file : MoreFiles.fileTraverser().breadthFirst(folder)) {
      try {
        if (Files.isRegularFile(file) && Files.readString(file, ISO_8859_1).contains(text)) {
          places.add(server.data().relativize(file).getName(0).toString());
        }
      } catch (NoSuchFileException e) {
        // Serai deleted it meanwhile.
      }
    }
    return places;
  }
}
