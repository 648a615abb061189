package io.serai.sql.planner;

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
import io.serai.sql.planner.join.AntiJoinRule;
import io.serai.sql.planner.join.CountBelowJoinRule;
import io.serai.sql.planner.join.DeltaAntiJoinRule;
import io.serai.sql.planner.join.DeltaFullJoinRule;
import io.serai.sql.planner.join.DeltaLeftJoinRule;
import io.serai.sql.planner.join.DeltaMarkRule;
import io.serai.sql.planner.join.DeltaSemiJoinRule;
import io.serai.sql.planner.join.EitherKeyRule;
import io.serai.sql.planner.join.EmptyMatchRule;
import io.serai.sql.planner.join.KeyRestrictionRule;
import io.serai.sql.planner.join.LateOutputsRule;
import io.serai.sql.planner.join.MatchConditionsRule;
import io.serai.sql.planner.join.NullRejectionRule;
import io.serai.sql.planner.join.PushConditionRule;
import io.serai.sql.planner.join.PushIntoMatchRule;
import io.serai.sql.planner.join.RequiredMarkRule;
import io.serai.sql.planner.join.UnusedMatchRule;
import io.serai.sql.planner.order.LimitOfSortedRule;
import io.serai.sql.planner.order.RankFilterRule;
import io.serai.sql.planner.order.ViewLimitRule;
import io.serai.sql.planner.order.ViewOrderRule;
import io.serai.sql.planner.order.WindowOfSortedRule;
import io.serai.sql.planner.pushdown.ImpliedFilterRule;
import io.serai.sql.planner.pushdown.PushIntoAggregateRule;
import io.serai.sql.planner.pushdown.PushIntoJoinRule;
import io.serai.sql.planner.pushdown.PushIntoPartitionsRule;
import io.serai.sql.planner.pushdown.PushIntoRepeatRule;
import io.serai.sql.planner.pushdown.PushIntoSortRule;
import io.serai.sql.planner.pushdown.PushIntoUnionRule;
import io.serai.sql.planner.pushdown.PushIntoUnnestRule;
import io.serai.sql.planner.recursion.DeltaRecursionRule;
import io.serai.sql.planner.setop.DeltaRepeatRule;
import io.serai.sql.planner.setop.ExceptAllRule;
import io.serai.sql.planner.setop.ExceptRule;
import io.serai.sql.planner.setop.IntersectAllRule;
import io.serai.sql.planner.setop.IntersectRule;
import io.serai.sql.planner.share.DeltaSharedJoinRule;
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
import io.serai.sql.planner.subquery.OneRowRule;
import io.serai.sql.planner.subquery.PaddedUnnestRule;
import io.serai.sql.planner.subquery.PushIntoLateralRule;
import io.serai.sql.planner.subquery.RowWiseRule;
import io.serai.sql.planner.subquery.ScalarSubqueryRule;
import io.serai.sql.planner.subquery.SemiJoinRule;
import io.serai.sql.planner.subquery.UniqueMatchRule;
import io.serai.sql.planner.time.ClockInMatchRule;
import io.serai.sql.planner.time.ClockRule;
import io.serai.sql.planner.time.DeltaMovingBoundRule;
import io.serai.sql.planner.time.ElapsedTimeRule;
import io.serai.sql.planner.time.MovingBoundRule;
import io.serai.sql.planner.time.RestlessResultRule;

/** The stages that need no statistics. {@link Planner} says in which order they run. */
final class Stages {
  /** A subquery is then joined only with the rows that pass the filters and limits above it. */
  static final Stage DELAY_SUBQUERIES = new Stage(new MergeRule(), new LateProjectionRule());

  static final Stage REMOVE_SUBQUERIES =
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

  static final Stage INHERIT_ORDER = new Stage(new LimitOfSortedRule(), new WindowOfSortedRule());

  static final Stage REMOVE_ORDER = new Stage(new ViewOrderRule());

  /** After simplifying, so that what can fail has moved above each limit. */
  static final Stage MAINTAIN_LIMITS = new Stage(new ViewLimitRule());

  static final Stage CUT_RANKS = new Stage(new RankFilterRule(), new MergeRule());

  static final Stage SIMPLIFY =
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
  static final Stage INFER_FILTERS = new Stage(new ImpliedFilterRule(), new KeyRestrictionRule());

  /** Joins are no longer flattened here, which would pull the filters back up. */
  static final Stage PUSH_FILTERS =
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

  static final Stage USE_KEYS =
      new Stage(
          new UniqueKeyRule(),
          new SelfJoinRule(),
          new UnusedMatchRule(),
          new CountBelowJoinRule(),
          new MergeRule(),
          new PushIntoJoinRule());

  static final Stage REFUSE_RESTLESS = new Stage(new RestlessResultRule());

  /** Late, so that a condition on the time has been pushed down like one on a constant. */
  static final Stage JOIN_CLOCK = new Stage(new ClockInMatchRule(), new ClockRule());

  static final Stage ISOLATE_TIME = new Stage(new ElapsedTimeRule());

  static final Stage MOVE_BOUNDS = new Stage(new MovingBoundRule());

  static final Stage DERIVE_DELTA =
      new Stage(
          new DeltaMovingBoundRule(),
          new DeltaRecursionRule(),
          new DeltaFilterRule(),
          new DeltaProjectRule(),
          new DeltaUnnestRule(),
          new DeltaDrawRule(),
          new DeltaUnionRule(),
          new DeltaJoinRule(),
          new DeltaSharedJoinRule(),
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

  private Stages() {}

  static final Stage SPLIT_JOINS = new Stage(new EitherKeyRule());
}
