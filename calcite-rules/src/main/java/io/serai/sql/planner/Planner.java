package io.serai.sql.planner;

import io.serai.catalog.View;
import io.serai.core.table.Statistics;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.planner.answer.ViewAnswers;
import io.serai.sql.planner.answer.ViewShape;
import io.serai.sql.planner.cost.BroadcastMatchRule;
import io.serai.sql.planner.cost.EarlyAggregateRule;
import io.serai.sql.planner.cost.EarlyMatchRule;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.cost.ProbeOrderRule;
import io.serai.sql.planner.cost.SpreadJoinRule;
import io.serai.sql.planner.cost.WantedGroupsRule;
import io.serai.sql.planner.cost.Workload;
import io.serai.sql.planner.explain.MaintenanceExplanation;
import io.serai.sql.planner.explain.QueryExplanation;
import io.serai.sql.planner.index.AccessPaths;
import io.serai.sql.planner.index.IndexExtremeRule;
import io.serai.sql.planner.index.IndexLookups;
import io.serai.sql.planner.index.IndexOrderRule;
import io.serai.sql.planner.index.QueryCost;
import io.serai.sql.planner.join.GroupJoinRule;
import io.serai.sql.planner.keep.Footprints;
import io.serai.sql.planner.keep.KeptScan;
import io.serai.sql.planner.lower.Lowering;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.share.Families;
import io.serai.sql.planner.share.SharedJoins;
import io.serai.sql.planner.subquery.ExtremesRule;
import io.serai.sql.planner.subquery.Occurrence;
import io.serai.sql.planner.subquery.PlanSize;
import io.serai.sql.planner.subquery.SubqueryCopies;
import io.serai.sql.planner.time.KeyedBoundRule;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Turns bound queries into plans. It keeps nothing between calls, so threads may share it. */
public final class Planner {
  private final LongFunction<Statistics> statistics;
  private final int members;

  /**
   * A planner that chooses by the given statistics.
   *
   * @param statistics of a table or a materialized view, by id; asked only when there is a choice
   */
  public Planner(LongFunction<Statistics> statistics) {
    this(statistics, 1);
  }

  private Planner(LongFunction<Statistics> statistics, int members) {
    this.statistics = statistics;
    this.members = members;
  }

  /** A planner whose views run on so many members of a cluster, each with its share of the keys. */
  public Planner spreadOver(int members) {
    return new Planner(statistics, members);
  }

  /** A plan for a query that runs once, and scans what it names. */
  public Plan planQuery(BoundQuery query) {
    return planQuery(query, new Shortcuts() {});
  }

  /** A plan for a query that runs once. */
  public Plan planQuery(BoundQuery query, Shortcuts shortcuts) {
    RelNode answered =
        ViewAnswers.choose(
            Stages.SIMPLIFY.run(removeSubqueries(query)),
            shortcuts.answers(),
            root -> cost(pushDown(root), shortcuts));
    return planOnce(pushDown(answered), shortcuts);
  }

  /** How many rows a query is expected to give. */
  public double rowsOf(BoundQuery query) {
    RelNode simple = joinClock(simplifyView(query));
    Estimator estimator = new Estimator(simple, statistics);
    return estimator.rows(arrange(simple, estimator));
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
    return new Plan(
        Lowering.lower(root, estimator::rows), () -> QueryExplanation.of(root, estimator));
  }

  /** A plan that keeps a view current. Raises 0A000 for what cannot be maintained. */
  public Plan planView(BoundQuery query) {
    return planView(query, Keeping.COPIES);
  }

  /** As above, but it scans {@link Plan#kept} in place of the tables that are not stored. */
  public Plan planView(BoundQuery query, Keeping keeping) {
    return planView(query, keeping, Families.NONE);
  }

