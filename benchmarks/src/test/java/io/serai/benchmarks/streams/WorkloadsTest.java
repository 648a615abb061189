package io.serai.benchmarks.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WorkloadsTest {
  @Test
  void eachViewReadsATableAndHasASpellingForFlink() {
    assertThat(Nexmark.views()).hasSize(21).allMatch(view -> isWhole(view, new Nexmark(0)));
    assertThat(Payments.views()).hasSize(18).allMatch(view -> isWhole(view, new Payments(0)));
  }

  @Test
  void onlyRowsThatAreThereChangeOrGo() {
    Set<List<Integer>> present = new HashSet<>();
    Set<Changes.Kind> kinds = new HashSet<>();
    new Payments(1000)
        .changes()
        .replay(
            change -> {
              List<Integer> row = List.of(change.table(), change.row());
              assertThat(change.kind().weight() > 0 ? present.add(row) : present.remove(row))
                  .isTrue();
              kinds.add(change.kind());
            });
    assertThat(kinds).containsExactlyInAnyOrder(Changes.Kind.values());
  }

  private static boolean isWhole(View view, Workload workload) {
    return !view.inputs(workload.tables()).isEmpty()
        && view.flinkSpellings().stream().allMatch(sql -> sql.contains("SELECT"));
  }
}
