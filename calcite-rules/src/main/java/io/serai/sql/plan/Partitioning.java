package io.serai.sql.plan;

import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * PARTITION BY and ORDER BY, as positions of columns. Both go by SQL's equality, under which 1.0 is
 * 1.00. Rows with equal keys are ordered by their other columns, from left to right.
 */
public record Partitioning(List<Integer> partition, List<SortKey> order) {
  public List<Integer> columns() {
    return Stream.concat(partition.stream(), order.stream().map(SortKey::position)).toList();
  }

  /** The same keys, at other positions. */
  public Partitioning moved(IntUnaryOperator positions) {
    return new Partitioning(
        partition.stream().map(positions::applyAsInt).toList(),
        order.stream().map(key -> key.at(positions.applyAsInt(key.position()))).toList());
  }

  /** Partitioned by some more columns. */
  public Partitioning within(List<Integer> more) {
    return new Partitioning(Stream.concat(more.stream(), partition.stream()).toList(), order);
  }
}
