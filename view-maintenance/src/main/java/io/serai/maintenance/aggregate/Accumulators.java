package io.serai.maintenance.aggregate;

import io.serai.core.type.Type;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall;
import java.util.List;

/** Chooses the accumulator for a call. */
final class Accumulators {
  private Accumulators() {}

  /** How many slots of a group's record the call's accumulator takes. */
  static int slots(AggregateCall call) {
    if (call.argument() == null) {
      return 0;
    }
    return call.function() == AggregateCall.Function.SUM ? Tally.SLOTS : 1;
  }

  static Accumulator of(
      AggregateCall call, List<Type> input, Records groups, int slot, OperatorContext context) {
    Integer argument = call.argument();
    if (argument == null) {
      return new Count.OfRows(groups);
    }
    Type type = input.get(argument);
    if (!call.distinct()) {
      return over(call, new Argument(argument, type), groups, slot, context);
    }
    Accumulator inner = over(call, new Argument(0, type), groups, slot, context);
    return new DistinctValues(new Argument(argument, type), inner, context.state());
  }

  private static Accumulator over(
      AggregateCall call, Argument argument, Records groups, int slot, OperatorContext context) {
    StateStore state = context.state();
    return switch (call.function()) {
      case COUNT -> new Count.OfValues(argument, groups, slot);
      case SUM -> sum(argument, new Tally(groups, slot, state));
      case MIN, MAX -> {
        int sign = call.function() == AggregateCall.Function.MIN ? 1 : -1;
        Preference preference = Preference.of(argument.type(), sign);
        yield context.isInsertOnly()
            ? new RunningExtreme(argument, preference, groups, slot, state)
            : new RetractableExtreme(argument, preference, groups, slot, state);
      }
    };
  }

  private static Accumulator sum(Argument argument, Tally tally) {
    return switch (argument.type().kind()) {
      case SMALLINT, INTEGER, BIGINT -> new IntegerSum(argument, tally);
      case NUMERIC -> new NumericSum(argument, tally);
      case REAL, DOUBLE -> new FloatSum(argument, tally);
      case INTERVAL -> new IntervalSum(argument, tally);
      default -> throw new IllegalArgumentException("no sum of " + argument.type());
    };
  }
}
