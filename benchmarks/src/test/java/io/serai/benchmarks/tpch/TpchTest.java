package io.serai.benchmarks.tpch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.serai.benchmarks.tpch.ChangeStream.Change;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TpchTest {
  private static final double SCALE = 0.002;

  @Test
  void everyTenthOrderIsDeletedWithItsLinesAtTheEnd() {
    List<Change> changes = new ArrayList<>();
    ChangeStream.generate(SCALE, Query.Q12.tables(), changes::add);
    Map<Integer, Long> orders =
        changes.stream()
            .filter(change -> change.table() == Table.ORDERS)
            .collect(Collectors.groupingBy(Change::weight, Collectors.counting()));
    assertThat(orders).isEqualTo(Map.of(1, 3000L, -1, 300L));
    assertThat(changes).isSortedAccordingTo(Comparator.comparing(change -> -change.weight()));
    assertThat(changes.stream().filter(change -> change.weight() > 0))
        .hasSize(3000 + Iterables.size(Table.LINEITEM.rows(SCALE)));
  }

  @Test
  void theOperatorsAloneAgreeWithTheWholeWarehouse() throws Exception {
    Contents operators = new SeraiOperators(Query.Q3, SCALE).run().contents();
    operators.check(new SeraiStored(Query.Q3, SCALE).run().contents(), "Q3");
    assertThatThrownBy(() -> operators.check(new Contents(), "Q3"))
        .hasMessageStartingWith("Q3 has the wrong rows");
  }

  @Test
  void numbersAreComparedByValueAndRowsByTheirCopies() {
    Contents one = new Contents();
    one.add(List.of(new BigDecimal("2.50"), 3L), 1);
    Contents other = new Contents();
    other.add(List.of(2.5, 3), 2);
    assertThatThrownBy(() -> one.check(other, "view")).hasMessageContaining("Miscounted: 1");
    other.add(List.of(2.5, 3), -1);
    one.check(other, "view");
  }
}
