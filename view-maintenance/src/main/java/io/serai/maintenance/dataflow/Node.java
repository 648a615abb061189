package io.serai.maintenance.dataflow;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Problem;
import io.serai.core.table.Selection;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.join.Index;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.SearchKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One operator in a dataflow, with its links, its row errors and the indexes on its output.
 *
 * <p>What goes wrong in a node stops that node and those downstream, and no other.
 */
final class Node implements OperatorContext, BatchSink, RowErrors {
  private static final int ERROR_BYTES = 160;

  /** A node that reads this one, and which of its inputs this one is. */
  record Edge(Node consumer, int input) {
    /** The keys by which the consumer looks this input up. */
    List<SearchKey> indexKeys() {
      return consumer.plan.indexKeys(input);
    }
  }

  final PlanNode plan;

  final List<Node> inputs;
  final Operator operator;

  /**
   * Upstream ones first. A join thus meets a batch only after all that is derived from the batch
   * has reached its other inputs, and the batch enters the indexes right after.
   */
  final List<Edge> consumers = new ArrayList<>();

  final Map<SearchKey, Index> indexes = new ConcurrentHashMap<>();

  private final StateStore state;
  private final Mode mode;
  private final Map<Problem, Long> errors = new LinkedHashMap<>();

  private Stopwatch.Account account = new Stopwatch.Account();
  private final @Nullable FeedReader reader;
  private PlanNode.@Nullable Scan scan;

  /** The {@link #indexes} as they were last matched to the consumers, which is quicker to walk. */
  private List<Map.Entry<SearchKey, Index>> upkept = List.of();

  private Stopwatch stopwatch;
  private @Nullable Throwable failure;
  private boolean isDue = true;
  private boolean isFinished;

  /** What a node may assume of its input. */
  enum Mode {
    /** It changes for as long as the dataflow lives. */
    MAINTAINED,
    /** There is one step, in which rows may also be taken away. */
    ONCE,
    /** There is one step, and rows only come. A row error is therefore final. */
    ONCE_INSERT_ONLY,
    /** The same, but row errors are counted and the step goes on. */
    FILL
  }

  Node(
      PlanNode plan,
      List<Node> inputs,
      Mode mode,
      StateStore state,
      Stopwatch stopwatch,
      Function<Node, Operator> operator) {
    this.plan = plan;
    this.inputs = new ArrayList<>(inputs);
    this.mode = mode;
    this.state = state;
    this.stopwatch = stopwatch;
    this.operator = operator.apply(this);
    this.scan = plan instanceof PlanNode.Scan own ? own : null;
    this.reader = this.operator instanceof FeedReader own ? own : null;
  }

  @Override
  public BatchSink output() {
    return this;
  }

  @Override
  public RowErrors errors() {
    return this;
  }

  @Override
  public StateStore state() {
    return state;
  }

  @Override
  public boolean isInsertOnly() {
    return mode == Mode.ONCE_INSERT_ONLY || mode == Mode.FILL;
  }

  @Override
  public void checkIn() {
    stopwatch.check();
  }

  @Override
  public void add(Problem problem, long weight) {
    if (mode == Mode.ONCE_INSERT_ONLY) {
      throw problem.toException();
    }
    int known = errors.size();
    errors.merge(problem, weight, (a, b) -> a + b == 0 ? null : a + b);
    if (errors.size() != known) {
      // A message may quote its row, so there can be as many as rows.
      state.charge((long) (errors.size() - known) * (ERROR_BYTES + problem.message().length()));
    }
  }

  /** Takes the operator's output. */
  @Override
  public void accept(Batch batch) {
    if (inputs.isEmpty()) {
      stopwatch.countInput(batch.size());
    }
    checkIn();
    if (batch.isEmpty()) {
      return;
    }
    for (Edge edge : consumers) {
      edge.consumer.give(edge.input, batch);
    }
    if (!upkept.isEmpty() && (mode == Mode.MAINTAINED || mayBeProbed())) {
      updateIndexes(index -> index.add(batch));
    }
  }

  /** Whether nobody needs more of the output. */
  @Override
  public boolean isSatisfied() {
    for (Edge edge : consumers) {
      if (edge.consumer.wantsInput()) {
        return false;
      }
    }
    return true;
  }

