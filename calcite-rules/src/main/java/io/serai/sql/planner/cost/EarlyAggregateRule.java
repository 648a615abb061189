package io.serai.sql.planner.cost;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.planner.aggregate.UniqueKeyRule;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Adds rows up before they are joined, where that makes a view cheaper to keep.
 *
 * <pre>
 * γ[g; sum(x), count(*)](R ⋈[k] S) = γ[g; sum(s), sum(n)](γ[k; s = sum(x), n = count(*)](R) ⋈[k] S)
 * </pre>
 *
 * <p>R is any set of the join's inputs that gives the arguments. It starts as the least such set
 * and grows by the cheapest input at a time. Sums of floats stay whole, since each part would be
 * rounded.
 */
public final class EarlyAggregateRule extends Rule<Aggregate> {
  /** Estimates are rough, so a plan with more operators must be clearly better. */
  private static final double REQUIRED_RATIO = 0.9;

  /** Each set that is tried costs a search for a join order, and there are n² of them. */
  private static final int MAX_INPUTS = 8;

  private final Estimator estimator;

  public EarlyAggregateRule(Estimator estimator) {
    super(Aggregate.class);
    this.estimator = estimator;
  }

  @Override
  public boolean mayApply(RelNode node) {
    return node instanceof Aggregate aggregate
        && aggregate.getInput().stripped() instanceof JoinBlock;
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    if (!mayApply(aggregate)) {
      return null;
    }
    Grouping grouping = Grouping.of(aggregate);
    Select join = grouping.source();
    if (join.inputs().size() > MAX_INPUTS
        || grouping.calls().isEmpty()
        || !grouping.calls().stream().allMatch(EarlyAggregateRule::addsUpInParts)) {
      return null;
    }
    long all = (1L << join.inputs().size()) - 1;
    long early = 0;
    for (RexNode argument : grouping.arguments()) {
      early |= join.inputsOf(argument);
    }
    Candidate best = new Candidate(0, null, REQUIRED_RATIO * cost(aggregate));
    if (early != 0 && early != all) {
      best = best.orCheaper(candidate(grouping, early));
    }
    while (Long.bitCount(all & ~early) > 1) {
      Candidate next = grown(grouping, early, all);
      best = best.orCheaper(next);
      early = next.early();
    }
    return best.plan();
  }

  private record Candidate(long early, @Nullable RelNode plan, double cost) {
    Candidate orCheaper(Candidate other) {
      return other.cost < cost ? other : this;
    }
  }

  private Candidate grown(Grouping grouping, long early, long all) {
    return JoinGraph.members(all & ~early).stream()
        .map(input -> candidate(grouping, early | 1L << input))
        .reduce(Candidate::orCheaper)
        .orElseThrow();
  }

  private Candidate candidate(Grouping grouping, long early) {
    RelNode plan = AggregateSplit.of(grouping, early);
    return new Candidate(early, plan, plan == null ? Double.POSITIVE_INFINITY : cost(plan));
  }

  /** The argument is computed for rows that may join nothing, so it must not be able to fail. */
  private static boolean addsUpInParts(Grouping.Call call) {
    boolean isExactSum =
        call.function() == Aggregation.SUM
            && switch (call.type().kind()) {
              case BIGINT, NUMERIC -> true;
              default -> false;
            };
    return (isExactSum || call.function() == Aggregation.COUNT)
        && !call.distinct()
        && !Scalars.canFail(call.arguments());
  }

  /** The work of keeping a node and all that is below it. */
  private double cost(RelNode vertex) {
    RelNode node = vertex.stripped();
    if (node instanceof JoinBlock block) {
      return cost(block.keyed());
    }
    double cost = node.getInputs().stream().mapToDouble(this::cost).sum();
    if (node instanceof NaturalJoin join) {
      JoinSearch search = new JoinSearch(new JoinGraph(join, estimator), Workload.VIEW);
      cost += search.totalCost(search.best());
    } else if (node instanceof Aggregate aggregate && !UniqueKeyRule.removes(aggregate)) {
      cost += estimator.rows(aggregate.getInput()) * Costs.accumulate(aggregate);
      cost += estimator.rows(aggregate) * Costs.group(aggregate);
    }
    return cost;
  }
}
