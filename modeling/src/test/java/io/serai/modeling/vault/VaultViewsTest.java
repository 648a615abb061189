package io.serai.modeling.vault;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.type.Type;
import io.serai.warehouse.ResultColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The views must give back what the source's tables held, now and after each transaction. */
class VaultViewsTest extends VaultBench {
  private static final String TABLES =
      """
      CREATE TABLE a (id int PRIMARY KEY, name text, phone text, boss int REFERENCES a ON DELETE SET NULL);
      CREATE TABLE b (id int PRIMARY KEY);
      CREATE TABLE ab (a int REFERENCES a ON DELETE CASCADE, b int REFERENCES b ON DELETE CASCADE, n int, PRIMARY KEY (a, b));
      CREATE TABLE guessed (id int, note text);
      CREATE TABLE bag (x numeric, y numeric);
      CREATE TABLE t.other (code text PRIMARY KEY, valid_from int);
      CREATE VAULT dv FROM s, t WITH (satellites = 'a(phone) AS contact', hubs = 'other AS b')""";

  /** By the name of their views, the queries that the views must equal. */
  private static final Map<String, String> SOURCES =
      Map.of(
          "a", "SELECT id, name, phone, boss FROM %s",
          "ab", "SELECT a, b, n FROM %s",
          "b_s", "SELECT id FROM %s",
          "b_t", "SELECT code FROM %s",
          "guessed", "SELECT id, note FROM %s",
          "bag", "SELECT x, y FROM %s",
          "a_a", "SELECT a_id, boss_id FROM %s");

  private static final Map<String, String> ORIGINS =
      Map.of(
          "b_s", "s.b",
          "b_t", "t.other",
          "a_a", "(SELECT id, boss FROM s.a WHERE boss IS NOT NULL) AS r (a_id, boss_id)");

  /** Each question mark is a small number. */
  private static final List<String> CHANGES =
      List.of(
          "INSERT INTO a VALUES (?, 'n?', NULL, NULL) ON CONFLICT DO NOTHING",
          "UPDATE a SET name = 'n?' WHERE id <= ?",
          "UPDATE a SET phone = nullif('p?', 'p0') WHERE id = ?",
          "UPDATE a SET boss = (SELECT id FROM a WHERE id = ?) WHERE id >= ?",
          "DELETE FROM a WHERE id = ?",
          "INSERT INTO b VALUES (?), (?) ON CONFLICT DO NOTHING",
          "DELETE FROM b WHERE id = ?",
          "INSERT INTO ab SELECT a.id, b.id, ? FROM a, b ON CONFLICT DO NOTHING",
          "UPDATE ab SET n = ? WHERE a = ?",
          "INSERT INTO guessed VALUES (nullif(?, 0), 'g?'), (1, 'same')",
          "UPDATE guessed SET note = 'g?' WHERE id = ?",
          "DELETE FROM guessed WHERE note = 'g?'",
          "INSERT INTO bag VALUES (?, NULL), (NULL, NULL), (1.0, 1.00)",
          "DELETE FROM bag WHERE x = ?",
          "INSERT INTO t.other VALUES ('?', ?) ON CONFLICT (code) DO UPDATE SET valid_from = ?",
          "DELETE FROM t.other WHERE code = '?'");

  @Test
  void showTheStateAsOfAnyTime() {
    run(TABLES);
    for (String view : List.of("current_a", "dim_a", "pit_ab", "dim_a_a", "sat_guessed")) {
      run("CREATE MATERIALIZED VIEW public.m_%1$s AS TABLE dv.%1$s".formatted(view));
    }
    Map<String, Map<String, List<String>>> states = new LinkedHashMap<>();
    Random random = new Random(1);
    for (int i = 1; i <= 120; i++) {
      String change = CHANGES.get(random.nextInt(CHANGES.size()));
      run(
          Pattern.compile("\\?")
              .matcher(change)
              .replaceAll(it -> Integer.toString(random.nextInt(4))));
      if (i % 40 == 0) {
        Map<String, List<String>> state = state(name -> ORIGINS.getOrDefault(name, "s." + name));
        assertThat(state(name -> "dv.current_" + name)).isEqualTo(state);
        assertThat(state(name -> "dv.dim_" + name + " WHERE is_current")).isEqualTo(state);
        states.put(rows("SELECT clock_timestamp()::text").get(0), state);
      }
    }
    states.forEach(
        (time, state) ->
            assertThat(
                    state(
                        name ->
                            "dv.dim_%s WHERE valid_from <= '%2$s' AND '%2$s' < valid_to"
                                .formatted(name, time)))
                .isEqualTo(state));
    for (String view : List.of("current_a", "dim_a", "pit_ab", "dim_a_a", "sat_guessed")) {
      assertThat(rows("TABLE public.m_" + view))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(rows("TABLE dv." + view));
    }
  }

