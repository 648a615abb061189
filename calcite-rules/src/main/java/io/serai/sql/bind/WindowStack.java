package io.serai.sql.bind;

import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.planner.rel.Window;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Builds a projection of all that a SELECT's outputs and windows read, and above it one {@link
 * Window} for each different PARTITION BY and ORDER BY.
 */
final class WindowStack {
  private final RelNode input;
  private final List<RexNode> outputs;
  private final List<RexNode> columns = new ArrayList<>();
  private final List<Placed> calls = new ArrayList<>();

  private record Placed(Partitioning partitioning, WindowCall call) {}

  /** The outputs read the input's columns, and the results as local references. */
  WindowStack(RelNode input, List<RexNode> outputs) {
    this.input = input;
    this.outputs = outputs;
    Map<Integer, RexNode> read = new TreeMap<>();
    new RexShuttle() {
      @Override
      public RexNode visitInputRef(RexInputRef column) {
        read.put(column.getIndex(), column);
        return column;
      }
    }.apply(outputs);
    columns.addAll(read.values());
  }

  /** The positions, below the windows, of expressions over the input. */
  List<Integer> columns(List<RexNode> expressions) {
    for (RexNode expression : expressions) {
      if (!columns.contains(expression)) {
        columns.add(expression);
      }
    }
    return expressions.stream().map(columns::indexOf).toList();
  }

  /** What stands for a call's result in the expressions that {@link #build} is given. */
  RexNode add(Partitioning partitioning, WindowCall call) {
    Placed placed = new Placed(partitioning, call);
    if (!calls.contains(placed)) {
      calls.add(placed);
    }
    return Rexes.column(calls.indexOf(placed), call.type());
  }

  /** Takes an expression for each of the results that the outputs read. */
  Windows.Result build(List<RexNode> results) {
    Map<Partitioning, List<Placed>> windows = new LinkedHashMap<>();
    calls.forEach(
        call ->
            windows.computeIfAbsent(call.partitioning(), unused -> new ArrayList<>()).add(call));
    RelNode rows = Rels.project(input, columns);
    List<Placed> stacked = new ArrayList<>();
    for (List<Placed> shared : windows.values()) {
      rows =
          new Window(
              rows, shared.get(0).partitioning(), shared.stream().map(Placed::call).toList());
      stacked.addAll(shared);
    }
    List<RexNode> above =
        Scalars.move(results, call -> columns.size() + stacked.indexOf(calls.get(call)));
    RexShuttle placing =
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef column) {
            return new RexInputRef(columns.indexOf(column), column.getType());
          }

          @Override
          public RexNode visitLocalRef(RexLocalRef result) {
            return above.get(result.getIndex());
          }
        };
    return new Windows.Result(rows, placing.apply(outputs));
  }
}
