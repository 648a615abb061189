package io.serai.warehouse.repository;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.WarehouseFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LineageTest extends WarehouseFixture {
  @BeforeEach
  void createTables() {
    run(
        """
        CREATE TABLE c (id int PRIMARY KEY, region text, sex char(1), boss int, tags text[]);
        CREATE TABLE o (id int PRIMARY KEY, c int, net int, state text,
          gross int GENERATED ALWAYS AS (net * 2) STORED)
        """);
  }

  /** As "source role" for what decides the rows, and else "source role target". */
  private List<String> edges(String target, String condition) {
    return rows(
        """
        SELECT DISTINCT concat_ws(' ', concat_ws('.', substr(source_table, 8), source_column), role,
          CASE WHEN NOT whole_row THEN target_column END)
        FROM repository.lineage WHERE target_table = '%s' AND %s
        """
            .formatted(target, condition));
  }

  private void assertTraces(String query, String expected) {
    run("CREATE VIEW v AS " + query);
    assertThat(edges("public.v", "direct"))
        .as(query)
        .containsExactlyInAnyOrder(expected.split(", "));
    run("DROP VIEW v");
  }

  @Test
  void tellsTheRolesApart() {
    String expected =
        "c.region value region, o.net value s, c.id join, o.c join, o.state filter, c.region group";
    assertTraces(
        "SELECT region, sum(net) s FROM c JOIN o ON o.c = c.id WHERE state = 'x' GROUP BY 1",
        expected);
    assertTraces(
        "SELECT region, sum(net) s FROM c, o WHERE o.c = c.id AND state = 'x' GROUP BY ROLLUP (1)",
        expected);
    assertTraces(
        "SELECT region, sum(net) s FROM c RIGHT JOIN o ON o.c = c.id WHERE state = 'x' GROUP BY 1",
        expected);
    assertTraces(
        "SELECT c FROM o GROUP BY c HAVING sum(net) > max(id)",
        "o.c value c, o.c group, o.net filter, o.id filter");
    assertTraces("SELECT id FROM o ORDER BY net", "o.id value id");
    assertTraces("SELECT id FROM o ORDER BY net LIMIT 3", "o.id value id, o.net filter");
    assertTraces(
        "SELECT DISTINCT ON (c) id FROM o ORDER BY c, net",
        "o.id value id, o.c group, o.net filter");
    assertTraces("SELECT id, relname FROM o, pg_class", "o.id value id");
    assertTraces("SELECT count(*) FROM o", "o value");
    assertTraces("SELECT id + random() x FROM o", "o.id value x");
  }

  @Test
  void seesThroughSubqueriesAndLeavesOutWhatTheyDoNotUse() {
    assertTraces(
        "WITH w AS (SELECT * FROM o) SELECT net FROM (SELECT * FROM w) s", "o.net value net");
    assertTraces(
        "SELECT region FROM c WHERE EXISTS (SELECT * FROM o WHERE o.c = c.id AND net > 1)",
        "c.region value region, c.id join, o.c join, o.net filter");
    assertTraces(
        "SELECT region FROM c WHERE id IN (SELECT c FROM o)",
        "c.region value region, c.id filter, o.c filter");
    assertTraces(
        "SELECT region, (SELECT max(net) FROM o WHERE o.c = c.id) m FROM c",
        "c.region value region, o.net value m, c.id join m, o.c join m");
    assertTraces(
        "SELECT n FROM c LEFT JOIN LATERAL (SELECT net + boss n FROM o WHERE o.c = c.id) s ON true",
        "o.net value n, c.boss value n, c.id join, o.c join");
    assertTraces(
        "SELECT t FROM c, unnest(tags) WITH ORDINALITY u(t, i)", "c.tags value t, c.tags join");
    assertTraces("SELECT ARRAY(SELECT net FROM o) a", "o.net value a");
  }

  @Test
  void followsSetOperationsWindowsAndRecursion() {
    assertTraces("SELECT id FROM c UNION ALL SELECT net FROM o", "c.id value id, o.net value id");
    assertTraces(
        "SELECT id FROM c EXCEPT SELECT c FROM o", "c.id value id, c.id filter, o.c filter");
    assertTraces(
        "SELECT id FROM c INTERSECT SELECT c FROM o",
        "c.id value id, o.c value id, c.id join, o.c join");
    assertTraces(
        "SELECT id, sum(net) OVER (PARTITION BY c ORDER BY state) s FROM o",
        "o.id value id, o.net value s, o.c group s, o.state value s");
    assertTraces(
        """
        WITH RECURSIVE r(a, b, d) AS (
          SELECT 1, 1, id FROM c WHERE boss IS NULL UNION ALL SELECT b, d, net FROM r JOIN o ON o.id = 7)
        SELECT a FROM r
        """,
        "c.id value a, o.net value a, c.boss filter, o.id join");
  }

  @Test
  void reachesTheTablesBehindViewsOnViews() {
    run(
        "CREATE VIEW a AS SELECT c, gross FROM o WHERE state = 'paid'",
        "CREATE MATERIALIZED VIEW b AS SELECT c, sum(gross) total FROM a GROUP BY c",
        "CREATE VIEW d AS SELECT total FROM b WHERE c > 0");
    assertThat(edges("public.d", "direct"))
        .containsExactlyInAnyOrder("b.total value total", "b.c filter");
    assertThat(edges("public.d", "NOT direct"))
        .containsExactlyInAnyOrder(
            "o.gross value total",
            "o.net value total",
            "o.state filter",
            "o.c group",
            "o.c filter");
    assertThat(edges("public.o", "true")).containsExactly("o.net value gross");

    run(
        "CREATE OR REPLACE VIEW a AS SELECT c, id AS gross FROM o",
        "ALTER TABLE o RENAME TO sale",
        "ALTER TABLE sale RENAME c TO buyer");
    assertThat(edges("public.d", "NOT direct"))
        .containsExactlyInAnyOrder("sale.id value total", "sale.buyer group", "sale.buyer filter");
  }

  @Test
  void keepsWhatIsLeftOfASuspendedView() {
    run(
        "CREATE MATERIALIZED VIEW m AS SELECT id, boss + 1 b FROM c WHERE region = 'x'",
        "CREATE VIEW n AS SELECT id FROM m",
        "ALTER TABLE c DROP boss");
    assertThat(rows("SELECT state FROM repository.physical_table WHERE table_name = 'public.m'"))
        .containsExactly("suspended");
    assertThat(edges("public.m", "true"))
        .containsExactlyInAnyOrder("c.id value id", "c.region filter");
    assertThat(edges("public.n", "role = 'value'"))
        .containsExactlyInAnyOrder("c.id value id", "m.id value id");
  }

  @Test
  void spellsAResolutionAsItWasMeant() {
    run(
        "CREATE VIEW v AS SELECT now() t, count(DISTINCT net) n, rank() OVER (ORDER BY c DESC) r FROM o GROUP BY c");
    assertThat(rows("SELECT resolution FROM repository.column_map WHERE target_table = 'public.v'"))
        .containsExactlyInAnyOrder(
            "now()", "count(DISTINCT o.net)", "rank() OVER (ORDER BY o.c DESC)");
  }

  @Test
  void followsAPathway() {
    run(
        "CREATE SCHEMA shop; CREATE SCHEMA crm",
        "CREATE TABLE shop.customer (id int PRIMARY KEY, name text, city text)",
        "CREATE TABLE crm.client (id int PRIMARY KEY, name text)",
        "CREATE PATHWAY p FROM shop, crm TO sales AS $$ SOURCE crm: renameRel(<<client>>, <<customer>>) $$");
    assertThat(
            rows(
                """
                SELECT source_table, source_column, target_kind FROM repository.lineage
                WHERE target_table = 'sales.customer' AND target_column = 'name' AND role = 'value'
                """))
        .containsExactlyInAnyOrder("shop.customer|name|pathway", "crm.client|name|pathway");
  }

  @Test
  void mapsColumnsAndCodesWithTheirResolution() {
    run(
        """
        CREATE VIEW v AS SELECT CASE sex WHEN 'M' THEN 'male' WHEN 'F' THEN 'female' ELSE '?' END g,
          CASE WHEN state IN ('a', 'b') THEN 1 WHEN net > 5 THEN 2 WHEN state = 'c' THEN 3 END k,
          sum(n * 2) s, count(*) n
        FROM c JOIN (SELECT *, net + 1 n FROM o) o ON o.c = c.id WHERE region <> 'x' GROUP BY 1, 2
        """);
    assertThat(
            rows(
                "SELECT source_column, source_value, target_column, target_value FROM repository.domain_map"))
        .containsExactlyInAnyOrder(
            "sex|M|g|male", "sex|F|g|female", "sex|null|g|?", "state|a|k|1", "state|b|k|1");
    assertThat(
            rows(
                "SELECT source_table, source_column, resolution FROM repository.column_map WHERE target_column IN ('s', 'n', 'gross')"))
        .containsExactlyInAnyOrder(
            "public.o|net|sum((o.net + 1) * 2)",
            "public.o|null|count(*)",
            "public.c|null|count(*)",
            "public.o|net|net * 2");
    assertThat(
            rows(
                "SELECT value FROM repository.domain_value WHERE column_name = 'g' ORDER BY position"))
        .containsExactly("male", "female", "?");
    assertThat(rows("SELECT rule FROM repository.business_rule WHERE kind = 'filter'"))
        .containsExactly("c.region <> 'x'");
  }
}
