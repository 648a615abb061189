package io.serai.acceptance.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JdbcReturningTest {
  @Test
  void generatedKeysComeFromSingleAndBatchedUpserts() throws SQLException {
    String upsert =
        "INSERT INTO tally (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET n = tally.n + 1";
    try (Connection connection = SeraiProcess.shared().connect();
        Statement statement = connection.createStatement();
        PreparedStatement count = connection.prepareStatement(upsert, new String[] {"n"})) {
      statement.execute("CREATE TABLE tally (id int PRIMARY KEY, n int DEFAULT 1)");
      count.setInt(1, 7);
      assertThat(count.executeUpdate()).isOne();
      assertThat(numbers(count.getGeneratedKeys())).containsExactly(1);
      for (int id : List.of(7, 8, 7)) {
        count.setInt(1, id);
        count.addBatch();
      }
      assertThat(count.executeBatch()).containsExactly(1, 1, 1);
      assertThat(numbers(count.getGeneratedKeys())).containsExactly(2, 1, 3);
      connection.setAutoCommit(false);
      statement.setFetchSize(1);
      assertThat(numbers(statement.executeQuery("DELETE FROM tally RETURNING n")))
          .containsExactlyInAnyOrder(3, 1);
      statement.execute("DROP TABLE tally");
      connection.commit();
    }
  }

  private static List<Integer> numbers(ResultSet rows) throws SQLException {
    List<Integer> numbers = new ArrayList<>();
    while (rows.next()) {
      numbers.add(rows.getInt(1));
    }
    return numbers;
  }
}
