package io.serai.sql.planner.rel;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;

/**
 * γ: an aggregate together with the select below it, so that its keys and arguments are
 * expressions.
 *
 * @param source gives the rows; the keys and arguments are over its inputs, in place of its outputs
 */
public record Grouping(Select source, List<RexNode> keys, List<Call> calls) {

  /**
   * One aggregate function, which has no arguments if it is {@code count(*)}.
   *
   * @param order by positions in the list of arguments
   */
  public record Call(
      Aggregation function,
      List<RexNode> arguments,
      boolean distinct,
      List<SortKey> order,
      Type type) {
    public static final Call COUNT_ROWS =
        new Call(Aggregation.COUNT, List.of(), false, List.of(), Type.BIGINT);

    /** A call of one argument, with the result type that it has in SQL. */
    public static Call of(Aggregation function, RexNode argument) {
      Type type = Objects.requireNonNull(function.resultOf(RelTypes.typeOf(argument)));
      return new Call(function, List.of(argument), false, List.of(), type);
    }

    /** A call whose result has its argument's type. */
    public static Call keepingType(Aggregation function, RexNode argument) {
      return new Call(function, List.of(argument), false, List.of(), RelTypes.typeOf(argument));
    }

    /** Calcite's call, given the columns of its Aggregate's input. */
    public static Call from(AggregateCall call, List<RexNode> columns) {
      return new Call(
          Aggregation.of(call),
          call.getArgList().stream().map(columns::get).toList(),
          call.isDistinct(),
          Aggregation.orderOf(call),
          RelTypes.typeOf(call.getType()));
    }

    /** The same call with each argument rewritten. */
    public Call map(UnaryOperator<RexNode> rewrite) {
      return new Call(function, arguments.stream().map(rewrite).toList(), distinct, order, type);
    }

    public Call withDistinct(boolean isDistinct) {
      return new Call(function, arguments, isDistinct, order, type);
    }

    /** An equal call that can be made to pass over a row: {@code count(*)} counts TRUE. */
    public Call withAnArgument() {
      return arguments.isEmpty() ? of(function, Rexes.literal(Value.TRUE)) : this;
    }

    /** The first argument of a call that has one. */
    public RexNode operand() {
      return arguments.get(0);
    }
  }

  public static Grouping of(Aggregate aggregate) {
    return of(aggregate, Select.merged(aggregate.getInput()));
  }

  /** The aggregate's keys and calls over a select that has the columns of its input. */
  public static Grouping of(Aggregate aggregate, Select source) {
    List<Call> calls =
        aggregate.getAggCallList().stream().map(call -> Call.from(call, source.outputs())).toList();
    return new Grouping(source, source.outputs().subList(0, aggregate.getGroupCount()), calls);
  }

  /** The arguments of all calls. */
  public List<RexNode> arguments() {
    return calls.stream().flatMap(call -> call.arguments().stream()).toList();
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

    /** The column for a call's result, from its results over parts of each group. */
    public RexNode total(Call call, RexNode partial) {
      boolean counts = call.function() == Aggregation.COUNT;
      RexNode total = add(Call.keepingType(counts ? Aggregation.SUM : call.function(), partial));
      return counts && keys.isEmpty()
          ? Rexes.coalesce(Type.BIGINT, List.of(total, Scalars.bigint(0)))
          : total;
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
        call.arguments().stream().filter(it -> !columns.contains(it)).forEach(columns::add);
        List<Integer> arguments = call.arguments().stream().map(columns::indexOf).toList();
        made.add(call.function().call(arguments, call.distinct(), call.order(), call.type()));
      }
      return Rels.aggregate(source.withOutputs(columns).toRel(), keys.size(), made);
    }
  }
}
