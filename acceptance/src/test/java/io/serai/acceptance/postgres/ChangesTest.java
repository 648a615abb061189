package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each kind of change to rows, on each kind of table. */
class ChangesTest {
  private static final String LARGE =
      "(SELECT string_agg(md5(n::text), '') FROM generate_series(1, 400) n)";

  @AutoClose private final Mirroring m = new Mirroring();

  ChangesTest() throws SQLException {}

  @Test
  void insertsUpdatesKeyUpdatesDeletesAndTruncateReachAView() throws SQLException {
    m.write(
        "CREATE TABLE member (id int PRIMARY KEY, club text)",
        "INSERT INTO member VALUES (1, 'a'), (2, 'a'), (4, NULL)");
    m.attach();
    m.serai("CREATE MATERIALIZED VIEW @_ids AS SELECT count(*), sum(id) FROM @.member");
    m.write(
        "INSERT INTO member VALUES (3, 'b')",
        "UPDATE member SET club = 'c' WHERE id = 1",
        "UPDATE member SET id = 9 WHERE id = 4",
        "DELETE FROM member WHERE id = 2",
        "BEGIN; INSERT INTO member VALUES (50, 'x'); ROLLBACK",
        "BEGIN; SAVEPOINT s; DELETE FROM member; ROLLBACK TO s; INSERT INTO member VALUES (5); END");
    m.assertMirrored("member");
    assertThat(m.query("SELECT * FROM @_ids")).containsExactly("4|18");

    m.write("INSERT INTO member VALUES (6); TRUNCATE member; INSERT INTO member VALUES (7, 'z')");
    m.assertMirrored("member");
    assertThat(m.query("SELECT * FROM @_ids")).containsExactly("1|7");
  }

  @Test
  void unchangedToastValuesAreKept() throws SQLException {
    String[] tables = {"keyed", "whole", "keyless", "long_key"};
    m.write(
        "CREATE TABLE keyed (id int PRIMARY KEY, title text, body text, tags text[])",
        "CREATE TABLE whole (LIKE keyed INCLUDING ALL); ALTER TABLE whole REPLICA IDENTITY FULL",
        "CREATE TABLE keyless (LIKE keyed)",
        "CREATE TABLE long_key (LIKE keyed, code text PRIMARY KEY DEFAULT repeat('k', 2500))",
        "ALTER TABLE long_key ALTER code SET STORAGE EXTERNAL");
    for (String table : tables) {
      m.write("INSERT INTO %s VALUES (1, 'a', %s, ARRAY[%2$s])".formatted(table, LARGE));
    }
    m.attach();
    m.sync();
    for (String table : tables) {
      m.write(
          "UPDATE %s SET title = 'b'".formatted(table),
          "UPDATE %1$s SET id = 2; UPDATE %1$s SET id = 3, title = 'c'".formatted(table));
    }
    m.write("INSERT INTO keyed VALUES (8, 'n', %s); UPDATE keyed SET id = id + 1".formatted(LARGE));
    m.assertMirrored(tables);
  }

  @Test
  void tablesWithoutAUsableKeyKeepTheirDuplicates() throws SQLException {
    m.write(
        "CREATE TABLE visit (guest text, day int)",
        "CREATE TABLE seat (n int PRIMARY KEY DEFERRABLE, holder text)",
        "CREATE TABLE nothing ()",
        "INSERT INTO visit VALUES ('ann', 1), ('ann', 1), ('ann', 1), (NULL, NULL)",
        "INSERT INTO seat VALUES (1, 'a'), (2, 'b'), (3, 'c')",
        "INSERT INTO nothing DEFAULT VALUES");
    m.attach();
    m.sync();
    m.write(
        "DELETE FROM visit WHERE ctid = '(0,1)'",
        "UPDATE visit SET day = 2 WHERE guest IS NULL OR ctid = '(0,2)'",
        "UPDATE seat SET n = n + 1",
        "INSERT INTO nothing DEFAULT VALUES");
    m.assertMirrored("visit", "seat");
    assertThat(m.query("SELECT count(*) FROM @.nothing")).containsExactly("2");
  }

