package io.serai.maintenance.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Plans;
import io.serai.maintenance.Room;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.plan.TopNNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopNOperatorTest {
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.INTEGER, Type.TEXT);

  private record Row(int partition, int key, String text) {
    @Override
    public String toString() {
      return partition + "|" + key + "|" + text;
    }
  }

  /**
   * Steps only add, or also remove any rows, or the first; some take a row away before it comes.
   */
  @ParameterizedTest
  @CsvSource({"0,1,ROWS,HEAP", "2,5,ROWS,HEAP", "0,3,ROWS_WITH_TIES,HEAP", "0,3,ROWS,DISK"})
  void holdsTheFirstRowsOfEachPartition(long offset, long limit, Cut.Unit unit, Room room) {
    Cut cut = new Cut(offset, limit, unit);
    Partitioning by = new Partitioning(List.of(0), List.of(new SortKey(1, false, false)));
    Random random = new Random(offset + limit);
    List<Row> rows = new ArrayList<>();
    Bag view = new Bag();
    StateStore state = room.store();
    try (Dataflow dataflow = new Dataflow(state)) {
      Output output = dataflow.add(new TopNNode(Plans.scan(1, TYPES), by, cut), view);
      for (int step = 0; step < 40; step++) {
        Batch changes = change(rows, random, step % 4, step % 10 == 0 ? 2500 : 150);
        dataflow.step((id, selection, sink) -> sink.accept(changes), Limit.NONE);
        output.throwIfFailed();
        rows.sort(Comparator.comparing(Row::key).thenComparing(Row::text));
        assertThat(view).as("step %d", step).isEqualTo(first(rows, cut));
      }
      Bag all = Bag.of(rows.stream().map(Row::toString).toArray(String[]::new));
      dataflow.step((id, selection, sink) -> sink.accept(all.negated().toBatch(TYPES)), Limit.NONE);
      assertThat(view.weights()).isEmpty();
    }
    room.assertUsedBy(state);
  }

  @Test
  void aLargeStepDoesNotHoldItsRowsTwice() {
    assertThat(bytesAfterFill(false)).isLessThan(bytesAfterFill(true) * 11 / 10);
  }

  /** Rows that come in descending order are never deferred. */
  private static long bytesAfterFill(boolean descending) {
    Batch rows = Batch.of(List.of(Type.INTEGER));
    for (int i = 0; i < 50_000; i++) {
      rows.column(0).append(descending ? -i : i);
      rows.endRow(1);
    }
    Partitioning by = new Partitioning(List.of(), List.of(new SortKey(0, false, false)));
    TopNNode first = new TopNNode(Plans.scan(1, rows.types()), by, new Cut(0, 1L, Cut.Unit.ROWS));
    try (Dataflow dataflow = new Dataflow(Room.HEAP.store())) {
      Output output = dataflow.add(first, new Bag());
      dataflow.step((id, selection, sink) -> sink.accept(rows), Limit.NONE);
      output.throwIfFailed();
      return output.stateBytes();
    }
  }

  private static Batch change(List<Row> rows, Random random, int kind, int size) {
    List<Bag> changes = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      if (kind > 0 && random.nextInt(3) == 0 && !rows.isEmpty()) {
        int at = random.nextInt(kind == 2 ? Math.min(20, rows.size()) : rows.size());
        changes.add(Bag.of(rows.remove(at).toString()).negated());
      } else {
        int partition =
            Integer.numberOfTrailingZeros(random.nextInt())
                + random.nextInt(9) / 8 * random.nextInt(40);
        rows.add(new Row(partition, random.nextInt(300), "long text ".repeat(random.nextInt(3))));
        changes.add(Bag.of(rows.get(rows.size() - 1).toString()));
      }
    }
    if (kind == 3) {
      Collections.shuffle(changes, random);
    }
    Batch batch = Batch.of(TYPES);
    changes.forEach(change -> batch.append(change.toBatch(TYPES)));
    return batch;
  }

  private static Bag first(List<Row> sorted, Cut cut) {
    Bag kept = new Bag();
    for (List<Row> rows : sorted.stream().collect(Collectors.groupingBy(Row::partition)).values()) {
      for (int at = (int) cut.offset(); at < rows.size(); at++) {
        if (at < cut.end()
            || (cut.unit() == Cut.Unit.ROWS_WITH_TIES
                && rows.get(at).key() == rows.get((int) cut.end() - 1).key())) {
          kept.add(rows.get(at).toString(), 1);
        }
      }
    }
    return kept;
  }
}
