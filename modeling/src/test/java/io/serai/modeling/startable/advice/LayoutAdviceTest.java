package io.serai.modeling.startable.advice;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.warehouse.Result;
import io.serai.warehouse.Row;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trips between stations, which lie in towns, which lie in counties. */
class LayoutAdviceTest {
  private static final String STAR =
      " FROM trip JOIN station ON origin_id = station.id JOIN town ON town_id = town.id ";

  @TempDir Path folder;
  private Warehouse warehouse;

  @BeforeEach
  void createStar() {
    warehouse = Warehouse.open(folder);
    warehouse.execute(
        """
        CREATE TABLE town (id int PRIMARY KEY, town text, county text, land text);
        CREATE TABLE station (id int PRIMARY KEY, town_id int REFERENCES town, zone int);
        CREATE TABLE trip (id bigint PRIMARY KEY, origin_id int REFERENCES station, year int,
          tenant int, status text, fleet text, ticket text, fare int, notes json);
        INSERT INTO town SELECT g, 'town ' || g, 'county ' || g / 4, 'land ' || g / 12
          FROM generate_series(0, 35) g;
        INSERT INTO station SELECT g, g % 36, g % 5 FROM generate_series(0, 179) g;
        INSERT INTO trip SELECT g, nullif(g % 181, 180), 2020 + g / 1000, g % 7,
          CASE WHEN g % 11 = 0 THEN 'lost' ELSE 'done' END, 'blue', 'ticket ' || g, g % 13
          FROM generate_series(0, 3999) g""");
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void aSkewedConstantOrNearlyUniqueColumnIsNoPartition() {
    run(9, "SELECT count(*) FROM trip WHERE fleet = 'blue'");
    run(8, "SELECT count(*) FROM trip WHERE ticket > 'ticket 7'");
    run(7, "SELECT count(*) FROM trip WHERE status = 'lost'");
    assertThat(layout()).isEqualTo("; status ticket");
    run(2, "SELECT count(*) FROM trip WHERE year = 2021");
    assertThat(layout()).isEqualTo("year; status ticket");
  }

  @Test
  void runsCountAndNotPatterns() {
    run(1, "SELECT count(*) FROM trip WHERE year = 2021");
    run(1, "SELECT sum(fare) FROM trip WHERE year > 2021");
    run(3, "SELECT year, sum(fare) FROM trip WHERE tenant = 1 GROUP BY year ORDER BY 2, 1");
    assertThat(advice())
        .map(Row::values)
        .containsExactly(
            List.of(
                1,
                "tenant",
                "partition",
                3L,
                0L,
                0L,
                7,
                "filtered in 3 of 5 queries, the most of any evenly spread column;"
                    + " the commonest of its 7 values has 14% of the rows"),
            List.of(2, "year", "bucket", 2L, 3L, 3L, 4, "2 filters, 3 groupings and 3 orderings"));
  }

  @Test
  void columnsThatAreFilteredTogetherShareThePartitionCoarsestFirst() {
    run(9, "SELECT fare, count(*) FROM trip WHERE tenant = 1 AND year = 2021 GROUP BY fare");
    run(1, "SELECT count(*) FROM trip WHERE tenant = 2");
    assertThat(layout()).isEqualTo("year tenant; fare");
  }

  @Test
  void aHierarchyInASnowflakeGoesFromCoarseToFineDespiteAStray() {
    warehouse.execute(
        """
        INSERT INTO town VALUES (99, 'town 1', 'county 8', 'land 0');
        INSERT INTO station VALUES (999, 99, 0);
        UPDATE trip SET origin_id = 999 WHERE id = 0""");
    run(9, "SELECT count(*) FROM trip WHERE year = 2021");
    run(4, "SELECT count(*)" + STAR + "WHERE town.town = 'town 1'");
    run(2, "SELECT count(*)" + STAR + "WHERE county = 'county 1'");
    run(1, "SELECT land, count(*)" + STAR + "GROUP BY land");
    assertThat(layout()).isEqualTo("year; land county town");
  }

  @Test
  void onlyTheLastHierarchyKeepsLevelsThatAreSeldomFiltered() {
    run(9, "SELECT count(*) FROM trip WHERE year = 2021");
    run(5, "SELECT town.town, count(*)" + STAR + "WHERE land = 'land 1' GROUP BY 1");
    assertThat(layout()).isEqualTo("year; land town");
    run(3, "SELECT count(*)" + STAR + "WHERE zone = 1");
    assertThat(layout()).isEqualTo("year; land zone");
  }

  @Test
  void onlyQueriesOfThisFactCount() {
    warehouse.execute("CREATE TABLE repair (station_id int REFERENCES station)");
    run(5, "SELECT count(*) FROM repair JOIN station ON station_id = id WHERE zone = 1");
    run(5, "SELECT count(*) FROM town WHERE land = 'land 1'");
    run(5, "UPDATE trip SET fare = 1 WHERE tenant = 9");
    assertThat(advice()).isEmpty();
    run(1, "SELECT count(*) FROM trip WHERE origin_id IN (SELECT id FROM station WHERE zone = 1)");
    assertThat(layout()).isEqualTo("zone; ");
  }

  @Test
  void aDimensionCountsInTheRoleThatWasJoined() {
    warehouse.execute("ALTER TABLE trip ADD goal_id int REFERENCES station");
    warehouse.execute("UPDATE trip SET goal_id = id % 179");
    run(1, "SELECT count(*) FROM trip JOIN station s ON goal_id = s.id WHERE zone = 1");
    assertThat(layout()).isEqualTo("goal_zone; ");
  }

  @Test
  void queriesThatAViewAnswersCount() {
    warehouse.execute(
        "CREATE MATERIALIZED VIEW daily AS SELECT year, count(*) FROM trip GROUP BY year; SYNC");
    warehouse.execute("TABLE daily");
    run(2, "SELECT count(*) FROM trip WHERE year = 2021");
    assertThat(layout()).isEqualTo("year; ");
    String answers = "SELECT count(*) FROM repository.query_statistics WHERE view_name IS NOT NULL";
    assertThat(warehouse.execute(answers).value(Long.class)).isEqualTo(2);
  }

  @Test
  void queriesThatAStartableAnswersOrThatNameItCount() {
    warehouse.execute("CREATE STARTABLE wide FROM trip");
    run(3, "SELECT count(*)" + STAR + "WHERE county = 'county 1'");
    warehouse.execute("ALTER TABLE trip RENAME tenant TO client");
    String name = warehouse.execute("TABLE wide LIMIT 0").columns().get(3).name();
    run(2, "SELECT count(*) FROM wide WHERE " + name + " = 1");
    assertThat(layout()).isEqualTo("county; client");
  }

  @Test
  void theWorkloadOutlastsRenamesAndRestarts() {
    run(2, "SELECT count(*)" + STAR + "WHERE year = 2021 GROUP BY county, tenant");
    warehouse.execute("ALTER TABLE trip RENAME year TO \"Year of trip\"");
    warehouse.execute("ALTER TABLE town RENAME TO place; ALTER TABLE trip DROP tenant");
    warehouse.close();
    warehouse = Warehouse.open(folder);
    assertThat(layout()).isEqualTo("Year of trip; county");
  }

  @Test
  void usesGoWithTheirPatterns() {
    run(1, "SELECT count(*) FROM trip WHERE year = 2021");
    assertThat(advice()).hasSize(1);
    warehouse.execute("ALTER SYSTEM SET statistics_max_rows = 1");
    for (String column : List.of("town", "county", "land")) {
      run(1, "SELECT count(*) FROM town WHERE " + column + " = ''");
    }
    assertThat(advice()).isEmpty();
    String orphans =
        """
        SELECT count(*) FROM repository.query_pattern_use
        WHERE pattern_id NOT IN (SELECT id FROM repository.query_pattern)""";
    assertThat(warehouse.execute(orphans).value(Long.class)).isZero();
  }

  @Test
  void emptyTablesAreAdvisedByTheCountsAlone() {
    warehouse.execute("TRUNCATE trip, station, town");
    run(3, "SELECT * FROM trip WHERE id = 1");
    run(2, "SELECT count(*)" + STAR + "WHERE land = 'land 1' GROUP BY year");
    assertThat(layout()).isEqualTo("land; year id");
    assertThat(advice().iterator().next().get("reason")).asString().contains("too few rows");
  }

  @Test
  void theSampleCoversAllOfALargeTableAndWeighsItsCopies() {
    warehouse.execute(
        """
        CREATE TABLE reading (era int, meter int);
        INSERT INTO reading SELECT g / 40000, g % 5000 FROM generate_series(0, 199999) g""");
    run(2, "SELECT count(*) FROM reading WHERE era = 1 GROUP BY meter");
    Row era = warehouse.execute("ADVISE STARTABLE FROM reading").iterator().next();
    assertThat(era.get("reason")).asString().endsWith("its 5 values has 20% of the rows");
    warehouse.execute("INSERT INTO reading SELECT 0, 0 FROM generate_series(1, 300000)");
    assertThat(warehouse.execute("ADVISE STARTABLE FROM reading"))
        .map(row -> row.get("role"))
        .containsOnly("bucket");
  }

  @Test
  void whatIsNoTableIsRefused() {
    warehouse.execute("CREATE VIEW v AS TABLE trip");
    assertThatThrownBy(() -> warehouse.execute("ADVISE STARTABLE FROM v"))
        .hasMessageContaining("not a table");
    assertThatThrownBy(() -> warehouse.execute("ADVISE STARTABLE FROM nothing"))
        .hasMessageContaining("does not exist");
  }

  private void run(int times, String sql) {
    for (int i = 0; i < times; i++) {
      warehouse.execute(sql);
    }
  }

  private Result advice() {
    return warehouse.execute("ADVISE STARTABLE FROM trip");
  }

  private String layout() {
    Result advice = advice();
    return names(advice, "partition") + "; " + names(advice, "bucket");
  }

  private static String names(Result advice, String role) {
    return advice.rows().stream()
        .filter(row -> role.equals(row.get("role")))
        .map(row -> row.get("column_name", String.class))
        .collect(joining(" "));
  }
}
