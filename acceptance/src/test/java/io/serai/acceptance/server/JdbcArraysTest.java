package io.serai.acceptance.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays as parameters and results of PostgreSQL's JDBC driver, in text and in binary. */
class JdbcArraysTest {
  private static final UUID KEY = new UUID(1, 2);

  @ParameterizedTest
  @ValueSource(strings = {"binaryTransfer=false", "prepareThreshold=-1", "preferQueryMode=simple"})
  void goInAndComeOut(String mode) throws SQLException {
    try (Connection serai =
            DriverManager.getConnection(
                SeraiProcess.shared().url() + "?" + mode,
                SeraiProcess.USER,
                SeraiProcess.PASSWORD);
        Statement statement = serai.createStatement()) {
      statement.execute(
          "CREATE TABLE jdbc_arrays (id bigint PRIMARY KEY, grid int[], tags varchar(9)[],"
              + " prices numeric(5,2)[], keys uuid[])");
      try {
        insert(serai);
        select(serai);
      } finally {
        statement.execute("DROP TABLE jdbc_arrays");
      }
    }
  }

  private static void insert(Connection serai) throws SQLException {
    try (PreparedStatement insert =
        serai.prepareStatement(
            "INSERT INTO jdbc_arrays SELECT id, ?, ?, ?, ? FROM unnest(?::bigint[]) id")) {
      insert.setObject(1, new int[][] {{1, 2}, {3, -1}});
      insert.setArray(2, serai.createArrayOf("text", new String[] {"a \"b\"", null, "NULL"}));
      insert.setArray(3, serai.createArrayOf("numeric", new Object[] {new BigDecimal("1.5")}));
      insert.setArray(4, serai.createArrayOf("uuid", new Object[] {KEY}));
      insert.setObject(5, new long[] {1, 2, 3});
      assertThat(insert.executeUpdate()).isEqualTo(3);
    }
  }

  private static void select(Connection serai) throws SQLException {
    try (PreparedStatement select =
        serai.prepareStatement("SELECT *, (id, tags[3]) FROM jdbc_arrays WHERE id = ANY (?)")) {
      select.setArray(1, serai.createArrayOf("int4", new Integer[] {2, 7, null}));
      ResultSet rows = select.executeQuery();
      assertThat(rows.next()).isTrue();
      assertThat(rows.getArray("grid").getArray()).isEqualTo(new Integer[][] {{1, 2}, {3, -1}});
      assertThat(rows.getArray("tags").getArray())
          .isEqualTo(new String[] {"a \"b\"", null, "NULL"});
      assertThat(rows.getArray("prices").getArray())
          .isEqualTo(new BigDecimal[] {new BigDecimal("1.50")});
      assertThat(rows.getArray("keys").getArray()).isEqualTo(new UUID[] {KEY});
      assertThat(rows.getString("row")).isEqualTo("(2,NULL)");
      assertThat(rows.next()).isFalse();

      select.setArray(1, serai.createArrayOf("int4", new Integer[0]));
      assertThat(select.executeQuery().next()).isFalse();
    }
  }
}
