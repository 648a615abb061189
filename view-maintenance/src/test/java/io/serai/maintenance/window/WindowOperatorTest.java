package io.serai.maintenance.window;

import static io.serai.sql.plan.Frame.UNBOUNDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.Plans;
import io.serai.maintenance.Room;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Frame;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.plan.WindowCall.Function;
import io.serai.sql.plan.WindowNode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The operator checks in once for every few thousand rows that it visits, which counts its work.
 */
@ParameterizedClass
@EnumSource(Room.class)
class WindowOperatorTest implements OperatorContext {
  private static final int ROWS = 20_000;
  private static final int STEPS = 200;

  /** A sort key, a value, and a column that no function reads. */
  private static final List<Type> TYPES = List.of(Type.BIGINT, Type.BIGINT, Type.BIGINT);

  private static final Frame RUNNING = frame(UNBOUNDED, Frame.PEERS);
  private static final WindowCall RUNNING_SUM = aggregate(AggregateCall.Function.SUM, RUNNING);
  private static final WindowCall ROW_NUMBER = call(Function.ROW_NUMBER, Frame.PARTITION);

  private final StateStore state;
  private final Room room;
  private long checkIns;
  private long sent;

  static Stream<WindowCall> local() {
    return Stream.of(
        call(Function.LAG, Frame.PARTITION, 1),
        call(Function.LEAD, Frame.PARTITION, 1),
        call(Function.FIRST_VALUE, RUNNING, 1),
        aggregate(AggregateCall.Function.SUM, frame(new Frame.Rows(-3), new Frame.Rows(3))),
        aggregate(AggregateCall.Function.SUM, frame(new Frame.Groups(-3), Frame.PEERS)),
        aggregate(AggregateCall.Function.MAX, Frame.PARTITION),
        aggregate(AggregateCall.Function.MAX, RUNNING),
        aggregate(AggregateCall.Function.MAX, frame(new Frame.Rows(0), UNBOUNDED)));
  }

  static Stream<WindowCall> running() {
    return Stream.of(
        RUNNING_SUM,
        ROW_NUMBER,
        call(Function.RANK, Frame.PARTITION),
        call(Function.DENSE_RANK, Frame.PARTITION));
  }

  WindowOperatorTest(Room room) {
    this.room = room;
    this.state = room.store();
  }

  @AfterEach
  void usedItsRoom() {
    room.assertUsedBy(state);
  }

  @ParameterizedTest
  @MethodSource("local")
  void aRowInTheMiddleTouchesItsNeighbours(WindowCall call) {
    WindowOperator window = filled(call);
    for (int step = 0; step < STEPS; step++) {
      step(window, new long[] {1001 + 100L * step, 3, 0, 1});
    }
    assertThat(checkIns).isLessThan(3);
    assertThat(sent).isBetween((long) STEPS, 13L * STEPS);
  }

  @ParameterizedTest
  @MethodSource("running")
  void anAppendedRowTouchesOneRow(WindowCall call) {
    WindowOperator window = filled(call);
    for (int step = 0; step < STEPS; step++) {
      step(window, new long[] {2L * ROWS + step, 3, 0, 1});
    }
    assertThat(checkIns).isLessThan(2);
    assertThat(sent).isEqualTo(STEPS);
  }

  @ParameterizedTest
  @MethodSource("running")
  void anUpdateOfAnotherColumnTouchesOneRow(WindowCall call) {
    WindowOperator window = filled(call);
    for (int row = 0; row < STEPS; row++) {
      step(window, new long[] {2L * row, row % 7, 0, -1}, new long[] {2L * row, row % 7, 1, 1});
    }
    assertThat(checkIns).isLessThan(2);
    assertThat(sent).isEqualTo(2 * STEPS);
  }

  @Test
  void oneMoreCopyOfARowTouchesOneRow() {
    WindowOperator window = window(ROW_NUMBER);
    step(window, new long[] {0, 0, 0, ROWS});
    checkIns = 0;
    sent = 0;
    for (int step = 0; step < STEPS; step++) {
      step(window, new long[] {0, 0, 0, step % 3 == 0 ? -1 : 1});
    }
    assertThat(checkIns).isLessThan(2);
    assertThat(sent).isEqualTo(STEPS);
  }

  @Test
  void aRowMayBeRemovedBeforeItIsAdded() {
    WindowOperator window = window(ROW_NUMBER);
    step(window, new long[] {5, 0, 0, -2}, new long[] {5, 0, 0, 3});
    assertThat(sent).isOne();
  }

  @Test
  void rowsThatGoLeaveTheirRoomToOthers() {
    WindowOperator window = window(RUNNING_SUM);
    long bytes = 0;
    for (int round = 0; round < 3000; round++) {
      bytes = round == 1 ? state.bytes() : bytes;
      long large = Long.MAX_VALUE - round;
      step(window, new long[] {round, large, 0, 2}, new long[] {round + 1, large, 0, 1});
      step(window, new long[] {round, large, 0, -2}, new long[] {round + 1, large, 0, -1});
    }
    assertThat(state.bytes()).isEqualTo(bytes);
  }

  private WindowOperator filled(WindowCall call) {
    WindowOperator window = window(call);
    long[][] rows = new long[ROWS][];
    for (int row = 0; row < ROWS; row++) {
      rows[row] = new long[] {2L * row, row % 7, 0, 1};
    }
    step(window, rows);
    checkIns = 0;
    sent = 0;
    return window;
  }

  private WindowOperator window(WindowCall call) {
    Partitioning ordered = new Partitioning(List.of(), List.of(new SortKey(0, false, false)));
    return new WindowOperator(new WindowNode(Plans.scan(1, TYPES), ordered, List.of(call)), this);
  }

  /** Each row ends with its weight. */
  private static void step(WindowOperator window, long[]... rows) {
    Batch batch = Batch.of(TYPES);
    for (long[] row : rows) {
      for (int column = 0; column < TYPES.size(); column++) {
        batch.column(column).append(row[column]);
      }
      batch.endRow(row[TYPES.size()]);
    }
    window.accept(0, batch);
    window.finish();
  }

  private static Frame frame(Frame.Edge start, Frame.Edge end) {
    return new Frame(start, end, Frame.Exclusion.NO_OTHERS);
  }

  private static WindowCall call(Function function, Frame frame, Integer... arguments) {
    return new WindowCall(function, null, List.of(arguments), frame, Type.BIGINT);
  }

  private static WindowCall aggregate(AggregateCall.Function function, Frame frame) {
    Type type = function == AggregateCall.Function.SUM ? Type.NUMERIC : Type.BIGINT;
    return new WindowCall(Function.AGGREGATE, function, List.of(1), frame, type);
  }

  @Override
  public BatchSink output() {
    return batch -> sent += batch.size();
  }

  @Override
  public RowErrors errors() {
    return (problem, weight) -> {
      throw problem.toException();
    };
  }

  @Override
  public StateStore state() {
    return state;
  }

  @Override
  public boolean isInsertOnly() {
    return false;
  }

  @Override
  public void checkIn() {
    checkIns++;
  }
}
