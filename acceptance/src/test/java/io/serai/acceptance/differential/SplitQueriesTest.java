package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Queries whose state does not fit, so that they work through their keys a part at a time. */
class SplitQueriesTest {
  private static final String TABLES =
      """
      CREATE TABLE big (id int PRIMARY KEY, k bigint, tag text, amount numeric);
      INSERT INTO big SELECT g, nullif(g * 7 % 50000, 14), 'longer than a word ' || g % 45000,
        round(g % 30000, g % 7 / 4) FROM generate_series(1, 66000) g;
      CREATE TABLE few (k int);
      INSERT INTO few VALUES (7), (7), (21), (NULL), (-1)""";

  /** Each is summed up, so that no long result is sent. */
  private static final List<String> QUERIES =
      """
      SELECT tag, k % 2, count(*), sum(id), count(DISTINCT k) FROM big GROUP BY 1, 2
      SELECT k, string_agg(tag, ',' ORDER BY id) FROM big GROUP BY 1
      SELECT DISTINCT ON (amount) id FROM big ORDER BY amount, id DESC
      SELECT id, sum(id) OVER (PARTITION BY amount ORDER BY id) FROM big
      SELECT a.id, b.tag FROM big a JOIN big b ON a.k = b.id AND a.tag < b.tag
      SELECT a.id, b.id FROM big a JOIN big b ON a.tag = b.tag AND a.id < b.id
      SELECT a.id, c.id FROM big a, big b, big c WHERE a.k = b.id AND b.tag = c.tag AND a.k > c.k
      SELECT a.id, b.tag FROM big a JOIN big b ON a.k = b.id WHERE b.id % 1000 = 0
      SELECT a.tag, b.tag FROM big a FULL JOIN big b ON a.k = b.id
      SELECT id FROM big a WHERE NOT EXISTS (SELECT FROM big b WHERE b.k = a.k AND b.id <> a.id)
      SELECT id, id IN (SELECT k FROM big) FROM big
      SELECT k FROM few WHERE EXISTS (SELECT FROM big WHERE big.k = few.k)
      SELECT tag, k FROM big EXCEPT ALL SELECT tag, id * 7 FROM big"""
          .lines()
          .map("SELECT count(*), sum(ascii(md5(s::text)) * length(s::text)) FROM (%s) s"::formatted)
          .toList();

  @Test
  void theyAnswerAsPostgresDoes() throws SQLException {
    PostgresServer postgres = PostgresServer.shared();
    String database = postgres.createDatabase("split");
    postgres.execute(database, TABLES, "ANALYZE");
    List<String> jvm =
        List.of("-XX:TieredStopAtLevel=1", "-Xmx200m", "-Dserai.state.bytes=3000000");
    try (SeraiProcess serai = SeraiProcess.start(jvm, Map.of());
        Connection oracle = postgres.connect(database)) {
      serai.execute(TABLES);
      for (String sql : QUERIES) {
        assertThat(serai.query(sql)).as(sql).isEqualTo(SeraiProcess.query(oracle, sql));
      }
      assertThat(serai.query("SELECT b.tag FROM big a JOIN big b USING (tag) LIMIT 3")).hasSize(3);
      assertThatThrownBy(
              () ->
                  serai.query(
                      "SELECT count(b.id) FROM big a LEFT JOIN big b"
                          + " ON a.tag = b.tag AND 1 / (a.id + b.id - 2000) = 0"))
          .hasStackTraceContaining("division by zero");
    }
  }
}
