package io.serai.maintenance.window;

import io.serai.core.type.Type;
import io.serai.maintenance.aggregate.Partials;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.plan.WindowNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** The function for each of a window's calls, and the summaries that they keep in the nodes. */
final class Calls {
  private final WindowNode plan;
  private final Cursor cursor;
  private final OperatorContext context;
  private final List<TreeAggregate> summaries = new ArrayList<>();
  private final WindowFunction[] functions;
  private final IntConsumer summary = this::summarize;
  private int slot;

  /** Takes the slots of each node from {@code firstSlot} on. */
  Calls(WindowNode plan, Cursor cursor, int firstSlot, OperatorContext context) {
    this.plan = plan;
    this.cursor = cursor;
    this.context = context;
    this.slot = firstSlot;
    this.functions = new WindowFunction[plan.calls().size()];
    for (int i = 0; i < functions.length; i++) {
      functions[i] = function(plan.calls().get(i));
      slot += slots(plan.calls().get(i));
    }
  }

  static int slots(WindowCall call) {
    AggregateCall.Function aggregate = call.aggregate();
    return aggregate == null || aggregate.followsOrder() ? 0 : Partials.slots(aggregate);
  }

  int size() {
    return functions.length;
  }

  WindowFunction get(int call) {
    return functions[call];
  }

  /** Turns to a partition that has rows, and no node without weight. */
  void open(int partition) {
    cursor.open(partition);
    if (!summaries.isEmpty()) {
      cursor.rows().summarize(partition, summary);
    }
    for (WindowFunction function : functions) {
      function.open();
    }
  }

  void close() {
    for (WindowFunction function : functions) {
      function.close();
    }
  }

  /** The node is about to be removed. */
  void forget(int node) {
    for (int i = 0; i < summaries.size(); i++) {
      summaries.get(i).forget(node);
    }
  }

  private void summarize(int node) {
    for (int i = 0; i < summaries.size(); i++) {
      summaries.get(i).summarize(node);
    }
  }

  private WindowFunction function(WindowCall call) {
    return switch (call.function()) {
      case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST ->
          new Ranking(call.function(), cursor);
      case NTILE -> new Ntile(call.arguments().get(0), cursor);
      case LAG, LEAD -> new Neighbour(call, cursor);
      case FIRST_VALUE, LAST_VALUE, NTH_VALUE, AGGREGATE ->
          new Framed(overFrame(call), call.frame(), plan, cursor);
    };
  }

  private FrameFunction overFrame(WindowCall call) {
    AggregateCall.Function function = call.aggregate();
    if (function == null) {
      return new FrameValue(call, cursor);
    }
    List<Type> types = plan.input().types();
    AggregateCall aggregate = new AggregateCall(function, call.arguments(), false, call.type());
    if (function.followsOrder()) {
      return new SlidingAggregate(aggregate, types, cursor, context);
    }
    TreeAggregate tree =
        new TreeAggregate(
            Partials.of(aggregate, types, cursor.records(), slot, context.state()),
            call.arguments(),
            cursor);
    summaries.add(tree);
    return tree;
  }
}
