package io.serai.maintenance.dataflow;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.operator.Cancellation;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.JoinPart;
import io.serai.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Running plans, in which equal plan nodes are one operator with one state. The first step is given
 * all rows, and each later step what has changed since. It serves one thread at a time.
 */
public final class Dataflow implements AutoCloseable {
  private final StateStore state;
  private final Node.Mode mode;
  private final Stopwatch stopwatch = new Stopwatch();
  private final Map<Shape, Node> shared = new HashMap<>();
  private final List<Output> outputs = new ArrayList<>();
  private final ListMultimap<Long, Node> scansByRelation = ArrayListMultimap.create();
  private Set<Node> order = new LinkedHashSet<>();

  /** A dataflow for any number of steps. */
  public Dataflow(StateStore state) {
    this(state, Node.Mode.MAINTAINED);
  }

  private Dataflow(StateStore state, Node.Mode mode) {
    this.state = state;
    this.mode = mode;
  }

  /**
   * A dataflow for one step that is fed no removal. It streams as a query does, but counts errors.
   */
  public static Dataflow forFill(StateStore state) {
    return new Dataflow(state, Node.Mode.FILL);
  }

  /**
   * A dataflow inside an operator, which {@linkplain #push pushes} it its input.
   *
   * @param checkIn run about once a batch; it stops the dataflow by throwing
   */
  public static Dataflow nested(StateStore state, Runnable checkIn) {
    return nested(state, Node.Mode.MAINTAINED, checkIn);
  }

  /** The same for the one step of a query, which is pushed no removal. */
  public static Dataflow nestedOnce(StateStore state, Runnable checkIn) {
    return nested(state, Node.Mode.ONCE_INSERT_ONLY, checkIn);
  }

  private static Dataflow nested(StateStore state, Node.Mode mode, Runnable checkIn) {
    Dataflow dataflow = new Dataflow(state, mode);
    dataflow.startStep((nanos, inputRows) -> checkIn.run());
    return dataflow;
  }

  /**
   * Runs a plan over all rows, and throws the first error that it meets. No row is sent that a
   * later one takes back.
   */
  public static void runOnce(
      PlanNode plan, Feed feed, BatchSink sink, Limit limit, StateStore state) {
    try (Dataflow dataflow = new Dataflow(state, Node.Mode.ONCE_INSERT_ONLY)) {
      Output output = dataflow.add(plan, sink);
      dataflow.step(feed, limit);
      Throwable failure = output.failure();
      if (failure != null) {
        throw SeraiException.from(failure);
      }
      Problem rowError = output.rowError();
      if (rowError != null) {
        throw rowError.toException();
      }
    }
  }

  /**
   * Adds a plan before the first step. At the end of each step the sink gets its net change, with
   * each row once, unless the dataflow streams.
   */
  public Output add(PlanNode plan, BatchSink sink) {
    return add(builder().endingIn(plan, sink, own -> new Consolidation(plan.types(), own, sink)));
  }

  /** The same with less work, for a sink that can take the copies of an added row in parts. */
  public Output addInParts(PlanNode plan, BatchSink sink) {
    return add(builder().endingIn(plan, sink, own -> new Cancellation(plan.types(), own, sink)));
  }

  /** The same for an operator that takes rows as they come, and has a store of its own. */
  public Output addEndingIn(PlanNode plan, Function<StateStore, Operator> end) {
    return add(builder().endingIn(plan, end));
  }

  private NodeBuilder builder() {
    return new NodeBuilder(shared, mode, state, stopwatch);
  }

  private Output add(Node end) {
    Output output = new Output(end);
    outputs.add(output);
    rewire();
    return output;
  }

  /** Runs the outputs in their order, so one may read what an earlier one has just written. */
  public void step(Feed feed, Limit limit) {
    startStep(limit);
    for (Node node : order) {
      node.finish(feed);
    }
  }

  /** Begins a step whose input will be pushed. */
  public void startStep(Limit limit) {
    stopwatch.startStep(limit);
  }

  /** Gives a step part of a relation's change, with all its columns. */
  public void push(long relation, Batch changes) {
    for (Node node : scansByRelation.get(relation)) {
      node.give(0, changes);
    }
  }

  /** Says that no more of a relation will be pushed in this step. */
  public void endInput(long relation) {
    for (Node node : scansByRelation.get(relation)) {
      node.finish((same, selection, sink) -> {});
    }
  }

  /** Ends a step whose input was pushed. */
  public void finishStep() {
    for (Node node : order) {
      node.finish((relation, selection, sink) -> {});
    }
  }

  /**
   * Takes over the outputs of another dataflow, which has been given the same input up to now.
   * Where both have an operator or an index, this one's is kept. Parts of joins then move to the
   * whole joins that suit them.
   */
  public void adopt(Dataflow other, Comparator<? super Output> outputOrder) {
    // A scan that has lost a column no longer gives what its plan says, and so equals no other.
    shared.values().removeIf(Node::hasLostColumns);
    other.shared.values().removeIf(Node::hasLostColumns);
    Map<Node, Node> replacements = new HashMap<>();
    Set<Node> shareable = Set.copyOf(other.shared.values());
    for (Node node : other.order) {
      node.inputs.replaceAll(input -> replacements.getOrDefault(input, input));
      node.timeWith(stopwatch);
      Node own =
          shareable.contains(node)
              ? shared.putIfAbsent(Shape.of(node.endFill(), node.inputs), node)
              : null;
      if (own != null) {
        node.handIndexesTo(own);
        replacements.put(node, own);
      }
    }
    // The newcomers come first, so that a join that was planned anew takes the old one's place.
    List<Node> running = new ArrayList<>(other.order);
    running.removeAll(replacements.keySet());
    running.addAll(order);
    NodeBuilder builder = builder();
    JoinSharing.choose(running)
        .forEach((part, whole) -> part.inputs.set(0, builder.source((JoinPart) part.plan, whole)));
    order.addAll(other.order);
    outputs.addAll(other.outputs);
    outputs.forEach(Output::relist);
    outputs.sort(outputOrder);
    other.outputs.clear();
    other.order.clear();
    other.scansByRelation.clear();
    other.shared.clear();
    rewire();
  }

  /** Stops running a plan, and frees the state that no other needs. */
  public void remove(Output output) {
    removeAll(List.of(output));
  }

  public void removeAll(Collection<Output> gone) {
    if (outputs.removeAll(Set.copyOf(gone))) {
      rewire();
    }
  }

  @Override
  public void close() {
    outputs.clear();
    order.forEach(Node::close);
    // A plan that could not be added whole has left nodes that nothing reads.
    shared.values().forEach(Node::close);
    order.clear();
    scansByRelation.clear();
    shared.clear();
  }

  private void rewire() {
    Set<Node> needed = new LinkedHashSet<>();
    outputs.forEach(output -> needed.addAll(output.nodes));
    Stream.concat(order.stream(), shared.values().stream())
        .distinct()
        .filter(node -> !needed.contains(node))
        .forEach(Node::close);
    shared.values().retainAll(needed);
    order = needed;
    scansByRelation.clear();
    for (Node node : order) {
      if (node.plan instanceof PlanNode.Scan scan) {
        scansByRelation.put(scan.relation(), node);
      }
      node.consumers.clear();
      for (int i = 0; i < node.inputs.size(); i++) {
        node.inputs.get(i).consumers.add(new Node.Edge(node, i));
      }
    }
    order.forEach(node -> node.matchIndexesToConsumers(state));
  }
}
