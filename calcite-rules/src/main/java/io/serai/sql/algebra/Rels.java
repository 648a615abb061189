package io.serai.sql.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes Calcite's logical nodes exactly as asked. RelBuilder would simplify their expressions by
 * rules that are not PostgreSQL's, and the nodes' own factories ask for metadata, which compiles
 * handlers.
 */
public final class Rels {
  private static final HepProgram NO_RULES = HepProgram.builder().build();

  private Rels() {}

  /** A cluster for one statement, to be used by one thread at a time. */
  public static RelOptCluster newCluster() {
    return RelOptCluster.create(new HepPlanner(NO_RULES), Rexes.BUILDER);
  }

  public static RelNode filter(RelNode input, RexNode condition) {
    return new LogicalFilter(
        input.getCluster(), input.getCluster().traitSet(), input, condition, ImmutableSet.of());
  }

  /** A projection in which a column that passes through keeps its name. */
  public static RelNode project(RelNode input, List<RexNode> outputs) {
    List<String> names = new ArrayList<>(outputs.size());
    for (RexNode output : outputs) {
      names.add(
          output instanceof RexInputRef column
              ? input.getRowType().getFieldList().get(column.getIndex()).getName()
              : "$" + names.size());
    }
    return project(input, outputs, names);
  }

  public static RelNode project(RelNode input, List<RexNode> outputs, List<String> names) {
    return new LogicalProject(
        input.getCluster(),
        input.getCluster().traitSet(),
        List.of(),
        input,
        outputs,
        RelTypes.row(names, outputs.stream().map(RexNode::getType).toList()),
        Set.of());
  }

  /** An inner join, whose condition sees the columns of both inputs laid end to end. */
  public static RelNode join(RelNode left, RelNode right, RexNode condition) {
    return new LogicalJoin(
        left.getCluster(),
        left.getCluster().traitSet(),
        List.of(),
        left,
        right,
        condition,
        Set.of(),
        JoinRelType.INNER,
        false,
        ImmutableList.of());
  }

  /** Groups by the first {@code keyCount} columns. Calls come from {@link Aggregation#call}. */
  public static RelNode aggregate(RelNode input, int keyCount, List<AggregateCall> calls) {
    return new LogicalAggregate(
        input.getCluster(),
        input.getCluster().traitSet(),
        List.of(),
        input,
        ImmutableBitSet.range(keyCount),
        null,
        calls);
  }

  public static RelNode distinct(RelNode input) {
    return aggregate(input, input.getRowType().getFieldCount(), List.of());
  }

  /** UNION ALL of inputs that have the same types. */
  public static RelNode union(List<RelNode> inputs) {
    RelOptCluster cluster = inputs.get(0).getCluster();
    return inputs.size() == 1
        ? inputs.get(0)
        : new LogicalUnion(cluster, cluster.traitSet(), List.of(), inputs, true);
  }

  public static RelNode intersect(RelNode left, RelNode right, boolean all) {
    RelOptCluster cluster = left.getCluster();
    return new LogicalIntersect(cluster, cluster.traitSet(), List.of(left, right), all);
  }

  public static RelNode except(RelNode left, RelNode right, boolean all) {
    RelOptCluster cluster = left.getCluster();
    return new LogicalMinus(cluster, cluster.traitSet(), List.of(left, right), all);
  }

  public static RelNode sort(
      RelNode input, List<RelFieldCollation> keys, long offset, @Nullable Long limit) {
    return LogicalSort.create(
        input, RelCollations.of(keys), offset == 0 ? null : count(offset), count(limit));
  }

  /** The number in a Sort's offset or fetch. */
  public static @Nullable Long countOf(@Nullable RexNode count) {
    return count == null ? null : ((RexLiteral) count).getValueAs(Long.class);
  }

  private static @Nullable RexNode count(@Nullable Long count) {
    return count == null ? null : Rexes.BUILDER.makeBigintLiteral(BigDecimal.valueOf(count));
  }
}
