package io.serai.acceptance.ssb;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SsbAdviceTest {
  @ParameterizedTest
  @CsvSource({"0.003, 1", "0.005, 2", "0.01, 3"})
  void itFindsThePapersLayout(double scale, long seed, @TempDir Path folder) {
    try (Warehouse warehouse = Warehouse.open(folder);
        Session session = warehouse.session()) {
      new SsbData(scale, seed).load(session);
      SsbQuery.ALL.forEach(query -> session.execute(query.sql()));
      assertThat(session.execute("ADVISE STARTABLE FROM lineorder"))
          .map(row -> List.of(row.get("position"), row.get("column_name"), row.get("role")))
          .containsExactly(
              List.of(1, "d_year", "partition"),
              List.of(2, "s_region", "bucket"),
              List.of(3, "c_region", "bucket"),
              List.of(4, "p_mfgr", "bucket"),
              List.of(5, "p_category", "bucket"),
              List.of(6, "p_brand1", "bucket"));
    }
  }
}
