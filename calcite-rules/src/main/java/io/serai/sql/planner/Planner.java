package io.serai.sql.planner;

import io.serai.catalog.View;
import io.serai.core.table.Statistics;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.planner.aggregate.AverageRule;
import io.serai.sql.planner.aggregate.BooleanRule;
import io.serai.sql.planner.aggregate.CheaperCallRule;
import io.serai.sql.planner.aggregate.DeltaExpandRule;
import io.serai.sql.planner.aggregate.DistinctCallRule;
import io.serai.sql.planner.aggregate.GroupingSetsRule;
import io.serai.sql.planner.aggregate.JsonAggregateRule;
import io.serai.sql.planner.aggregate.ModeRule;
import io.serai.sql.planner.aggregate.RegressionRule;
import io.serai.sql.planner.aggregate.RollUpRule;
import io.serai.sql.planner.aggregate.UniqueKeyRule;
import io.serai.sql.planner.aggregate.VarianceRule;
import io.serai.sql.planner.answer.ViewAnswers;
import io.serai.sql.planner.answer.ViewShape;
import io.serai.sql.planner.cost.EarlyAggregateRule;
import io.serai.sql.planner.cost.EarlyMatchRule;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.cost.ProbeOrderRule;
import io.serai.sql.planner.cost.WantedGroupsRule;
import io.serai.sql.planner.cost.Workload;
import io.serai.sql.planner.delta.DeltaAggregateRule;
import io.serai.sql.planner.delta.DeltaDistinctRule;
import io.serai.sql.planner.delta.DeltaFilterRule;
import io.serai.sql.planner.delta.DeltaJoinRule;
import io.serai.sql.planner.delta.DeltaProjectRule;
import io.serai.sql.planner.delta.DeltaSortRule;
import io.serai.sql.planner.delta.DeltaTopNRule;
import io.serai.sql.planner.delta.DeltaUnionRule;
import io.serai.sql.planner.delta.DeltaUnnestRule;
import io.serai.sql.planner.delta.DeltaWindowRule;
import io.serai.sql.planner.draw.DeltaDrawRule;
import io.serai.sql.planner.explain.MaintenanceExplanation;
import io.serai.sql.planner.explain.QueryExplanation;
import io.serai.sql.planner.index.AccessPaths;
import io.serai.sql.planner.index.IndexExtremeRule;
import io.serai.sql.planner.index.IndexLookups;
import io.serai.sql.planner.index.IndexOrderRule;
import io.serai.sql.planner.index.QueryCost;
import io.serai.sql.planner.join.AntiJoinRule;
import io.serai.sql.planner.join.CountBelowJoinRule;
import io.serai.sql.planner.join.DeltaAntiJoinRule;
import io.serai.sql.planner.join.DeltaFullJoinRule;
import io.serai.sql.planner.join.DeltaLeftJoinRule;
import io.serai.sql.planner.join.DeltaMarkRule;
import io.serai.sql.planner.join.DeltaSemiJoinRule;
import io.serai.sql.planner.join.EmptyMatchRule;
import io.serai.sql.planner.join.GroupJoinRule;
import io.serai.sql.planner.join.KeyRestrictionRule;
import io.serai.sql.planner.join.LateOutputsRule;
import io.serai.sql.planner.join.MatchConditionsRule;
import io.serai.sql.planner.join.NullRejectionRule;
import io.serai.sql.planner.join.PushConditionRule;
import io.serai.sql.planner.join.PushIntoMatchRule;
import io.serai.sql.planner.join.RequiredMarkRule;
import io.serai.sql.planner.join.UnusedMatchRule;
import io.serai.sql.planner.lower.Lowering;
import io.serai.sql.planner.order.LimitOfSortedRule;
import io.serai.sql.planner.order.RankFilterRule;
import io.serai.sql.planner.order.ViewLimitRule;
import io.serai.sql.planner.order.ViewOrderRule;
import io.serai.sql.planner.order.WindowOfSortedRule;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.ImpliedFilterRule;
import io.serai.sql.planner.pushdown.PushIntoAggregateRule;
import io.serai.sql.planner.pushdown.PushIntoJoinRule;
import io.serai.sql.planner.pushdown.PushIntoPartitionsRule;
import io.serai.sql.planner.pushdown.PushIntoRepeatRule;
import io.serai.sql.planner.pushdown.PushIntoSortRule;
import io.serai.sql.planner.pushdown.PushIntoUnionRule;
import io.serai.sql.planner.pushdown.PushIntoUnnestRule;
import io.serai.sql.planner.recursion.DeltaRecursionRule;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.setop.DeltaRepeatRule;
import io.serai.sql.planner.setop.ExceptAllRule;
import io.serai.sql.planner.setop.ExceptRule;
import io.serai.sql.planner.setop.IntersectAllRule;
import io.serai.sql.planner.setop.IntersectRule;
import io.serai.sql.planner.simplify.CommonFactorRule;
import io.serai.sql.planner.simplify.EmptyRule;
import io.serai.sql.planner.simplify.FlattenJoinRule;
import io.serai.sql.planner.simplify.FoldConstantsRule;
import io.serai.sql.planner.simplify.LateProjectionRule;
import io.serai.sql.planner.simplify.MergeRule;
import io.serai.sql.planner.simplify.NarrowComparisonRule;
import io.serai.sql.planner.simplify.NormalizeConditionsRule;
import io.serai.sql.planner.simplify.SelfJoinRule;
import io.serai.sql.planner.subquery.AnyRule;
import io.serai.sql.planner.subquery.DependentJoinRule;
import io.serai.sql.planner.subquery.DomainAggregateRule;
import io.serai.sql.planner.subquery.DomainLateralRule;
import io.serai.sql.planner.subquery.DomainMatchRule;
import io.serai.sql.planner.subquery.DomainOperatorRule;
import io.serai.sql.planner.subquery.DomainProductRule;
import io.serai.sql.planner.subquery.DomainSelectRule;
import io.serai.sql.planner.subquery.DomainSetRule;
import io.serai.sql.planner.subquery.DomainSortRule;
import io.serai.sql.planner.subquery.DomainWorkingTableRule;
import io.serai.sql.planner.subquery.DropDomainRule;
import io.serai.sql.planner.subquery.ExistsRule;
import io.serai.sql.planner.subquery.ExtremesRule;
import io.serai.sql.planner.subquery.JoinConditionRule;
import io.serai.sql.planner.subquery.Occurrence;
import io.serai.sql.planner.subquery.OneRowRule;
import io.serai.sql.planner.subquery.PaddedUnnestRule;
import io.serai.sql.planner.subquery.PlanSize;
import io.serai.sql.planner.subquery.PushIntoLateralRule;
import io.serai.sql.planner.subquery.RowWiseRule;
import io.serai.sql.planner.subquery.ScalarSubqueryRule;
import io.serai.sql.planner.subquery.SemiJoinRule;
import io.serai.sql.planner.subquery.SubqueryCopies;
import io.serai.sql.planner.subquery.UniqueMatchRule;
import io.serai.sql.planner.time.ClockInMatchRule;
import io.serai.sql.planner.time.ClockRule;
import io.serai.sql.planner.time.DeltaMovingBoundRule;
import io.serai.sql.planner.time.ElapsedTimeRule;
import io.serai.sql.planner.time.KeyedBoundRule;
import io.serai.sql.planner.time.MovingBoundRule;
import io.serai.sql.planner.time.RestlessResultRule;
import java.util.function.LongFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.jspecify.annotations.Nullable;

