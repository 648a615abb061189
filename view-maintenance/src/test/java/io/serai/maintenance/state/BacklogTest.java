package io.serai.maintenance.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Plans;
import io.serai.maintenance.Room;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.TopNNode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BacklogTest {
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.INTEGER);

  /** Two ways to the least value of each group. */
  static List<PlanNode> plans() {
    PlanNode rows = Plans.scan(1, TYPES);
    AggregateCall min =
        new AggregateCall(AggregateCall.Function.MIN, List.of(1), false, Type.INTEGER);
    Partitioning by = new Partitioning(List.of(0), List.of(new PlanNode.SortKey(1, false, false)));
    return List.of(
        new PlanNode.Aggregate(rows, List.of(0), List.of(min)),
        new TopNNode(rows, by, new Cut(0, 1L, Cut.Unit.ROWS)));
  }

  @ParameterizedTest
  @MethodSource("plans")
  void stateFollowsTheDistinctRowsAndNotTheirCopies(PlanNode plan) {
    Bag view = new Bag();
    try (Dataflow dataflow = new Dataflow(Room.HEAP.store())) {
      Output output = dataflow.add(plan, view);
      step(dataflow, inEachGroup(0), 1);
      step(dataflow, inEachGroup(1), 100);
      long bytes = output.stateBytes();
      step(dataflow, inEachGroup(1), 400);
      assertThat(output.stateBytes()).isEqualTo(bytes);

      step(dataflow, inEachGroup(0).negated(), 1);
      step(dataflow, inEachGroup(1).negated(), 499);
      assertThat(view).isEqualTo(inEachGroup(1));
      step(dataflow, inEachGroup(1).negated(), 1);
      assertThat(view.weights()).isEmpty();
    }
  }

  private static Bag inEachGroup(int value) {
    Bag rows = new Bag();
    for (int group = 0; group < 100; group++) {
      rows.add(group + "|" + value, 1);
    }
    return rows;
  }

  private static void step(Dataflow dataflow, Bag change, int times) {
    Batch rows = change.toBatch(TYPES);
    for (int i = 0; i < times; i++) {
      dataflow.step((id, selection, sink) -> sink.accept(rows), Limit.NONE);
    }
  }
}
