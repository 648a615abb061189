package io.serai.maintenance.state;

import static io.serai.maintenance.state.Records.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class OrderedRowsTest {
  private static final int SUM = 0;

  private final StateStore state = StateStore.onHeap(1L << 30);
  private final Records sets = state.records(List.of(), 1);
  private final OrderedRows rows =
      new OrderedRows(
          state, List.of(Type.BIGINT), List.of(new SortKey(0, false, false)), 1, sets, 0);
  private final int set = sets.add();

  @Test
  void agreesWithSortedMapUnderRandomChanges() {
    Random random = new Random(1);
    TreeMap<Long, Long> model = new TreeMap<>();
    for (int step = 0; step < 6000; step++) {
      long value = random.nextInt(150);
      boolean isDraining = step / 1000 % 2 == 1;
      boolean removes = model.containsKey(value) && (isDraining || random.nextBoolean());
      if (removes || !isDraining) {
        long weight = removes ? -model.getOrDefault(value, 0L) : 1 + random.nextInt(3);
        rows.add(set, row(value), 0, weight);
        model.merge(value, weight, (a, b) -> a + b == 0 ? null : a + b);
      }
      if (step % 17 == 0) {
        assertHolds(model);
      }
    }
  }

  @Test
  void staysShallowWhenRowsComeAndGoInOrder() {
    for (int value = 0; value < 100_000; value++) {
      rows.add(set, row(value), 0, 1);
      if (value % 2 == 1) {
        rows.remove(set, rows.first(set));
      }
    }
    assertThat(rows.size(set)).isEqualTo(50_000);
    assertThat(depth(rows.root(set))).isLessThan(32);
  }

  @Test
  void runsOfAnyLengthJoinTheTreeAmongOtherChanges() {
    Random random = new Random(2);
    TreeMap<Long, Long> model = new TreeMap<>();
    long latest = 0;
    for (int run = 0; run < 60; run++) {
      for (int left = random.nextInt(1 << random.nextInt(8)); left >= 0; left--) {
        long value = random.nextInt(20) == 0 ? latest - random.nextInt(5) : ++latest;
        long weight = 1 + random.nextInt(3);
        rows.addLazily(set, row(value), 0, weight, false);
        model.merge(value, weight, Long::sum);
      }
      rows.settle(set);
      assertHolds(model);
      assertBalanced(rows.root(set));
      for (int left = random.nextInt(model.size() + 1); left > 0; left--) {
        rows.remove(set, rows.first(set));
        model.pollFirstEntry();
      }
    }
  }

  @Test
  void summarizesOnlyThePathOfChange() {
    for (int value = 0; value < 10_000; value++) {
      rows.add(set, row(value), 0, 1);
    }
    rows.summarize(set, this::sum);
    rows.add(set, row(5000), 0, 1);
    int[] visits = {0};
    rows.summarize(set, node -> visits[0]++);
    assertThat(visits[0]).isBetween(1, 30);
  }

  @Test
  void weightMayPassBelowZero() {
    assertThat(rows.weight(rows.add(set, row(7), 0, -2))).isEqualTo(-2);
    assertThat(rows.add(set, row(7), 0, 2)).isEqualTo(NONE);
    assertThat(rows.first(set)).isEqualTo(NONE);
  }

  private void assertHolds(TreeMap<Long, Long> model) {
    int before = NONE;
    int node = rows.first(set);
    int index = 0;
    long position = 0;
    long sum = 0;
    for (Map.Entry<Long, Long> entry : model.entrySet()) {
      assertThat(rows.records().word(node, 0)).isEqualTo(entry.getKey());
      assertThat(rows.rank(node)).isEqualTo(position);
      assertThat(rows.index(node)).isEqualTo(index);
      assertThat(rows.previous(node)).isEqualTo(before);
      position += entry.getValue();
      sum += entry.getKey() * entry.getValue();
      assertThat(
              new int[] {
                rows.select(set, position - 1),
                rows.atIndex(set, index++),
                rows.seek(set, row(entry.getKey()), 0, true),
                rows.seek(set, row(entry.getKey() - 1), 0, false)
              })
          .containsOnly(node);
      before = node;
      node = rows.next(node);
    }
    assertThat(node).isEqualTo(NONE);
    assertThat(rows.last(set)).isEqualTo(before);
    assertThat(rows.select(set, position)).isEqualTo(NONE);
    assertThat(rows.total(set)).isEqualTo(position);
    rows.summarize(set, this::sum);
    assertThat(sumBelow(rows.root(set))).isEqualTo(sum);
  }

  private void sum(int node) {
    long own = rows.records().word(node, 0) * rows.weight(node);
    rows.records().setSlot(node, SUM, sumBelow(rows.left(node)) + own + sumBelow(rows.right(node)));
  }

  private long sumBelow(int node) {
    return node == NONE ? 0 : rows.records().slot(node, SUM);
  }

  /** Returns the subtree's number of nodes, plus one. */
  private int assertBalanced(int node) {
    if (node == NONE) {
      return 1;
    }
    int left = assertBalanced(rows.left(node));
    int right = assertBalanced(rows.right(node));
    assertThat(Math.max(left, right)).isLessThanOrEqualTo(3 * Math.min(left, right));
    return left + right;
  }

  private int depth(int node) {
    return node == NONE ? 0 : 1 + Math.max(depth(rows.left(node)), depth(rows.right(node)));
  }

  private static Column[] row(long value) {
    Column column = new Column(Type.BIGINT);
    column.append(value);
    return new Column[] {column};
  }
}
