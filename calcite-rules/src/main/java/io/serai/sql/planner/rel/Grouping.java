package io.serai.sql.planner.rel;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * γ: an aggregate together with the select below it, so that its keys and arguments are
 * expressions.
 *
 * @param source gives the rows; the keys and arguments are over its inputs, in place of its outputs
 */
public record Grouping(Select source, List<RexNode> keys, List<Call> calls) {

  /** One aggregate function, whose argument is null for {@code count(*)}. */
  public record Call(
      Aggregation function, @Nullable RexNode argument, boolean distinct, Type type) {
    public static final Call COUNT_ROWS = new Call(Aggregation.COUNT, null, false, Type.BIGINT);

    /** A call whose result has its argument's type. */
    public static Call keepingType(Aggregation function, RexNode argument) {
      return new Call(function, argument, false, RelTypes.typeOf(argument));
    }

    public Call over(@Nullable RexNode other) {
      return new Call(function, other, distinct, type);
    }

    /** The argument of a call that has one. */
    public RexNode operand() {
      return Objects.requireNonNull(argument);
    }
  }

  public static Grouping of(Aggregate aggregate) {
    return of(aggregate, Select.merged(aggregate.getInput()));
  }

  /** The aggregate's keys and calls over a select that has the columns of its input. */
  public static Grouping of(Aggregate aggregate, Select source) {
    List<Call> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<Integer> arguments = call.getArgList();
      calls.add(
          new Call(
              Aggregation.of(call),
              arguments.isEmpty() ? null : source.outputs().get(arguments.get(0)),
              call.isDistinct(),
              RelTypes.typeOf(call.getType())));
    }
    return new Grouping(source, source.outputs().subList(0, aggregate.getGroupCount()), calls);
  }

  /** The arguments of those calls that have one. */
  public List<RexNode> arguments() {
    return calls.stream().filter(call -> call.argument() != null).map(Call::operand).toList();
  }

  public Builder builder() {
    return new Builder(source, keys);
  }

  /** The keys, then the result of each call. */
  public RelNode toRel() {
    Builder builder = builder();
    return builder.build(builder::add, calls);
  }

  /** Puts an aggregate together, in which equal keys, arguments and calls are computed once. */
  public static final class Builder {
    private final Select source;
    private final List<RexNode> givenKeys;
    private final List<RexNode> keys;
    private final List<Call> calls = new ArrayList<>();

    public Builder(Select source, List<RexNode> keys) {
      this.source = source;
      this.givenKeys = keys;
      this.keys = List.copyOf(new LinkedHashSet<>(keys));
    }

    /** The aggregate's column for one of its keys. */
    public RexNode key(RexNode key) {
      return Rexes.column(keys.indexOf(key), RelTypes.typeOf(key));
    }

    /** The aggregate's column for a call. */
    public RexNode add(Call call) {
      if (!calls.contains(call)) {
        calls.add(call);
      }
      return Rexes.column(keys.size() + calls.indexOf(call), call.type());
    }

    /** The keys, then what a function makes of each of some calls. */
    public RelNode build(Function<Call, RexNode> result, List<Call> given) {
      List<RexNode> outputs = new ArrayList<>();
      givenKeys.forEach(key -> outputs.add(key(key)));
      given.forEach(call -> outputs.add(result.apply(call)));
      return build(outputs);
    }

    /** Expressions over the aggregate's columns. */
    public RelNode build(List<RexNode> outputs) {
      return Select.from(build()).withOutputs(outputs).toRel();
    }

    /** The aggregate itself. */
    public RelNode build() {
      List<RexNode> columns = new ArrayList<>(keys);
      List<AggregateCall> made = new ArrayList<>();
      for (Call call : calls) {
        RexNode argument = call.argument();
        if (argument != null && !columns.contains(argument)) {
          columns.add(argument);
        }
        List<Integer> arguments = argument == null ? List.of() : List.of(columns.indexOf(argument));
        made.add(call.function().call(arguments, call.distinct(), -1, call.type()));
      }
      return Rels.aggregate(source.withOutputs(columns).toRel(), keys.size(), made);
    }
  }
}
