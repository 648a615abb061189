package io.serai.modeling.vault;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A warehouse for a test class, in which each test starts with an empty schema {@code s} and no
 * vault.
 */
abstract class VaultBench {
  @TempDir static Path folder;
  static Warehouse warehouse;

  @BeforeAll
  static void open() {
    warehouse = Warehouse.open(folder);
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @BeforeEach
  void clear() {
    rows("SHOW VAULTS").forEach(it -> run("DROP VAULT " + it.split("\\|")[0] + " CASCADE"));
    run("DROP SCHEMA IF EXISTS s, t CASCADE; CREATE SCHEMA s; CREATE SCHEMA t");
  }

  static void run(String sql) {
    warehouse.execute("SET search_path = s, public; " + sql);
  }

  /** Each row's values, between bars. */
  static List<String> rows(String sql) {
    return warehouse.execute("SET search_path = s, public; " + sql).rows().stream()
        .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  /** The proposed hubs, links and satellites, each as its name and its payload. */
  static List<String> proposal(String fromAndOptions) {
    return warehouse.execute("EXPLAIN CREATE VAULT dv FROM " + fromAndOptions).rows().stream()
        .filter(it -> it.get("kind", String.class).matches("hub|link|(link )?satellite"))
        .map(it -> it.get("name") + "(" + it.get("columns") + ")")
        .toList();
  }

  static List<String> columns(String relation) {
    return warehouse.execute("SELECT * FROM " + relation).columns().stream()
        .map(ResultColumn::name)
        .toList();
  }

  static void assertRefused(String sql, String state, String... words) {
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
