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
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private final Map<List<Object>, Price> prices = new HashMap<>();

  /** In fetched rows: once for all keys, and for each. */
  private record Price(double ofBatch, double ofKey) {
    Price plus(double rowsOfKey) {
      return new Price(ofBatch, ofKey + rowsOfKey);
    }
  }

  public RemoteLookups(Keeping keeping, Estimator estimator) {
    this.keeping = keeping;
    this.estimator = estimator;
  }

  @Override
  public double of(RelNode input, ImmutableBitSet key, double lookups) {
    Price price = price(input, key);
    return price.ofBatch() + lookups * price.ofKey();
  }

  private Price price(RelNode vertex, ImmutableBitSet key) {
    List<Object> lookup = List.of(vertex.stripped(), key);
    Price price = prices.get(lookup);
    if (price == null) {
      price = priceAnew(vertex.stripped(), key);
      prices.put(lookup, price);
    }
    return price;
  }

  private Price priceAnew(RelNode node, ImmutableBitSet key) {
    if (node instanceof RelationScan scan) {
      return new Price(keeping.of(scan) == Keep.NOTHING ? ofTable(scan, key) : 0, 0);
    }
    if (node instanceof Delta) {
      return price(node.getInput(0), key);
    }
    if (node instanceof Aggregate aggregate) {
      RelNode rows = aggregate.getInput();
      return price(rows, key.intersect(aggregate.getGroupSet()))
          .plus(estimator.rows(rows) / estimator.rows(aggregate));
    }
    if (node instanceof NaturalJoin join) {
      return ofJoin(join, key);
    }
    Select select = Select.of(node);
    if (select == null) {
      return new Price(0, node.getInputs().size());
    }
    List<Integer> columns =
        key.asList().stream()
            .map(select.outputs()::get)
            .map(Keys::columnOf)
            .filter(at -> at >= 0)
            .toList();
    return price(select.inputs().get(0), ImmutableBitSet.of(columns));
  }

  /** It starts from its cheapest input, and goes on through each of the others. */
  private Price ofJoin(NaturalJoin join, ImmutableBitSet key) {
    ImmutableBitSet known =
        ImmutableBitSet.of(key.asList().stream().map(join.outputs()::get).toList());
    return IntStream.range(0, join.getInputs().size())
        .filter(input -> known.isEmpty() || !join.columns(input, known).isEmpty())
        .mapToObj(input -> price(join.getInput(input), join.columns(input, known)))
        .min(Comparator.comparingDouble(Price::ofBatch).thenComparingDouble(Price::ofKey))
        .orElseThrow()
        .plus(join.getInputs().size() - 1);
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
