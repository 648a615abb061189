package io.serai.acceptance.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class MysqlVaultTest {
  @Test
  void transactionsBehindASchemaChangeStayApart() throws SQLException {
    try (Mirroring source = new Mirroring()) {
      source.write("CREATE TABLE t (id int PRIMARY KEY, v text)", "INSERT INTO t VALUES (1, 'A')");
      source.attach();
      source.serai("CREATE VAULT @_dv FROM @");
      source.writeWhilePaused(
          "UPDATE t SET v = 'B'",
          "UPDATE t SET v = 'A'",
          "ALTER TABLE t ADD w int",
          "UPDATE t SET v = 'B', w = 1",
          "BEGIN; UPDATE t SET v = 'C'; UPDATE t SET v = 'B'; COMMIT",
          "UPDATE t SET v = 'A'");
      assertThat(source.query("SELECT rank() OVER (ORDER BY load_ts), v, w FROM @_dv.sat_t"))
          .containsExactlyInAnyOrder("1|A|null", "2|B|null", "3|A|null", "4|B|1", "5|A|1");
      source.write("ALTER TABLE t CHANGE w n bigint, ADD c varchar(3) NOT NULL DEFAULT 'x'");
      source.serai("SYNC");
      assertThat(source.query("SELECT count(*), count(n), min(c) FROM @_dv.sat_t"))
          .containsExactly("5|2|x");
      assertThat(source.query("SELECT v, w, c FROM @_dv.current_t")).containsExactly("A|1|x");
      source.serai("DROP VAULT @_dv");
    }
  }
}
