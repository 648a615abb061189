package io.serai.sql.planner.keep;

import io.serai.core.remote.Keep;
import io.serai.core.table.Layout;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.cost.LookupCost;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What a lookup costs the sources. A table with no index for it is passed over whole, and a group
 * is worked out from all of its rows.
 */
public final class RemoteLookups implements LookupCost {
  /** The share of a fetched row's cost that a source spends on a row that it passes over. */
  private static final double PASSING = 0.05;

  private final Keeping keeping;
  private final Estimator estimator;

  public RemoteLookups(Keeping keeping, Estimator estimator) {
    this.keeping = keeping;
    this.estimator = estimator;
  }

  @Override
  public double of(RelNode input, ImmutableBitSet key, double lookups) {
    RelNode node = input.stripped();
    if (node instanceof RelationScan scan) {
      return keeping.of(scan) == Keep.NOTHING ? ofTable(scan, key) : 0;
    }
    if (node instanceof Delta) {
      return of(node.getInput(0), key, lookups);
    }
    if (node instanceof Aggregate aggregate) {
      RelNode rows = aggregate.getInput();
      return lookups * estimator.rows(rows) / estimator.rows(aggregate)
          + of(rows, key.intersect(aggregate.getGroupSet()), lookups);
    }
    if (node instanceof NaturalJoin join) {
      return ofJoin(join, key, lookups);
    }
    Select select = Select.of(node);
    if (select == null) {
      return lookups * node.getInputs().size();
    }
    List<Integer> columns =
        key.asList().stream()
            .map(select.outputs()::get)
            .map(Keys::columnOf)
            .filter(at -> at >= 0)
            .toList();
    return of(select.inputs().get(0), ImmutableBitSet.of(columns), lookups);
  }

  /** It starts from its cheapest input, and goes on through each of the others. */
  private double ofJoin(NaturalJoin join, ImmutableBitSet key, double lookups) {
    ImmutableBitSet known =
        ImmutableBitSet.of(key.asList().stream().map(join.outputs()::get).toList());
    int inputs = join.getInputs().size();
    return lookups * (inputs - 1)
        + IntStream.range(0, inputs)
            .filter(input -> known.isEmpty() || !join.columns(input, known).isEmpty())
            .mapToDouble(input -> of(join.getInput(input), join.columns(input, known), lookups))
            .min()
            .orElseThrow();
  }

  private double ofTable(RelationScan scan, ImmutableBitSet key) {
    if (key.isEmpty()) {
      return estimator.rows(scan);
    }
    Layout layout = scan.stored().layout();
    List<Integer> known = key.asList().stream().map(layout.columnIds()::get).toList();
    boolean isIndexed =
        Stream.concat(Stream.of(layout.key()), keeping.indexes().apply(scan.stored().id()).stream())
            .anyMatch(index -> !index.isEmpty() && known.contains(index.get(0)));
    return isIndexed ? 0 : PASSING * estimator.rows(scan);
  }
}
