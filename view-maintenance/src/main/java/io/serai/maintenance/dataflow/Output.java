package io.serai.maintenance.dataflow;

import com.google.common.base.Throwables;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.operator.LinearOperators;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One plan that a dataflow runs. */
public final class Output {
  final Node end;

  /** Every node that it needs, upstream ones first. */
  volatile List<Node> nodes = List.of();

  Output(Node end) {
    this.end = end;
    relist();
  }

  /** What stopped one of its operators. From then on it sends nothing, and must be removed. */
  public @Nullable Throwable failure() {
    return end.failure();
  }

  /** Throws that failure as it was thrown. */
  public void throwIfFailed() {
    Throwable failure = failure();
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
    }
  }

  /** An error that one of the rows raises, if any does. */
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

  /**
   * The heap and disk that its operators hold, counting in full what it shares with others. Any
   * thread may ask.
   */
  public long stateBytes() {
    return nodes.stream().mapToLong(Node::bytes).sum();
  }

  /** The same of several, counting once what they share. */
  public static long stateBytes(Stream<Output> outputs) {
    return outputs.flatMap(it -> it.nodes.stream()).distinct().mapToLong(Node::bytes).sum();
  }

  /** Takes rows that the sink holds already, so that the next step sends only the difference. */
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
