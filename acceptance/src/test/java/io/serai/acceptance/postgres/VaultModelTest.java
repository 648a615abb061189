package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** A vault over a PostgreSQL source: what only a mirrored table has, and what holds the source. */
class VaultModelTest {
  @Test
  void modelsASourceThatHasOnlyJustBeenCreated() throws SQLException {
    try (Mirroring m = new Mirroring()) {
      m.write(
          """
          CREATE TYPE mood AS ENUM ('sad', 'glad');
          CREATE TABLE item (id int PRIMARY KEY, load_ts numeric(6, 2),
            gross numeric(6, 1) GENERATED ALWAYS AS (load_ts * 1.19 + id) STORED, mood mood, address inet);
          CREATE TABLE coded (code text UNIQUE, id int);
          CREATE TABLE log (line text, entry_no int, code text REFERENCES coded (code));
          CREATE UNLOGGED TABLE scratch (id int);
          INSERT INTO item (id, load_ts, mood, address) VALUES (1, 10, 'sad', '10.0.0.1');
          INSERT INTO coded VALUES ('a', 1), (NULL, 2), (NULL, 3);
          INSERT INTO log SELECT 'same', i, 'a' FROM generate_series(1, 500) i""");
      m.attach();
      assertThat(m.serai("CREATE VAULT @_dv FROM @"))
          .anyMatch(it -> it.endsWith(".log\" has no key, so the vault takes (entry_no)"))
          .anyMatch(it -> it.contains(".scratch\" is left out"));
      try {
        m.write("UPDATE item SET load_ts = 20; INSERT INTO log VALUES ('again', 1, NULL)");
        m.sync();
        assertCurrent(m, "item", "coded", "log");
        assertThat(m.query("SELECT gross FROM @_dv.dim_item ORDER BY valid_from"))
            .containsExactly("12.9", "24.8");

        assertThat(m.refusal("ALTER SOURCE @ SET (keep = 'nothing')"))
            .startsWith("2BP01")
            .contains("only a copy");
        assertThat(m.refusal("DROP SOURCE @")).startsWith("2BP01").contains("keeps its history");
        m.serai("DROP SOURCE @ CASCADE");
        assertCurrent(m, "item", "coded", "log");
      } finally {
        m.serai("DROP VAULT @_dv");
      }
      m.attach("keep = 'auxiliary'");
      assertThat(m.refusal("CREATE VAULT @_dv FROM @"))
          .startsWith("55000")
          .contains("keep = 'copy'");
    }
  }

  static void assertCurrent(Mirroring m, String... tables) throws SQLException {
    for (String table : tables) {
      assertThat(m.query("TABLE @_dv.current_" + table).stream().sorted().toList())
          .as(table)
          .isEqualTo(m.atSource("TABLE " + table).stream().sorted().toList());
    }
  }
}
