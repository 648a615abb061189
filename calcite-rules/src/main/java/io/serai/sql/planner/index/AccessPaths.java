package io.serai.sql.planner.index;

import io.serai.catalog.Index;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Statistics;
import io.serai.sql.plan.IndexScan.Edge;
import io.serai.sql.plan.IndexScan.Sought;
import io.serai.sql.plan.IndexScan.Test;
import io.serai.sql.planner.cost.Costs;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the indexes of a scan by how many entries each would read. No estimate here needs a
 * parameter's value, and the store turns to a scan if a range proves wide.
 */
public final class AccessPaths {
  private static final double OPEN_RANGE = 1.0 / 3;
  private static final double CLOSED_RANGE = 1.0 / 200;
  private static final int ARRAY_LENGTH = 10;

  private final LongFunction<List<Index>> indexes;
  private final Estimator estimator;

  /** Takes the indexes of a table or a materialized view, by its id. */
  public AccessPaths(LongFunction<List<Index>> indexes, Estimator estimator) {
    this.indexes = indexes;
    this.estimator = estimator;
  }

  Estimator estimator() {
    return estimator;
  }

  /** The best path that the scan's own conditions give, or null. */
  @Nullable AccessPath best(ScanFacts facts) {
    return cheapest(all(facts, Map.of()).filter(AccessPath::narrows).toList(), facts, 0);
  }

  /** The best path to the first rows in an order, or null if none beats finding them all. */
  @Nullable AccessPath bestWalk(ScanFacts facts, List<IndexKey> order, long rows) {
    List<AccessPath> paths = new ArrayList<>();
    all(facts, Map.of())
        .flatMap(path -> Stream.ofNullable(path.walking(facts, order, rows)))
        .forEach(paths::add);
    List<Index> walked = paths.stream().map(AccessPath::index).toList();
    if (!paths.isEmpty()) {
      all(facts, Map.of())
          .filter(it -> it.narrows() && !walked.contains(it.index()))
          .forEach(paths::add);
    }
    AccessPath best = cheapest(paths, facts, 0);
    return best == null || best.walk() == null ? null : best;
  }

  /** The best path for the rows that match another input, or null if looking up does not pay. */
  @Nullable AccessPath bestLookup(ScanFacts facts, Map<Integer, Sought> joined, double lookups) {
    AccessPath best =
        cheapest(all(facts, joined).filter(AccessPath::isJoined).toList(), facts, lookups);
    if (best == null) {
      return null;
    }
    return cost(best, facts, lookups) < cost(best(facts), facts, 0) ? best : null;
  }

  /** What it costs to find a scan's rows and test them. The store scans if that is cheaper. */
  double cost(@Nullable AccessPath path, ScanFacts facts, double lookups) {
    double scan = estimator.rows(facts.scan()) * (Costs.SCAN + Costs.COMPUTE);
    return path == null
        ? scan
        : Math.min(scan, (lookups + entries(path, facts, lookups)) * Costs.FETCH);
  }

  /** The share of a scan's rows that the other input's values leave. */
  double shareJoined(AccessPath path, ScanFacts facts, double lookups) {
    double share = lookups;
    for (int i = 0; i < path.prefix().size(); i++) {
      if (path.prefix().get(i).isJoined()) {
        share /= distinct(path.index().keys().get(i).columnId(), facts);
      }
    }
    return Math.min(1, share);
  }

  private Stream<AccessPath> all(ScanFacts facts, Map<Integer, Sought> joined) {
    return indexes.apply(facts.table().id()).stream().map(it -> AccessPath.of(it, facts, joined));
  }

  private @Nullable AccessPath cheapest(List<AccessPath> paths, ScanFacts facts, double lookups) {
    for (AccessPath path : paths) {
      if (path.isPointRead() || paths.size() == 1) {
        return path;
      }
    }
    return paths.stream()
        .min(Comparator.comparingDouble(path -> entries(path, facts, lookups)))
        .orElse(null);
  }

  private double entries(AccessPath path, ScanFacts facts, double lookups) {
    Set<Integer> used = new HashSet<>();
    double entries = estimator.rows(facts.scan());
    for (int i = 0; i < path.prefix().size(); i++) {
      int columnId = path.index().keys().get(i).columnId();
      used.add(columnId);
      entries *= share(path.prefix().get(i), columnId, facts);
    }
    entries *= share(path.range()) * (path.isJoined() ? shareJoined(path, facts, lookups) : 1);
    path.range().forEach(edge -> used.add(edge.columnId()));
    if (path.walk() == null) {
      return entries;
    }
    double passing = 1;
    for (int columnId : facts.table().layout().columnIds()) {
      Sought values = facts.sought().get(columnId);
      if (!used.contains(columnId)) {
        passing *= values == null ? share(facts.edgesOf(columnId)) : share(values, columnId, facts);
      }
    }
    return Math.min(entries, path.wanted() / passing);
  }

  private double share(Sought values, int columnId, ScanFacts facts) {
    return switch (values.source()) {
      case CONSTANTS -> Math.min(1, values.values().size() / distinct(columnId, facts));
      case ELEMENTS -> Math.min(1, ARRAY_LENGTH / distinct(columnId, facts));
      case NULL -> Math.max(CLOSED_RANGE, column(columnId, facts).nullFraction());
      case INPUT, INPUT_OR_NULL, INPUT_OR_ALL -> 1;
    };
  }

  private static double share(List<Edge> range) {
    List<Test> tests = range.stream().map(Edge::test).filter(it -> it != Test.NOT_NULL).toList();
    boolean isText = tests.contains(Test.LIKE) || tests.contains(Test.STARTS_WITH);
    return tests.isEmpty() ? 1 : tests.size() > 1 || isText ? CLOSED_RANGE : OPEN_RANGE;
  }

  private double distinct(int columnId, ScanFacts facts) {
    return column(columnId, facts).distinct();
  }

  private Statistics.OfColumn column(int columnId, ScanFacts facts) {
    Estimate table = estimator.of(facts.scan());
    return table.columns().get(facts.table().layout().columnIds().indexOf(columnId));
  }
}