/** Turns bound queries into plans. It keeps nothing between calls, so threads may share it. */
public final class Planner {
  /** A subquery is then joined only with the rows that pass the filters and limits above it. */
  private static final Stage DELAY_SUBQUERIES =
      new Stage(new MergeRule(), new LateProjectionRule());

  private static final Stage REMOVE_SUBQUERIES =
      new Stage(
          new PushIntoLateralRule(),
          new AnyRule(),
          new SemiJoinRule(),
          new ScalarSubqueryRule(),
          new ExistsRule(),
          new JoinConditionRule(),
          new OneRowRule(),
          new PaddedUnnestRule(),
          new RowWiseRule(),
          new DependentJoinRule(),
          new DropDomainRule(),
          new DomainSelectRule(),
          new DomainAggregateRule(),
          new DomainSetRule(),
          new DomainSortRule(),
          new DomainMatchRule(),
          new DomainLateralRule(),
          new DomainOperatorRule(),
          new DomainWorkingTableRule(),
          new DomainProductRule());

  private static final Stage INHERIT_ORDER =
      new Stage(new LimitOfSortedRule(), new WindowOfSortedRule());

  private static final Stage REMOVE_ORDER = new Stage(new ViewOrderRule());

  /** After simplifying, so that what can fail has moved above each limit. */
  private static final Stage MAINTAIN_LIMITS = new Stage(new ViewLimitRule());

  private static final Stage CUT_RANKS = new Stage(new RankFilterRule(), new MergeRule());

