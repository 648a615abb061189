package io.serai.maintenance.scan;

import io.serai.core.type.Kind;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.AggregateCall.Function;
import io.serai.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Puts an aggregate together from its results over parts of its input. */
public final class PartialGroups {
  private PartialGroups() {}

  public static boolean addUp(PlanNode.Aggregate aggregate) {
    return aggregate.calls().stream().allMatch(PartialGroups::addsUp);
  }

  /** The aggregate's result, from rows that each hold it for a part of a group. */
  public static PlanNode total(PlanNode.Aggregate aggregate, PlanNode parts) {
    int keyWidth = aggregate.key().size();
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      Function function = call.function() == Function.COUNT ? Function.SUM : call.function();
      calls.add(new AggregateCall(function, List.of(keyWidth + calls.size()), false, call.type()));
    }
    return new PlanNode.Aggregate(parts, IntStream.range(0, keyWidth).boxed().toList(), calls);
  }

  /** A partial sum of floats would be rounded, and one of intervals might overflow. */
  private static boolean addsUp(AggregateCall call) {
    Kind kind = call.type().kind();
    return !call.distinct()
        && switch (call.function()) {
          case COUNT, MIN, MAX, BIT_AND, BIT_OR, BIT_XOR -> true;
          case SUM -> kind.isInteger() || kind == Kind.NUMERIC;
          default -> false;
        };
  }
}
