package io.serai.sql.planner.keep;

import io.serai.core.remote.Keep;
import io.serai.core.table.Layout;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.cost.LookupCost;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A source that has no index for a lookup passes over its whole table. */
public final class RemoteLookups implements LookupCost {
  /** The share of a fetched row's cost that a source spends on a row that it passes over. */
  private static final double PASSING = 0.02;

  private final Keeping keeping;
  private final Estimator estimator;

  public RemoteLookups(Keeping keeping, Estimator estimator) {
    this.keeping = keeping;
    this.estimator = estimator;
  }

  @Override
  public double of(RelNode input, ImmutableBitSet key) {
    Select rows = Select.merged(input);
    RelNode source = rows.inputs().get(0).stripped();
    if (!(source instanceof Delta)
        || !(source.getInput(0).stripped() instanceof RelationScan scan)
        || keeping.of(scan) != Keep.NOTHING) {
      return 0;
    }
    Layout layout = scan.stored().layout();
    Set<Integer> known = new HashSet<>();
    for (int output : key) {
      int column = Keys.columnOf(rows.outputs().get(output));
      if (column >= 0) {
        known.add(layout.columnIds().get(column));
      }
    }
    boolean isIndexed =
        Stream.concat(Stream.of(layout.key()), keeping.indexes().apply(scan.stored().id()).stream())
            .anyMatch(index -> !index.isEmpty() && known.contains(index.get(0)));
    return isIndexed ? 0 : PASSING * estimator.rows(scan);
  }
}