  private static final Stage SIMPLIFY =
      new Stage(
          new MergeRule(),
          new FlattenJoinRule(),
          new FoldConstantsRule(),
          new NormalizeConditionsRule(),
          new CommonFactorRule(),
          new NarrowComparisonRule(),
          new EmptyRule(),
          new IntersectRule(),
          new IntersectAllRule(),
          new ExceptRule(),
          new ExceptAllRule(),
          new MatchConditionsRule(
              new FoldConstantsRule(),
              new NormalizeConditionsRule(),
              new CommonFactorRule(),
              new NarrowComparisonRule()),
          new NullRejectionRule(),
          new ExtremesRule(null),
          new UniqueMatchRule(),
          new LateOutputsRule(),
          new RollUpRule(),
          new GroupingSetsRule(),
          new AverageRule(),
          new BooleanRule(),
          new VarianceRule(),
          new RegressionRule(),
          new JsonAggregateRule(),
          new ModeRule(),
          new CheaperCallRule(),
          new DistinctCallRule(),
          new LateProjectionRule());

  /** On its own, since it would add again whatever the next stage has pushed away. */
  private static final Stage INFER_FILTERS =
      new Stage(new ImpliedFilterRule(), new KeyRestrictionRule());

  /** Joins are no longer flattened here, which would pull the filters back up. */
  private static final Stage PUSH_FILTERS =
      new Stage(
          new MergeRule(),
          new FoldConstantsRule(),
          new NormalizeConditionsRule(),
          new EmptyRule(),
          new EmptyMatchRule(),
          new AntiJoinRule(),
          new RequiredMarkRule(),
          new PushConditionRule(),
          new PushIntoMatchRule(),
          new PushIntoRepeatRule(),
          new PushIntoJoinRule(),
          new PushIntoAggregateRule(),
          new PushIntoUnionRule(),
          new PushIntoUnnestRule(),
          new PushIntoPartitionsRule(),
          new PushIntoSortRule());

  private static final Stage USE_KEYS =
      new Stage(
          new UniqueKeyRule(),
          new SelfJoinRule(),
          new UnusedMatchRule(),
          new CountBelowJoinRule(),
          new MergeRule(),
          new PushIntoJoinRule());

  private static final Stage REFUSE_RESTLESS = new Stage(new RestlessResultRule());

  /** Late, so that a condition on the time has been pushed down like one on a constant. */
  private static final Stage JOIN_CLOCK = new Stage(new ClockInMatchRule(), new ClockRule());

  private static final Stage ISOLATE_TIME = new Stage(new ElapsedTimeRule());

  private static final Stage MOVE_BOUNDS = new Stage(new MovingBoundRule());

  private static final Stage DERIVE_DELTA =
      new Stage(
          new DeltaMovingBoundRule(),
          new DeltaRecursionRule(),
          new DeltaFilterRule(),
          new DeltaProjectRule(),
          new DeltaUnnestRule(),
          new DeltaDrawRule(),
          new DeltaUnionRule(),
          new DeltaJoinRule(),
          new DeltaLeftJoinRule(),
          new DeltaFullJoinRule(),
          new DeltaSemiJoinRule(),
          new DeltaAntiJoinRule(),
          new DeltaMarkRule(),
          new DeltaRepeatRule(),
          new DeltaExpandRule(),
          new DeltaAggregateRule(),
          new DeltaDistinctRule(),
          new DeltaTopNRule(),
          new DeltaWindowRule(),
          new DeltaSortRule());

  private final LongFunction<Statistics> statistics;

  /**
   * A planner that chooses by the given statistics.
   *
   * @param statistics of a table or a materialized view, by id; asked only when there is a choice
   */
  public Planner(LongFunction<Statistics> statistics) {
    this.statistics = statistics;
  }

  /** A plan for a query that runs once, and scans what it names. */
  public Plan planQuery(BoundQuery query) {
    return planQuery(query, new Shortcuts() {});
  }

  /** A plan for a query that runs once. */
  public Plan planQuery(BoundQuery query, Shortcuts shortcuts) {
    RelNode answered =
        ViewAnswers.choose(
            SIMPLIFY.run(removeSubqueries(query)),
            shortcuts.answers(),
            root -> cost(pushDown(root), shortcuts));
    return planOnce(pushDown(answered), shortcuts);
  }

  /** A plan that computes a view's rows once. Under a LIMIT with no order, it picks the view's. */
  public Plan planVerification(BoundQuery query) {
    return planOnce(simplifyView(query), new Shortcuts() {});
  }