  @Test
  void theKeyIsTheReplicaIdentity() throws SQLException {
    m.write(
        "CREATE TABLE car (id int PRIMARY KEY, plate text NOT NULL, colour text)",
        "CREATE UNIQUE INDEX plates ON car (plate) INCLUDE (colour)",
        "ALTER TABLE car REPLICA IDENTITY USING INDEX plates",
        "INSERT INTO car VALUES (1, 'A', 'red'), (2, 'B', 'red')");
    m.attach();
    m.sync();
    m.write("UPDATE car SET id = id + 5", "UPDATE car SET plate = 'C' WHERE id = 6");
    m.write("DELETE FROM car WHERE id = 7");
    m.assertMirrored("car");
    assertThat(m.replicaIdentity("car")).isEqualTo("i");
  }

  @Test
  void generatedColumnsAreComputed() throws SQLException {
    m.write(
        """
        CREATE TABLE line (
          total numeric(8,1) GENERATED ALWAYS AS (qty * price) STORED,
          id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, qty int, price numeric(6,2), item varchar(9),
          label text GENERATED ALWAYS AS (upper(item) || '-' || coalesce(qty, 0)::text) STORED);
        CREATE TABLE square (n int, area int GENERATED ALWAYS AS (n * n) STORED PRIMARY KEY)
        """,
        "INSERT INTO line (qty, price, item) VALUES (3, 1.25, 'tea'); INSERT INTO square VALUES (2)");
    m.attach();
    m.sync();
    m.write(
        "UPDATE line SET qty = 5; INSERT INTO line (item) VALUES ('salt')",
        "UPDATE square SET n = 3");
    m.assertMirrored("line", "square");
  }

  @Test
  void aGeneratedColumnIsRightOrFailsByName() throws SQLException {
    m.write(
        "CREATE TABLE bits (b varbit, pair varbit GENERATED ALWAYS AS (b || b) STORED,"
            + " xs int[], both_xs text GENERATED ALWAYS AS (cardinality(xs || xs)) STORED)",
        "INSERT INTO bits (b, xs) VALUES ('10', '{1}')");
    m.attach();
    assertThat(m.query("SELECT b, xs, both_xs FROM @.bits")).containsExactly("10|{1}|2");
    if (m.atSource("SELECT current_setting('server_version_num')::int < 180000").contains("t")) {
      assertThat(m.refusal("SELECT pair FROM @.bits")).contains("pair");
    } else {
      m.write(
          "CREATE TABLE keyed (n int PRIMARY KEY, twice int GENERATED ALWAYS AS (n * 2) VIRTUAL)",
          "CREATE TABLE keyless (LIKE keyed INCLUDING GENERATED)",
          "INSERT INTO keyed VALUES (1); INSERT INTO keyless VALUES (1)");
      m.sync();
      m.write("UPDATE bits SET b = '1'; UPDATE keyed SET n = 2; UPDATE keyless SET n = 2");
      m.assertMirrored("bits", "keyed");
      assertThat(m.refusal("SELECT * FROM @.keyless")).contains("virtual column and no key");
    }
  }

