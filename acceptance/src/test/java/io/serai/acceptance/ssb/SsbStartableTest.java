package io.serai.acceptance.ssb;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SsbStartableTest {
  @Test
  void answersEveryQuery(@TempDir Path folder) {
    try (Warehouse warehouse = Warehouse.open(folder);
        Session session = warehouse.session();
        Session plain = warehouse.session()) {
      new SsbData(0.01).load(session);
      plain.execute("SET answer_from_views = off");
      session.execute(
          """
          CREATE STARTABLE wide FROM lineorder WITH (
            partition = 'd_year', buckets = 's_region, c_region, p_mfgr, p_category, p_brand1')""");
      assertThat(session.execute("SELECT * FROM wide LIMIT 1").columns()).hasSize(58);
      for (SsbQuery query : SsbQuery.ALL) {
        assertThat(session.execute("EXPLAIN " + query.sql()).rows())
            .map(Row::toString)
            .filteredOn(line -> line.contains("Scan"))
            .as(query.name())
            .singleElement()
            .asString()
            .contains("startable public.wide");
        assertThat(session.execute(query.sql()).rows())
            .containsExactlyInAnyOrderElementsOf(plain.execute(query.sql()).rows());
      }
    }
  }
}