  private Plan planOnce(RelNode pushed, Shortcuts shortcuts) {
    RelNode simple = joinClock(pushed);
    Estimator estimator = new Estimator(simple, statistics);
    AccessPaths paths = new AccessPaths(shortcuts::indexes, estimator.guessingParameters());
    RelNode root = chooseIndexes(arrange(simple, estimator), paths);
    return new Plan(Lowering.lower(root), () -> QueryExplanation.of(root, estimator));
  }

  /** A plan that keeps a view current. Raises 0A000 for what cannot be maintained. */
  public Plan planView(BoundQuery query) {
    RelNode pushed = REFUSE_RESTLESS.run(simplifyView(query));
    RelNode simple = thenPrune(MOVE_BOUNDS, useKeys(joinClock(pushed)));
    Estimator estimator = new Estimator(simple, statistics);
    RelNode early =
        new Stage(new KeyedBoundRule(estimator), new EarlyAggregateRule(estimator))
            .run(placeMatches(simple, estimator));
    RelNode aggregated = new Stage(new WantedGroupsRule(estimator), new GroupJoinRule()).run(early);
    RelNode delta = deriveDelta(useKeys(ColumnPruner.prune(aggregated)));
    RelNode root = orderProbes(delta, estimator, Workload.VIEW);
    // A view is explained long after, when today's statistics can no longer be asked for.
    estimator.gatherStatistics();
    return new Plan(Lowering.lower(root), () -> MaintenanceExplanation.of(root, estimator));
  }

  /** A view in the form that queries are matched against; null if it can answer none. */
  public static @Nullable ViewShape shapeOf(View view, BoundQuery definition) {
    return ViewShape.of(view, SIMPLIFY.run(removeSubqueries(definition)));
  }

  private double cost(RelNode simple, Shortcuts shortcuts) {
    Estimator estimator = new Estimator(simple, statistics).guessingParameters();
    AccessPaths paths = new AccessPaths(shortcuts::indexes, estimator);
    return QueryCost.of(chooseIndexes(arrange(simple, estimator), paths), paths);
  }

  private static RelNode arrange(RelNode pushed, Estimator estimator) {
    RelNode simple = placeMatches(pushed, estimator);
    return joinsOrGroups(simple)
        ? orderProbes(deriveDelta(useKeys(simple)), estimator, Workload.QUERY)
        : simple;
  }

  private static RelNode placeMatches(RelNode root, Estimator estimator) {
    return thenPrune(new Stage(new ExtremesRule(estimator), new EarlyMatchRule(estimator)), root);
  }

  private static RelNode chooseIndexes(RelNode root, AccessPaths paths) {
    Stage walks = new Stage(new IndexOrderRule(paths), new IndexExtremeRule(paths));
    return IndexLookups.choose(walks.run(root), paths);
  }

  private static RelNode removeSubqueries(BoundQuery query) {
    RelNode root = query.root();
    SubqueryCopies.check(root);
    RelNode joined =
        REMOVE_SUBQUERIES.run(Occurrence.isIn(root) ? DELAY_SUBQUERIES.run(root) : root);
    PlanSize.check(joined);
    return INHERIT_ORDER.run(joined);
  }

  private static RelNode simplifyView(BoundQuery query) {
    return MAINTAIN_LIMITS.run(pushDown(SIMPLIFY.run(REMOVE_ORDER.run(removeSubqueries(query)))));
  }

  private static RelNode pushDown(RelNode root) {
    return ColumnPruner.prune(CUT_RANKS.run(PUSH_FILTERS.run(INFER_FILTERS.run(root))));
  }

  /** Follows pruning, which is what makes two readings of one relation equal. */
  private static RelNode useKeys(RelNode pruned) {
    return thenPrune(USE_KEYS, pruned);
  }

  private static RelNode joinClock(RelNode pushed) {
    RelNode root = JOIN_CLOCK.run(ISOLATE_TIME.run(pushed));
    return root.equals(pushed) ? root : pushDown(root);
  }

  private static RelNode thenPrune(Stage stage, RelNode pruned) {
    RelNode root = stage.run(pruned);
    return root.equals(pruned) ? root : ColumnPruner.prune(root);
  }

  private static RelNode deriveDelta(RelNode root) {
    return DERIVE_DELTA.derive(root);
  }

  private static RelNode orderProbes(RelNode root, Estimator estimator, Workload workload) {
    return new Stage(new ProbeOrderRule(estimator, workload)).run(root);
  }

  /** Without either, a query is its own delta and leaves nothing to choose. */
  private static boolean joinsOrGroups(RelNode root) {
    return Nodes.all(root).stream()
        .anyMatch(node -> node instanceof Aggregate || node.getInputs().size() > 1);
  }
}
