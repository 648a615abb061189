package io.serai.sql.planner.explain;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A node that words its own lines of EXPLAIN and EXPLAIN MAINTENANCE. */
public interface Explainable extends RelNode {
  /** What it does, as in "Sort by (x)". */
  String title(Labels labels);

  /** A label for each of its columns. */
  default List<String> columns(Labels labels) {
    return labels.columns(getInput(0));
  }

  /** The inputs that EXPLAIN lists below it. */
  default List<RelNode> shownInputs() {
    return getInputs();
  }

  /** The rows that it keeps between steps. */
  default List<Stored> stored(Labels labels) {
    return List.of();
  }

  /** What it does with a change that arrives by one input, if that is worth a line. */
  default @Nullable String step(int input, Labels labels) {
    return title(labels);
  }

  /** Some state, and the node that has as many rows. */
  record Stored(String title, RelNode rows) {}
}
