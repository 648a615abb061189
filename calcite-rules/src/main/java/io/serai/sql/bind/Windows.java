package io.serai.sql.bind;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.bind.WindowCalls.Resolved;
import io.serai.sql.bind.WindowSpecs.Spec;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Frame;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.planner.aggregate.Reductions;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.syntax.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;

/**
 * The window functions of one SELECT. Their operands are lowered, and grouped if the query is,
 * together with the select list. Until then a local reference stands for each result.
 */
final class Windows {
  private final WindowSpecs specs = new WindowSpecs();
  private final List<Windowed> calls = new ArrayList<>();

  private record Windowed(Resolved function, Spec window) {
    Stream<Expr> operands() {
      return Stream.of(window.partition(), window.sortKeys(), function.arguments())
          .flatMap(List::stream);
    }
  }

  /** The rows with all results, and the outputs over them. */
  record Result(RelNode rows, List<RexNode> outputs) {}

  /** What stands for the result of the call with this number. */
  static RexNode column(int call, Type type) {
    return new RexLocalRef(call, RelTypes.of(type));
  }

  void define(ExpressionBinder binder, List<Window.Definition> definitions) {
    definitions.forEach(definition -> specs.define(binder, definition));
  }

  Placeholders.Hidden add(ExpressionBinder binder, Resolved function, Window over) {
    Windowed call = new Windowed(function, specs.bind(binder, over));
    if (!calls.contains(call)) {
      calls.add(call);
    }
    return new Placeholders.WindowResult(calls.indexOf(call));
  }

  /** The outputs, followed by the operands of each call. */
  List<Expr> withOperands(List<Expr> outputs) {
    return Stream.concat(outputs.stream(), calls.stream().flatMap(Windowed::operands)).toList();
  }

  /**
   * Computes the windows.
   *
   * @param lowered what {@link #withOperands} gave, over the input
   */
  Result applyTo(RelNode input, List<RexNode> lowered) {
    if (calls.isEmpty()) {
      return new Result(input, lowered);
    }
    int next = lowered.size() - withOperands(List.of()).size();
    WindowStack stack = new WindowStack(input, lowered.subList(0, next));
    List<RexNode> results = new ArrayList<>();
    for (Windowed call : calls) {
      int count = (int) call.operands().count();
      results.add(result(call, lowered.subList(next, next + count), stack));
      next += count;
    }
    return stack.build(results);
  }

  private static RexNode result(Windowed call, List<RexNode> operands, WindowStack stack) {
    Spec window = call.window();
    int firstKey = window.partition().size();
    int firstArgument = firstKey + window.sortKeys().size();
    List<Integer> keys = stack.columns(operands.subList(0, firstArgument));
    Partitioning partitioning =
        new Partitioning(
            keys.subList(0, firstKey).stream().distinct().sorted().toList(),
            window.order().stream().map(it -> it.at(keys.get(firstKey + it.position()))).toList());
    Resolved function = call.function();
    Frames.Bound bound = function.function().hasFrame() ? window.frame() : Frames.Bound.PARTITION;
    List<Integer> limits =
        stack.columns(
            bound.formulas().stream()
                .map(formula -> Exprs.toRex(formula, key -> operands.get(firstKey)))
                .toList());
    Frame frame = bound.frame().moved(limits::get);
    List<RexNode> arguments = operands.subList(firstArgument, operands.size());
    Aggregation aggregate = function.aggregate();
    if (aggregate == null) {
      return stack.add(
          partitioning,
          new WindowCall(
              function.function(), null, stack.columns(arguments), frame, function.type()));
    }
    Function<Call, RexNode> primitive =
        part ->
            stack.add(
                partitioning,
                new WindowCall(
                    WindowCall.Function.AGGREGATE,
                    AggregateCall.Function.valueOf(part.function().name()),
                    stack.columns(part.arguments()),
                    frame,
                    part.type()));
    return Reductions.expand(
        new Call(aggregate, arguments, false, List.of(), function.type()), primitive);
  }
}
