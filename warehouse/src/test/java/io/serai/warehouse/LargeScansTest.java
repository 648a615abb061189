package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables large enough to be shared by threads, and to be filtered by the keys of a join. */
class LargeScansTest extends WarehouseFixture {
  private static final List<String> QUERIES =
      """
      SELECT count(*), count(k), sum(k), min(tag), max(amount), avg(amount), bit_xor(id) FROM big
      SELECT count(*), sum(k), min(tag) FROM big WHERE id % 2 = 2
      SELECT tag, id % 3, count(*), sum(amount) FROM big GROUP BY 1, 2
      SELECT k, tag, count(*) FROM big WHERE k < 20 OR k IS NULL GROUP BY 1, 2
      SELECT count(*), sum(n) FROM (SELECT id, tag, count(*) n FROM big GROUP BY 1, 2) s
      SELECT count(DISTINCT k), sum(amount::float8 / 7) FROM big
      SELECT md5(string_agg(tag, ',' ORDER BY id)) FROM big
      SELECT id FROM big JOIN few USING (k)
      SELECT count(*) FROM big JOIN few ON big.k IS NOT DISTINCT FROM few.k
      SELECT count(*) FROM big a, big b, few WHERE a.k = few.k AND b.id = a.id + 1
      SELECT count(*) FROM big JOIN few ON id = far
      SELECT count(*), count(id) FROM few LEFT JOIN big USING (k)
      SELECT count(*), count(far) FROM big LEFT JOIN few USING (k)
      SELECT count(*), count(far), count(id) FROM big FULL JOIN few USING (k)
      SELECT count(*) FROM big WHERE k IN (SELECT k FROM few)
      SELECT count(*) FROM big WHERE k NOT IN (SELECT k FROM few WHERE k > 0)
      SELECT far, k IN (SELECT k FROM big) FROM few
      SELECT far FROM few WHERE NOT EXISTS (SELECT FROM big WHERE big.k = few.k AND id > far)
      SELECT far, (SELECT 100 / (count(*) - 1) FROM big WHERE big.k = few.k) FROM few
      WITH s AS (SELECT k, count(*) n FROM big GROUP BY k) \
      SELECT n, (SELECT sum(n) FROM s) FROM s JOIN few USING (k)
      SELECT id FROM big WHERE k = 5 LIMIT 3 OFFSET 100
      SELECT k FROM few INTERSECT SELECT k FROM big
      SELECT k FROM few EXCEPT SELECT k FROM big"""
          .lines()
          .toList();

  @Test
  void theyGiveWhatAPlainScanGives() {
    run(
        "CREATE TABLE big (id int PRIMARY KEY, k int, tag text, amount numeric(9,2))",
        """
        INSERT INTO big SELECT g, nullif(g % 1000, 999), 'longer than a word ' || g % 5, g / 100.0
        FROM generate_series(1, 140000) g""",
        "CREATE TABLE few (k bigint, far bigint)",
        "INSERT INTO few VALUES (0, 7), (5, 139999), (5, 9000000000), (NULL, -9), (4000, NULL)",
        "CHECKPOINT");
    List<List<String>> answers = answers();
    assertThat(rows("EXPLAIN ANALYZE SELECT count(*) FROM big JOIN few ON big.k = few.k + 1"))
        .contains(
            "Scanned public.big: chunks read=5 skipped=0, rows read=140000 skipped=0 kept=420");
    fails("22012", "SELECT sum(1 / (id - 139000)) FROM big");

    // A table that its transaction has written is scanned in the plain way.
    run("BEGIN", "INSERT INTO big VALUES (0)", "DELETE FROM big WHERE id = 0");
    assertThat(rows("EXPLAIN ANALYZE SELECT count(*) FROM big JOIN few ON big.k = few.k + 1"))
        .anyMatch(line -> line.endsWith("kept=140000"));
    assertThat(answers).containsExactlyElementsOf(answers());
  }

  private List<List<String>> answers() {
    return QUERIES.stream().map(query -> rows(query).stream().sorted().toList()).toList();
  }
}
