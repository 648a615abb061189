package io.serai.modeling.startable;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse for a test class, in which each test starts with a small star in schema s. */
abstract class StarBench {
  @TempDir static Path folder;
  static Warehouse warehouse;
  static Session session;

  @BeforeAll
  static void open() {
    warehouse = Warehouse.open(folder);
    session = warehouse.session();
    run("SET search_path = s");
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @BeforeEach
  void makeStar() {
    run("DROP SCHEMA IF EXISTS s CASCADE; CREATE SCHEMA s");
    run(
        """
        CREATE TABLE region (id int PRIMARY KEY, name text NOT NULL);
        CREATE TABLE store (id int PRIMARY KEY, name text, region_id int REFERENCES region);
        CREATE TABLE day (day_key int PRIMARY KEY, year int NOT NULL);
        CREATE TABLE sale (
          id int PRIMARY KEY, store_id int REFERENCES store, sold int REFERENCES day, amount int);
        INSERT INTO region SELECT i, 'region ' || i FROM generate_series(0, 3) i;
        INSERT INTO store SELECT i, 'store ' || i, nullif(i % 5, 4) FROM generate_series(0, 19) i;
        INSERT INTO day SELECT i, 2000 + i / 10 FROM generate_series(0, 49) i""");
    sell(1, 3000);
  }

  static void sell(int first, int last) {
    run(
        """
        INSERT INTO sale SELECT i, nullif(i % 21, 20), nullif(i * 7 % 51, 50), i % 100
        FROM generate_series(%s, %s) i"""
            .replace("% ", "%% ")
            .formatted(first, last));
  }

  static void restart() {
    close();
    open();
  }

  static void run(String sql) {
    session.execute(sql);
  }

  /** Each row's values, between bars. */
  static List<String> rows(String sql, Object... parameters) {
    return session.execute(sql, parameters).rows().stream()
        .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  static List<String> columns(String relation) {
    return session.execute("SELECT * FROM " + relation).columns().stream()
        .map(ResultColumn::name)
        .toList();
  }

  /** What SHOW STARTABLES says of the only one. */
  static Object shown(String column) {
    List<Row> rows = session.execute("SHOW STARTABLES").rows();
    assertThat(rows).hasSize(1);
    return rows.get(0).get(column);
  }

  static void assertExact(String startable, String fact) {
    assertThat(rows("VERIFY " + startable)).isEmpty();
    assertThat(rows("SELECT count(*) FROM " + startable))
        .isEqualTo(rows("SELECT count(*) FROM " + fact));
  }

  static void assertRefused(String sql, String state, String words) {
    assertThatThrownBy(() -> run(sql))
        .isInstanceOfSatisfying(
            SeraiException.class,
            e -> {
              Problem problem = e.problem();
              assertThat(problem.message() + " " + problem.detail() + " " + problem.hint())
                  .contains(words);
              assertThat(e.state().code()).isEqualTo(state);
            });
  }
}
