package io.serai.sql.bind;

import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.function.set.SetCall;
import io.serai.sql.planner.rel.Unnest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Some expressions over some rows, after their set-returning calls have been taken out. */
record SetProjection(RelNode rows, List<RexNode> outputs) {

  /** Calls advance together, and those in the arguments of others are expanded first. */
  static SetProjection of(RelNode input, List<RexNode> outputs) {
    Set<RexCall> found = new LinkedHashSet<>();
    outputs.forEach(output -> findInnermost(output, found));
    if (found.isEmpty()) {
      return new SetProjection(input, outputs);
    }
    List<RexCall> calls = List.copyOf(found);
    Unnest expanded = expand(input, calls, false);
    RexShuttle toColumns =
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            return found.contains(call)
                ? Rexes.column(expanded, expanded.passed() + calls.indexOf(call))
                : super.visitCall(call);
          }
        };
    return of(expanded, toColumns.apply(outputs));
  }

  /** All columns of the input, and then one for each call. */
  static Unnest expand(RelNode input, List<RexCall> calls, boolean numbered) {
    List<RexNode> columns = Rexes.columns(input);
    List<Routine> functions = new ArrayList<>();
    for (RexCall call : calls) {
      columns.add(call.getOperands().get(0));
      functions.add(Objects.requireNonNull(Rexes.routineOf(call)));
    }
    return new Unnest(Rels.project(input, columns), functions, false, numbered);
  }

  RelNode project() {
    return Rels.project(rows, outputs);
  }

  /** Returns whether the expression holds a set-returning call. */
  private static boolean findInnermost(RexNode expression, Set<RexCall> found) {
    if (!(expression instanceof RexCall call)) {
      return false;
    }
    boolean below = false;
    for (RexNode operand : call.getOperands()) {
      below |= findInnermost(operand, found);
    }
    boolean isSet = SetCall.is(Rexes.routineOf(call));
    if (isSet && !below) {
      found.add(call);
    }
    return isSet || below;
  }
}