  @Test
  void pointAtTheVersionOfEachSatellite() {
    run(TABLES);
    for (String change :
        List.of(
            "INSERT INTO a VALUES (1, 'x', 'p')",
            "UPDATE a SET name = 'y'",
            "DELETE FROM a",
            "INSERT INTO a VALUES (1, 'y', 'q')")) {
      run(change);
    }
    assertThat(
            rows(
                """
            SELECT name, phone, valid_to = lead(valid_from) OVER (ORDER BY valid_from), valid_to = 'infinity'
            FROM dv.pit_a p
            JOIN dv.sat_a s ON (s.a_hk, s.load_ts) = (p.a_hk, p.sat_a_load_ts)
            JOIN dv.sat_a_contact c ON (c.a_hk, c.load_ts) = (p.a_hk, p.sat_a_contact_load_ts)
            ORDER BY valid_from"""))
        .containsExactly("x|p|true|false", "y|p|false|false", "y|q|null|true");
  }

  @Test
  void keepEveryType() {
    run(
        """
        CREATE TYPE mood AS ENUM ('sad', 'glad');
        CREATE TABLE wide (id int PRIMARY KEY, a boolean, b smallint, c bigint, d numeric(9, 2), e numeric, f real,
          g double precision, h char(3), i varchar(5), j bytea, k date, l time(2), m timestamp, n timestamptz,
          o interval, p uuid, q json, r jsonb, s mood, t int[], u int GENERATED ALWAYS AS (id * 2) STORED);
        INSERT INTO wide VALUES (1, true, 1, 2, 3.5, 4.50, 'NaN', '-0', 'a', 'b ', '\\x00', '2024-02-29', '01:02:03',
          'infinity', now(), '1 mon', gen_random_uuid(), '{ "a" : 1 }', '[1.0]', 'glad', '{1,NULL}');
        INSERT INTO wide (id) VALUES (2);
        CREATE TABLE keyless AS SELECT * FROM wide, generate_series(1, 2) AS copy;
        ALTER TABLE keyless DROP copy;
        CREATE VAULT dv FROM s;
        CREATE MATERIALIZED VIEW public.m AS TABLE dv.current_wide;
        UPDATE wide SET q = '{"a": 1}', e = 4.5 WHERE id = 1""");
    Map.of("dv.current_wide", "wide", "public.m", "wide", "dv.current_keyless", "keyless")
        .forEach(
            (view, table) -> {
              String text = "SELECT r::text FROM %s r ORDER BY 1";
              assertThat(rows(text.formatted(view))).isEqualTo(rows(text.formatted(table)));
              assertThat(types(view)).isEqualTo(types("s." + table));
            });
  }

  private static List<Type> types(String relation) {
    return warehouse.execute("TABLE " + relation).columns().stream()
        .map(ResultColumn::type)
        .toList();
  }

  private static Map<String, List<String>> state(UnaryOperator<String> from) {
    Map<String, List<String>> state = new TreeMap<>();
    SOURCES.forEach(
        (name, query) ->
            state.put(name, rows(query.formatted(from.apply(name))).stream().sorted().toList()));
    return state;
  }

  @Test
  void bridgesAForeignKeyToItsParentsBusinessKey() {
    run(
        """
        CREATE TABLE customer (id int PRIMARY KEY, email text);
        CREATE TABLE sale (id int PRIMARY KEY, customer_id int REFERENCES customer);
        CREATE TABLE friend (one int REFERENCES customer, other int REFERENCES customer, PRIMARY KEY (one, other));
        INSERT INTO customer VALUES (1, 'a'), (2, 'b'); INSERT INTO sale VALUES (7, 1); INSERT INTO friend VALUES (1, 2);
        CREATE VAULT dv FROM s WITH (business_keys = 'customer(email)');
        CREATE MATERIALIZED VIEW t.buyers AS SELECT email, valid_from, is_current
          FROM dv.bridge_sale_customer_id JOIN dv.hub_customer USING (customer_hk)""");
    run("UPDATE customer SET email = 'c' WHERE id = 1");
    run("UPDATE sale SET customer_id = 2");
    assertThat(rows("SELECT email, is_current FROM t.buyers ORDER BY valid_from"))
        .containsExactly("a|false", "c|false", "b|true");
    assertThat(
            rows(
                "SELECT one_hk = md5('C'), other_hk = md5('B') FROM dv.bridge_friend WHERE is_current"))
        .containsExactly("true|true");
    run("DROP TABLE friend; ALTER TABLE sale DROP CONSTRAINT sale_customer_id_fkey");
    assertThat(rows("SELECT email FROM t.buyers WHERE NOT is_current"))
        .containsExactlyInAnyOrder("a", "b", "c");
  }
}