  /** As above, and it shares a join with the other views where that pays. */
  public Plan planView(BoundQuery query, Keeping keeping, Families others) {
    RelNode pushed = Stages.REFUSE_RESTLESS.run(simplifyView(query));
    RelNode keyed = useKeys(joinClock(pushed));
    RelNode auxiliary = KeepStages.deriveAuxiliary(keyed, keeping);
    RelNode bounded = thenPrune(Stages.MOVE_BOUNDS, auxiliary);
    // Empty tables are guessed from their joins, which an auxiliary view hides.
    Estimator estimator = new Estimator(auxiliary.equals(keyed) ? bounded : keyed, statistics);
    SharedJoins joins =
        new SharedJoins(
            others,
            estimator,
            whole ->
                Lowering.lower(
                    orderProbes(deriveDelta(ColumnPruner.prune(whole)), estimator, Workload.VIEW)));
    RelNode kept = new KeepStages(keeping, estimator).keepOwnState(bounded);
    RelNode simple = members > 1 ? kept : joins.share(kept);
    RelNode early =
        new Stage(new KeyedBoundRule(estimator), new EarlyAggregateRule(estimator))
            .run(placeMatches(simple, estimator));
    RelNode aggregated = new Stage(new WantedGroupsRule(estimator), new GroupJoinRule()).run(early);
    RelNode delta = deriveDelta(useKeys(ColumnPruner.prune(aggregated)));
    RelNode root = orderProbes(spreadJoins(delta, estimator), estimator, Workload.VIEW);
    // A view is explained long after, when today's statistics can no longer be asked for.
    estimator.gatherStatistics();
    return new Plan(
        Lowering.lower(root),
        KeptScan.allIn(root).stream().map(KeptScan::table).toList(),
        joins.uses(),
        () -> MaintenanceExplanation.of(root, estimator, keeping),
        () -> Footprints.of(root, estimator, keeping));
  }

  /** A view in the form that queries are matched against; null if it can answer none. */
  public static @Nullable ViewShape shapeOf(View view, BoundQuery definition) {
    return ViewShape.of(view, Stages.SIMPLIFY.run(removeSubqueries(definition)));
  }

  /** The positions of a least set of columns in which no two rows agree; empty if none is known. */
  public static List<Integer> keyOf(BoundQuery definition) {
    RelNode root = simplifyView(definition);
    ImmutableBitSet key = ImmutableBitSet.range(definition.types().size());
    if (!Constraints.isUnique(root, key)) {
      return List.of();
    }
    for (int column = key.length() - 1; column >= 0; column--) {
      if (Constraints.isUnique(root, key.clear(column))) {
        key = key.clear(column);
      }
    }
    return key.asList();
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
        Stages.REMOVE_SUBQUERIES.run(
            Occurrence.isIn(root) ? Stages.DELAY_SUBQUERIES.run(root) : root);
    PlanSize.check(joined);
    return Stages.INHERIT_ORDER.run(joined);
  }

  private static RelNode simplifyView(BoundQuery query) {
    return Stages.MAINTAIN_LIMITS.run(
        pushDown(Stages.SIMPLIFY.run(Stages.REMOVE_ORDER.run(removeSubqueries(query)))));
  }

  private static RelNode pushDown(RelNode root) {
    RelNode pushed = Stages.PUSH_FILTERS.run(Stages.INFER_FILTERS.run(root));
    RelNode split = Stages.SPLIT_JOINS.run(pushed);
    return ColumnPruner.prune(
        Stages.CUT_RANKS.run(split.equals(pushed) ? pushed : Stages.PUSH_FILTERS.run(split)));
  }

  /** Follows pruning, which is what makes two readings of one relation equal. */
  private static RelNode useKeys(RelNode pruned) {
    return thenPrune(Stages.USE_KEYS, pruned);
  }

  private static RelNode joinClock(RelNode pushed) {
    RelNode root = Stages.JOIN_CLOCK.run(Stages.ISOLATE_TIME.run(pushed));
    return root.equals(pushed) ? root : pushDown(root);
  }

  private static RelNode thenPrune(Stage stage, RelNode pruned) {
    RelNode root = stage.run(pruned);
    return root.equals(pruned) ? root : ColumnPruner.prune(root);
  }

  private static RelNode deriveDelta(RelNode root) {
    return Stages.DERIVE_DELTA.derive(root);
  }

  private RelNode spreadJoins(RelNode root, Estimator estimator) {
    return members > 1
        ? new Stage(
                new SpreadJoinRule(estimator, members), new BroadcastMatchRule(estimator, members))
            .descend(root)
        : root;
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
