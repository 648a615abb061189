package io.serai.modeling.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LoadingTest extends VaultBench {
  private static final String A_MD5 = "7fc56270e7a70fa81a5935b72eacbe29";

  @Test
  void makesOneVersionForEachTransactionThatChangesARow() {
    run("CREATE TABLE c (id int PRIMARY KEY, v text); INSERT INTO c VALUES (1001, 'A')");
    run("CREATE VAULT dv FROM s");
    each("UPDATE c SET v = 'B'", "UPDATE c SET v = 'A'", "UPDATE c SET v = 'A'");
    run("UPDATE c SET v = 'B'; UPDATE c SET v = 'A'");
    assertThat(rows("SELECT c_hk, id, record_source FROM dv.hub_c"))
        .containsExactly("b8c37e33defde51cf91e1e03e51657da|1001|s.c");
    assertThat(rows("SELECT v, hashdiff = md5(v) FROM dv.sat_c ORDER BY load_ts"))
        .containsExactly("A|true", "B|true", "A|true");
  }

  @Test
  void takesAnyChangeToAValueForAVersion() {
    run(
        "CREATE TABLE c (id int PRIMARY KEY, v text, n numeric); INSERT INTO c VALUES (1, 'a', 1.0)");
    run("CREATE VAULT dv FROM s");
    for (String change : List.of("v = 'A'", "v = 'A '", "n = 1.00", "v = NULL", "v = ''")) {
      run("UPDATE c SET " + change);
    }
    assertThat(rows("SELECT count(*), count(DISTINCT hashdiff) FROM dv.sat_c"))
        .containsExactly("6|3");
  }

  @Test
  void tracksKeysThatGoAndReturn() {
    run("CREATE TABLE c (id int PRIMARY KEY, v text); INSERT INTO c VALUES (1, 'a')");
    run("CREATE VAULT dv FROM s");
    each("DELETE FROM c", "INSERT INTO c VALUES (1, 'a')", "UPDATE c SET id = 2", "TRUNCATE c");
    run("INSERT INTO c VALUES (1, 'b')");
    assertThat(
            rows(
                "SELECT id, is_deleted FROM dv.tsat_c t JOIN dv.hub_c USING (c_hk) ORDER BY 1, t.load_ts"))
        .containsExactly("1|false", "1|true", "1|false", "1|true", "1|false", "2|false", "2|true");
    assertThat(rows("SELECT id, v FROM dv.sat_c s JOIN dv.hub_c USING (c_hk) ORDER BY s.load_ts"))
        .containsExactly("1|a", "2|a", "1|b");
  }

  @Test
  void linksOnlyWholeForeignKeysAndAlsoOrphans() {
    run(
        """
        CREATE TABLE p (a int, b int, PRIMARY KEY (a, b));
        CREATE TABLE c (id int PRIMARY KEY, a bigint, b int);
        INSERT INTO p VALUES (1, 1);
        INSERT INTO c VALUES (1, 1, 1), (2, 1, NULL), (3, 7, 7), (4, 7, 7), (5, 5000000000, 1);
        ALTER TABLE c ADD FOREIGN KEY (a, b) REFERENCES p NOT VALID""");
    run("CREATE VAULT dv FROM s");
    run("INSERT INTO p VALUES (7, 7); UPDATE c SET b = NULL WHERE id = 1");
    assertThat(rows("SELECT a, b, record_source FROM dv.hub_p ORDER BY a"))
        .containsExactly("1|1|s.p", "7|7|s.c");
    assertThat(
            rows(
                """
                SELECT id, a, is_deleted, c_p_hk = md5(id || '||' || a || '||' || b)
                FROM dv.link_c_p JOIN dv.hub_c USING (c_hk) JOIN dv.hub_p USING (p_hk)
                  JOIN dv.tsat_c_p t USING (c_p_hk) ORDER BY id, t.load_ts"""))
        .containsExactly("1|1|false|true", "1|1|true|true", "3|7|false|true", "4|7|false|true");
  }

  @Test
  void keepsKeysThatHashAlikeAlsoAfterARestart() {
    run(
        """
        CREATE TABLE p (code text PRIMARY KEY, v int); INSERT INTO p VALUES ('a', 1);
        CREATE TABLE c (id int PRIMARY KEY, code text REFERENCES p)""");
    run("CREATE VAULT dv FROM s");
    each("INSERT INTO p VALUES ('A ', 2)", "INSERT INTO c VALUES (1, 'a')");
    close();
    open();
    each("UPDATE p SET v = 3 WHERE v = 2", "UPDATE c SET code = 'A '");
    assertThat(rows("SELECT code, p_hk = '" + A_MD5 + "' FROM dv.hub_p ORDER BY load_ts"))
        .containsExactly("a|true", "A |false");
    assertThat(
            rows(
                """
                SELECT table_name, cause, business_key, other_key, salted_hk = md5(plain_hk || salt)
                FROM dv.hash_collision ORDER BY load_ts"""))
        .containsExactly(
            "hub_p|HASH_COLLISION|('A ')|('a')|true", "link_c_p|SALTED_END|(1, 'A ')|null|true");
    assertThat(
            rows("SELECT v FROM dv.sat_p s JOIN dv.hash_collision ON p_hk = salted_hk ORDER BY 1"))
        .containsExactly("2", "3");
    assertThat(rows("SELECT code FROM dv.link_c_p l JOIN dv.hub_p USING (p_hk) ORDER BY l.load_ts"))
        .containsExactly("a", "A ");
    assertThat(rows("SELECT kind FROM repository.vault_incident WHERE table_name = 'dv.hub_p'"))
        .containsExactly("HASH_COLLISION");
  }

  @Test
  void keepsCompositeKeysThatHashAlikeInAFirstLoad() {
    run(
        """
        CREATE TABLE two (a text, b text, v int, PRIMARY KEY (a, b));
        INSERT INTO two VALUES ('a||b', 'c', 1), ('a', 'b||c', 2), ('', '', 3)""");
    assertThat(warehouse.execute("CREATE VAULT dv FROM s").notices())
        .anyMatch(it -> it.message().contains("dv.hub_two, different keys hash alike"));
    assertThat(rows("SELECT count(DISTINCT two_hk) FROM dv.hub_two")).containsExactly("3");
    assertCurrent("two");
  }

  @Test
  void losesNoRowOfAKeyThatRepeatsOrIsNull() {
    run(
        """
        CREATE TABLE c (id int PRIMARY KEY, mail text, v int); CREATE TABLE bag (k int, v int);
        INSERT INTO c VALUES (1, 'x', 0), (2, 'x', 0), (3, NULL, 0), (4, NULL, 0), (5, '', 0);
        INSERT INTO bag VALUES (1, 1), (1, 1), (1, 2)""");
    run("CREATE VAULT dv FROM s WITH (business_keys = 'c(mail), bag(k)')");
    for (String change :
        List.of(
            "UPDATE c SET v = id",
            "DELETE FROM c WHERE id IN (1, 4); DELETE FROM bag WHERE v = 1",
            "INSERT INTO c VALUES (6, 'x', 0), (7, 'x', 0); INSERT INTO bag VALUES (1, 2), (2, 2)",
            "UPDATE c SET mail = NULL WHERE id = 2; UPDATE bag SET v = 3")) {
      run(change);
      assertCurrent("c");
      assertCurrent("bag");
    }
    assertThat(rows("SELECT count(DISTINCT c_hk) FROM dv.sat_c WHERE id = 3")).containsExactly("1");
    assertThat(rows("SELECT count(*) FROM dv.hub_bag WHERE k = 1")).containsExactly("3");
  }

  @Test
  void mergesHubsWhoseKeysHaveOtherTypes() {
    run(
        """
        CREATE TABLE client (id int PRIMARY KEY, v int); INSERT INTO client VALUES (1, 1), (2, 1);
        CREATE TABLE t.customer (id text PRIMARY KEY, w int); INSERT INTO t.customer VALUES ('1', 1)""");
    run("CREATE VAULT dv FROM s, t WITH (hubs = 'client AS customer')");
    each("INSERT INTO t.customer VALUES ('2', 5)", "DELETE FROM client WHERE id = 2");
    assertThat(rows("SELECT id FROM dv.hub_customer ORDER BY 1")).containsExactly("1", "2");
    assertThat(rows("SELECT * FROM dv.current_customer_s")).containsExactly("1|1");
    assertThat(rows("SELECT * FROM dv.current_customer_t ORDER BY 1"))
        .containsExactly("1|1", "2|5");
  }

  @Test
  void loadsTransactionsThatAreLargerThanASlice() {
    int count = Boolean.getBoolean("serai.long") ? 3_000_000 : 40_000;
    run(
        """
        CREATE TABLE c (id int PRIMARY KEY, v int); CREATE TABLE bag (k int, v int);
        INSERT INTO c SELECT i, 0 FROM generate_series(1, %d) i; INSERT INTO bag SELECT id / 2, 0 FROM c"""
            .formatted(count));
    run("CREATE VAULT dv FROM s WITH (business_keys = 'bag(k)')");
    run("UPDATE c SET v = id % 2; UPDATE bag SET v = k % 2");
    for (String table : List.of("c", "bag")) {
      assertThat(rows("SELECT count(*), sum(v) FROM dv.sat_" + table))
          .containsExactly(count * 3 / 2 + "|" + count / 2);
      assertThat(rows("SELECT count(*) FROM dv.tsat_" + table)).containsExactly("" + count);
    }
  }

  private static void each(String... transactions) {
    List.of(transactions).forEach(VaultBench::run);
  }

  private static void assertCurrent(String table) {
    assertThat(rows("SELECT * FROM dv.current_" + table))
        .containsExactlyInAnyOrderElementsOf(rows("SELECT * FROM " + table));
  }
}
