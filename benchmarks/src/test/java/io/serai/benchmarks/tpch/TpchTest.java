package io.serai.benchmarks.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.streams.Changes.Change;
import io.serai.benchmarks.streams.SeraiOperators;
import io.serai.benchmarks.streams.View;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TpchTest {
  private static final double SCALE = 0.002;

  private static TpchData data;

  @BeforeAll
  static void generate(@TempDir Path folder) throws IOException {
    data = TpchData.in(folder, SCALE).run();
  }

  @Test
  void everyTenthOrderIsDeletedWithItsLinesAtTheEnd() {
    List<Change> changes = new ArrayList<>();
    data.changes().replay(changes::add);
    Map<Integer, Long> orders =
        changes.stream()
            .filter(change -> change.table() == Table.ORDERS.position())
            .collect(
                Collectors.groupingBy(change -> change.kind().weight(), Collectors.counting()));
    assertThat(orders).isEqualTo(Map.of(1, 3000L, -1, 300L));
    assertThat(changes)
        .isSortedAccordingTo(Comparator.comparing(change -> -change.kind().weight()));
    assertThat(
            changes.stream()
                .filter(
                    change ->
                        change.table() == Table.LINEITEM.position() && change.kind().weight() > 0))
        .hasSize(Iterables.size(Table.LINEITEM.rows(SCALE)));
  }

  @Test
  void theOperatorsAloneAgreeWithTheWholeWarehouse() throws Exception {
    View view = new Query(3).view();
    Contents operators = new SeraiOperators(data, List.of(view)).run().get(view).contents();
    assertThat(
            operators.difference(new SeraiStored(data, List.of(view)).run().get(view).contents()))
        .isEmpty();
    assertThat(operators.difference(new Contents())).contains("Missing: 0");
  }

  @Test
  void rowsThatAreDeletedAndComeBackLeaveTheViewsAsTheyWere(@TempDir Path folder) throws Exception {
    MemoryRun.Phase[] phases =
        new MemoryRun(
                MemoryRun.Part.VIEWS,
                StepFiles.in(folder, SCALE).run(),
                folder.resolve("warehouse").toString())
            .run();
    assertThat(phases[2].answer().difference(phases[0].answer())).isEmpty();
    assertThat(phases[1].answer().difference(phases[0].answer())).isNotEmpty();
  }

  /** The run itself throws if the views of the two warehouses differ. */
  @Test
  void allViewsAreMaintainedAfterEverySchemaChange() throws Exception {
    assertThat(SchemaHistory.CHANGES).isEqualTo(849);
    Ageing.Rates rates = new Ageing(data, 1).run();
    assertThat(List.of(rates.fresh(), rates.aged())).allMatch(rate -> rate > 0);
  }

  @Test
  void manyRowsAreComparedByTheirChecksum() {
    Contents one = new Contents();
    Contents other = new Contents();
    for (long row = 0; row < 60_000; row++) {
      one.add(List.of(row), 1);
      other.add(List.of(row + 1), 1);
    }
    assertThat(one.difference(other)).contains("60000 rows");
    other.add(List.of(60_000), -1);
    other.add(List.of(0), 1);
    assertThat(one.difference(other)).isEmpty();
  }

  @Test
  void numbersAreComparedByValueAndRowsByTheirCopies() {
    Contents one = new Contents();
    one.add(List.of(new BigDecimal("2.50"), 3L), 1);
    Contents other = new Contents();
    other.add(List.of(2.5, 3), 2);
    assertThat(one.difference(other)).contains("Miscounted: 1");
    other.add(List.of(2.5, 3), -1);
    assertThat(one.difference(other)).isEmpty();
  }
}