  @Test
  void partitionsComeAndGo() throws SQLException {
    m.write(
        """
        CREATE TABLE sale (id int, year int, amount int, PRIMARY KEY (id, year))
          PARTITION BY LIST (year);
        CREATE TABLE sale_1 PARTITION OF sale FOR VALUES IN (1);
        CREATE SCHEMA old;
        CREATE TABLE old.sale_2 (amount int, gone int, year int NOT NULL, id int NOT NULL);
        ALTER TABLE old.sale_2 DROP gone;
        ALTER TABLE sale ATTACH PARTITION old.sale_2 FOR VALUES IN (2);
        CREATE TABLE old.sale_4 AS SELECT 9 AS id, 4 AS year, 90 AS amount;
        ALTER TABLE old.sale_4 ALTER id SET NOT NULL, ALTER year SET NOT NULL;
        CREATE TABLE log (at int) PARTITION BY RANGE (at);
        INSERT INTO sale VALUES (1, 1, 10), (2, 2, 20), (3, 2, 30)
        """);
    m.attach();
    m.assertMirrored("sale", "log");
    assertThat(m.refusal("SELECT * FROM @.sale_1")).startsWith("42P01");
    for (String change :
        new String[] {
          "UPDATE sale SET year = 1 WHERE id = 2; UPDATE sale SET amount = 31 WHERE id = 3",
          "CREATE TABLE sale_3 PARTITION OF sale FOR VALUES IN (3); INSERT INTO sale VALUES (4, 3)",
          "CREATE TABLE log_1 PARTITION OF log DEFAULT; INSERT INTO log VALUES (1), (1), (2)",
          "DELETE FROM log WHERE at = 2",
          "ALTER TABLE sale ATTACH PARTITION old.sale_4 FOR VALUES IN (4)",
          "TRUNCATE sale_1",
          "ALTER TABLE sale DETACH PARTITION old.sale_2; INSERT INTO old.sale_2 VALUES (1, 2, 7)",
          "DROP TABLE sale_3",
          "TRUNCATE sale; INSERT INTO sale VALUES (5, 4, 50)"
        }) {
      m.write(change);
      m.assertMirrored("sale", "log");
    }
    m.pause();
    m.write("DELETE FROM sale", "ALTER TABLE sale ATTACH PARTITION old.sale_2 FOR VALUES IN (2)");
    m.resume();
    m.assertMirrored("sale");
  }

  @Test
  void aParentHoldsTheRowsOfItsHeirs() throws SQLException {
    m.write(
        "CREATE TABLE city (id int PRIMARY KEY, name text)",
        "CREATE TABLE capital (country text, PRIMARY KEY (id)) INHERITS (city)",
        "INSERT INTO city VALUES (1, 'Lyon'); INSERT INTO capital VALUES (1, 'Paris', 'FR')");
    m.attach();
    for (String change :
        new String[] {
          "UPDATE city SET name = upper(name); INSERT INTO capital VALUES (2, 'Rome', 'IT')",
          "DELETE FROM ONLY capital WHERE id = 1",
          "TRUNCATE ONLY city",
          "ALTER TABLE capital NO INHERIT city"
        }) {
      m.sync();
      m.write(change);
      m.assertMirrored("city", "capital");
    }
  }

  @Test
  void laterTablesAreMirrored() throws SQLException {
    m.attach();
    m.sync();
    m.write(
        "CREATE TABLE a (n int); INSERT INTO a VALUES (1); ALTER TABLE a ADD m int DEFAULT 4",
        "CREATE TABLE b AS SELECT generate_series(1, 5000) n",
        "CREATE TABLE scratch (n int); INSERT INTO scratch VALUES (1); DROP TABLE scratch",
        "UPDATE a SET n = 2; DELETE FROM b WHERE n > 4000");
    m.assertMirrored("a", "b");
    m.write("ALTER TABLE a ADD PRIMARY KEY (n)", "UPDATE a SET m = 5");
    m.assertMirrored("a");
  }

  @Test
  void aTransactionThatIsOpenDuringCreateSourceArrives() throws SQLException {
    m.write("CREATE TABLE keyed (id int PRIMARY KEY)", "CREATE TABLE keyless (id int)");
    try (Connection open =
        m.begin("INSERT INTO keyed VALUES (1); INSERT INTO keyless VALUES (2)")) {
      assertThat(m.attach()).anyMatch(notice -> notice.contains("\"keyless\" is locked"));
      open.commit();
    }
    m.assertMirrored("keyed", "keyless");
  }

  @Test
  void aLargeTransactionAndAsynchronousCommitsAreVisibleAfterSync() throws SQLException {
    m.write("CREATE TABLE parcel (id int PRIMARY KEY, note text)");
    m.attach();
    m.sync();
    m.write(
        "INSERT INTO parcel SELECT n, repeat('x', 300) FROM generate_series(1, 30000) n",
        "SET synchronous_commit = off",
        "DELETE FROM parcel WHERE id % 3 = 0");
    m.assertMirrored("parcel");
  }
}
