package io.serai.maintenance.dataflow;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.operator.LinearOperators;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One plan that a dataflow runs. */
public final class Output implements RunningPlan {
  final Node end;

  /** Every node that it needs, upstream ones first. */
  volatile List<Node> nodes = List.of();

  Output(Node end) {
    this.end = end;
    relist();
  }

  @Override
  public @Nullable Throwable failure() {
    return end.failure();
  }

  @Override
  public @Nullable Problem rowError() {
    for (Node node : nodes) {
      Problem problem = node.rowError();
      if (problem != null) {
        return problem;
      }
    }
    return null;
  }

  /** Sends every error that the rows raise, with its weight. */
  public void sendErrors(RowErrors to) {
    nodes.forEach(node -> node.sendErrors(to));
  }

  @Override
  public long stateBytes() {
    return nodes.stream().mapToLong(Node::bytes).sum();
  }

  @Override
  public void subtract(Batch held) {
    end.give(0, LinearOperators.negated(held));
  }

  void relist() {
    Set<Node> found = new LinkedHashSet<>();
    visit(end, found);
    nodes = List.copyOf(found);
  }

  private static void visit(Node node, Set<Node> found) {
    if (!found.contains(node)) {
      node.inputs.forEach(input -> visit(input, found));
      found.add(node);
    }
  }
}
