package io.serai.maintenance.demand;

import io.serai.core.error.Problem;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.dataflow.Feed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** One call: the change and the old rows of each part of a plan, as far as they are asked for. */
final class Round implements AutoCloseable {
  private final Tasks tasks;
  private final Workspace space;
  private final Fetches fetches;
  private final boolean isFill;
  private final ConcurrentHashMap<Part, FutureTask<Rows>> changes = new ConcurrentHashMap<>();
  private final ConcurrentHashMap<Asked, FutureTask<Rows>> held = new ConcurrentHashMap<>();
  private final Set<Part> counted = ConcurrentHashMap.newKeySet();
  private final Map<Problem, Long> errors = new LinkedHashMap<>();

  private record Asked(Part part, Wanted wanted) {}

  /**
   * @param isFill whether the errors that count are those of the old rows, and not their change
   */
  Round(Feed before, Tasks tasks, Workspace space, boolean isFill) {
    this.tasks = tasks;
    this.space = space;
    this.fetches = new Fetches(before, space);
    this.isFill = isFill;
  }

  Workspace space() {
    return space;
  }

  Tasks tasks() {
    return tasks;
  }

  Fetches fetches() {
    return fetches;
  }

  boolean isFill() {
    return isFill;
  }

  /** A part's net change, given that of each scan that has one. */
  Rows change(Part part, Map<Part, Rows> given) {
    if (part.inputs().isEmpty()) {
      return given.getOrDefault(part, Rows.EMPTY);
    }
    return tasks.once(
        changes,
        part,
        () -> {
          List<Rows> below = tasks.map(part.inputs(), input -> change(input, given));
          return below.stream().allMatch(Rows::isEmpty)
              ? Rows.EMPTY
              : space.net(part.types(), part.rule().change(part, below, this));
        });
  }

  /** Exactly the old rows that are wanted. They are worked out when they are sent. */
  Supply old(Part part, Wanted wanted) {
    return sink -> {
      if (hasUncountedErrors(part)) {
        // Every row must meet the operator, or its error would be missed.
        wanted
            .of(all -> derive(part, Wanted.ALL).sendTo(Supply.sink(all, () -> false)))
            .sendTo(sink);
      } else if (!wanted.isNothing()) {
        derive(part, wanted).sendTo(sink);
      }
    };
  }

  /** Counts the errors of a part that a fill has had no need of. */
  void countErrors(Part part) {
    if (hasUncountedErrors(part)) {
      old(part, Wanted.ALL).sendTo(unwanted -> {});
    }
  }

  /** The same, in memory. */
  Rows fetch(Part part, Wanted wanted) {
    return wanted.isNothing() ? Rows.EMPTY : space.net(part.types(), old(part, wanted));
  }

  /** The same, and the rows that a change removes, which an operator must have seen. */
  Supply slice(Part part, Wanted wanted, Rows change) {
    return old(part, wanted).plus(wanted.others(change.removed()));
  }

  /** Runs a part's operator over old rows of its inputs. */
  Supply run(Part part, List<? extends Supply> inputs) {
    return part.inputs().stream().anyMatch(Part::removesRows)
        ? space.evaluate(part.node(), inputs, oldErrors(part))
        : space.fill(part.node(), inputs, oldErrors(part));
  }

  /** Gives a part's operator old rows of its inputs, and then their change. */
  Supply step(Part part, List<Supply> old, List<Rows> change) {
    return sink -> {
      try (Steps steps = space.steps(part.node())) {
        steps.take(old, known -> {});
        steps.sendErrors(this::removeError);
        steps.take(change, sink);
        steps.sendErrors(this::addError);
      }
    };
  }

  /** Takes the errors of a part's old rows, which count only in a fill, and only once. */
  RowErrors oldErrors(Part part) {
    return hasUncountedErrors(part) && counted.add(part) ? this::addError : Workspace.IGNORED;
  }

  synchronized void addError(Problem problem, long weight) {
    errors.merge(problem, weight, (a, b) -> a + b == 0 ? null : a + b);
  }

  void removeError(Problem problem, long weight) {
    addError(problem, -weight);
  }

  synchronized void sendErrors(RowErrors to) {
    errors.forEach(to::add);
  }

  @Override
  public void close() {
    space.close();
  }

  private boolean hasUncountedErrors(Part part) {
    return isFill && part.rule().canFail() && !counted.contains(part);
  }

  private Supply derive(Part part, Wanted wanted) {
    Supplier<Supply> rows = () -> wanted.of(part.rule().old(part, wanted, this));
    return part.isWorthHolding()
        ? tasks.once(held, new Asked(part, wanted), () -> space.net(part.types(), rows.get()))
        : rows.get();
  }
}
