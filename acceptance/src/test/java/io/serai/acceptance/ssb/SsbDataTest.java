package io.serai.acceptance.ssb;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SsbDataTest {
  @Test
  void theSeedDecidesTheRows() throws IOException {
    byte[] rows = new SsbData(0.001, 7).csv(SsbTable.LINEORDER).readAllBytes();
    assertThat(new SsbData(0.001, 7).csv(SsbTable.LINEORDER)).hasBinaryContent(rows);
    assertThat(new SsbData(0.001, 8).csv(SsbTable.LINEORDER).readAllBytes()).isNotEqualTo(rows);
  }

  @Test
  void seraiAndPostgresLoadItAndAgree(@TempDir Path folder) throws SQLException, IOException {
    SsbData data = new SsbData(0.002);
    PostgresServer server = PostgresServer.shared();
    try (Connection postgres = server.connect(server.createDatabase("ssb"));
        Warehouse warehouse = Warehouse.open(folder);
        Session session = warehouse.session()) {
      data.load(postgres);
      data.load(session);
      assertThat(
              SeraiProcess.query(
                  postgres,
                  "SELECT max(lo_orderkey), min(lo_orderdate) / 100, max(lo_orderdate) <= 19980802,"
                      + " min(lo_custkey % 3), count(*) BETWEEN 11500 AND 12500 FROM lineorder"))
          .containsExactly("3000|199201|t|1|t");
      for (SsbQuery query : SsbQuery.ALL) {
        String summary = "SELECT count(*) || ' ' || coalesce(min(q::text), '') AS s FROM (%s) q";
        assertThat(session.execute(summary.formatted(query.sql())).iterator().next().get("s"))
            .as("%s", query)
            .isEqualTo(SeraiProcess.query(postgres, summary.formatted(query.sql())).get(0));
      }
    }
  }
}