  void give(int input, Batch batch) {
    run(() -> operator.accept(input, batch));
  }

  /** Ends the step, after every node upstream has. */
  void finish(Feed feed) {
    if ((scan != null || reader != null) && (mode == Mode.MAINTAINED || !isSatisfied())) {
      run(() -> read(feed));
    }
    if (isDue) {
      run(operator::finish);
      updateIndexes(Index::finish);
      consumers.forEach(edge -> edge.consumer.endInput(edge.input));
    }
    isDue = false;
    isFinished = true;
  }

  @Nullable Throwable failure() {
    return failure;
  }

  @Nullable Problem rowError() {
    return errors.isEmpty() ? null : errors.keySet().iterator().next();
  }

  void sendErrors(RowErrors to) {
    errors.forEach(to::add);
  }

  long bytes() {
    return state.bytes() + indexes.values().stream().mapToLong(Index::bytes).sum();
  }

  boolean hasLostColumns() {
    return operator instanceof LastingScanOperator lasting && lasting.hasLostAny();
  }

  void timeWith(Stopwatch other) {
    stopwatch = other;
    account = new Stopwatch.Account();
  }

  /**
   * What it runs once it has been filled. A scan's hints save little on changes, and without them
   * all scans of the same columns are one.
   */
  PlanNode endFill() {
    if (scan == null) {
      return plan;
    }
    scan =
        new PlanNode.Scan(
            scan.relation(), Selection.of(scan.selection().columnIds()), scan.types());
    return scan;
  }

  void close() {
    operator.close();
    indexes.values().forEach(Index::close);
    state.close();
  }

  void matchIndexesToConsumers(StateStore store) {
    Set<SearchKey> keys = new HashSet<>();
    consumers.forEach(edge -> keys.addAll(edge.indexKeys()));
    for (Map.Entry<SearchKey, Index> entry : Map.copyOf(indexes).entrySet()) {
      if (!keys.remove(entry.getKey())) {
        entry.getValue().close();
        indexes.remove(entry.getKey());
      }
    }
    keys.forEach(key -> indexes.put(key, Index.of(plan.types(), key, store.child())));
    upkept = List.copyOf(Map.copyOf(indexes).entrySet());
  }

  /** Moves to an equal node the indexes that it lacks. */
  void handIndexesTo(Node equal) {
    indexes.entrySet().removeIf(i -> equal.indexes.putIfAbsent(i.getKey(), i.getValue()) == null);
  }

  private void endInput(int input) {
    if (isDue) {
      run(() -> operator.endInput(input));
    }
  }

  private void read(Feed feed) {
    if (scan != null) {
      feed.read(scan.relation(), scan.selection(), this);
    } else if (reader != null) {
      reader.read(feed);
    }
  }

  private void updateIndexes(Consumer<Index> update) {
    for (int i = 0; i < upkept.size(); i++) {
      Map.Entry<SearchKey, Index> index = upkept.get(i);
      try {
        update.accept(index.getValue());
      } catch (RuntimeException | VirtualMachineError cause) {
        consumers.stream()
            .filter(edge -> edge.indexKeys().contains(index.getKey()))
            .forEach(edge -> edge.consumer.fail(cause));
      }
    }
  }

  private boolean wantsInput() {
    return failure == null && !operator.isSatisfied() && (consumers.isEmpty() || !isSatisfied());
  }

  /** The last input of a join that runs once is never looked up. */
  private boolean mayBeProbed() {
    for (Edge edge : consumers) {
      for (Node sibling : edge.consumer.inputs) {
        if (sibling != this && !sibling.isFinished) {
          return true;
        }
      }
    }
    return false;
  }

  private void run(Runnable work) {
    if (failure != null) {
      return;
    }
    isDue = true;
    Stopwatch.Account caller = stopwatch.switchTo(account);
    try {
      work.run();
    } catch (RuntimeException | VirtualMachineError | LinkageError cause) {
      fail(cause);
    } finally {
      stopwatch.switchTo(caller);
    }
  }

  private void fail(Throwable cause) {
    if (failure == null) {
      failure = cause;
      consumers.forEach(edge -> edge.consumer.fail(cause));
    }
  }
}
