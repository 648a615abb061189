package io.serai.sql.planner.cost;

import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.NaturalJoin.Lookup;
import io.serai.sql.planner.rel.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Orders the probes of a join that stores nothing, so that a batch of changes fetches the fewest
 * rows. Unlike {@link ProbeOrderRule} it weighs whole orders, since a cheap first probe may leave
 * only a dear way to the rest.
 *
 * <pre>ΔR ⋈ S ⋈ T = (ΔR ⋈ S) ⋈ T = (ΔR ⋈ T) ⋈ S</pre>
 */
public final class FetchOrderRule extends Rule<NaturalJoin> {
  /** The changed rows that one round is taken to bring. */
  private static final double BATCH = 1000;

  /** So many of the cheapest beginnings of each length are continued: all, up to seven inputs. */
  private static final int MAX_BEGINNINGS = 20;

  private final Estimator estimator;
  private final LookupCost lookupCost;

  /** The first probes of a term, and the inputs that they have joined. */
  private record Way(long joined, List<Lookup> probes, double cost) {}

  public FetchOrderRule(Estimator estimator, LookupCost lookupCost) {
    super(NaturalJoin.class);
    this.estimator = estimator;
    this.lookupCost = lookupCost;
  }

  @Override
  public boolean mayApply(RelNode node) {
    return node instanceof NaturalJoin;
  }

  @Override
  protected @Nullable RelNode rewrite(NaturalJoin given) {
    if (!given.terms().isEmpty()) {
      return null;
    }
    NaturalJoin join = largestLast(given);
    JoinGraph graph = new JoinGraph(join, estimator);
    return with(
        join,
        JoinGraph.members(graph.all()),
        JoinGraph.members(graph.all()).stream().map(input -> term(join, graph, input)).toList());
  }

  /** A first fill streams the last input through the others. */
  private NaturalJoin largestLast(NaturalJoin join) {
    List<Integer> order =
        IntStream.range(0, join.getInputs().size())
            .boxed()
            .sorted(Comparator.comparingDouble(input -> estimator.rows(join.getInput(input))))
            .toList();
    return with(join, order, List.of());
  }

  private static NaturalJoin with(NaturalJoin join, List<Integer> order, List<List<Lookup>> terms) {
    return new NaturalJoin(
        order.stream().map(join::getInput).toList(),
        order.stream().map(join::variables).toList(),
        join.nullSafe(),
        join.conditions(),
        join.outputs(),
        terms);
  }

  private List<Lookup> term(NaturalJoin join, JoinGraph graph, int changed) {
    double share = Math.min(1, BATCH / graph.rows(1L << changed));
    List<Way> ways = List.of(new Way(1L << changed, List.of(), 0));
    for (int length = 1; length < graph.size(); length++) {
      Map<Long, Way> cheapest = new TreeMap<>();
      for (Way way : ways) {
        for (int next : JoinGraph.members(graph.all() & ~way.joined())) {
          Way longer = continued(way, next, share, join, graph);
          cheapest.merge(longer.joined(), longer, (a, b) -> b.cost() < a.cost() ? b : a);
        }
      }
      ways =
          cheapest.values().stream()
              .sorted(Comparator.comparingDouble(Way::cost))
              .limit(graph.size() > JoinSearch.MAX_EXHAUSTIVE ? 1 : MAX_BEGINNINGS)
              .toList();
    }
    return ways.get(0).probes();
  }

  private Way continued(Way way, int next, double share, NaturalJoin join, JoinGraph graph) {
    long probed = 1L << next;
    long joined = way.joined() | probed;
    ImmutableBitSet key = graph.indexKey(probed, way.joined());
    double lookups = share * graph.rows(way.joined());
    double cost =
        lookups
            + share * JoinSearch.weight(graph.subset(joined), Workload.QUERY)
            + lookupCost.of(join.getInput(next), join.columns(next, key), lookups);
    List<Lookup> probes = new ArrayList<>(way.probes());
    probes.add(new Lookup(next, key, graph.bounds(probed, way.joined()), graph.rows(joined)));
    return new Way(joined, probes, way.cost() + cost);
  }
}
