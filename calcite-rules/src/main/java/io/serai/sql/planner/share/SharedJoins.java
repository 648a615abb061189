package io.serai.sql.planner.share;

import io.serai.sql.plan.Expr;
import io.serai.sql.plan.JoinPart;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.WholeJoin;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.recursion.Recursion;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Notes a view's joins of stored relations, and makes each a part of a shared one where enough
 * other views have the same.
 *
 * <pre>π(σ[p](R) ⋈ σ[q](S)) = π(σ[p ∧ q](R ⋈ S))      where R ⋈ S is kept once for all views</pre>
 */
public final class SharedJoins {
  private final Families others;
  private final Estimator estimator;
  private final Function<RelNode, PlanNode> planner;
  private final List<JoinUse> uses = new ArrayList<>();
  private final Map<RelNode, RelNode> done = new HashMap<>();

  /** Takes a function that plans the upkeep of a whole join. */
  public SharedJoins(Families others, Estimator estimator, Function<RelNode, PlanNode> planner) {
    this.others = others;
    this.estimator = estimator;
    this.planner = planner;
  }

  /** Takes a plan whose filters have been pushed down and whose columns have been pruned. */
  public RelNode share(RelNode node) {
    RelNode shared = done.get(node);
    if (shared == null) {
      shared = shareAnew(node);
      done.put(node, shared);
    }
    return shared;
  }

  public List<JoinUse> uses() {
    return List.copyOf(uses);
  }

  private RelNode shareAnew(RelNode node) {
    // A recursion runs in a dataflow of its own.
    if (node instanceof Recursion) {
      return node;
    }
    RelNode shared = node instanceof JoinBlock block ? part(block.select()) : null;
    if (shared != null) {
      return shared;
    }
    List<RelNode> inputs = node.getInputs().stream().map(this::share).toList();
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }

  /**
   * The outputs, and filters that can fail, stay above the part. Null if the join is not shared.
   */
  private @Nullable RelNode part(Select join) {
    List<RexNode> early = new ArrayList<>();
    List<RexNode> late = new ArrayList<>();
    for (RexNode condition : join.conditions()) {
      (Scalars.canFail(condition) && join.onlyInputOf(condition) >= 0 ? late : early)
          .add(condition);
    }
    late.sort(Conditions.SAFEST_FIRST);
    ImmutableBitSet used = Scalars.columns(late).union(Scalars.columns(join.outputs()));
    Select own =
        new Select(join.inputs(), early, used.asList().stream().map(join.columns()::get).toList());
    TableJoin tables = TableJoin.of(own);
    if (tables == null) {
      return null;
    }
    double load =
        own.inputs().stream().mapToDouble(estimator::rows).sum() / tables.storedRows(estimator);
    JoinUse use = others.admit(tables.shape(), Set.copyOf(tables.columns()), load, tables::has);
    uses.add(use);
    if (!use.isShared()) {
      return null;
    }
    WholeJoin whole = use.brought() == null ? null : tables.whole(use.brought(), planner);
    List<Expr> conditions = tables.conditions(estimator);
    RelNode part =
        new SharedJoin(
            own.toRel(),
            input ->
                new JoinPart(
                    input, use.shape(), tables.columns(), conditions, tables.outputs(), whole));
    return new Select(
            List.of(part),
            Scalars.move(late, used::indexOf),
            Scalars.move(join.outputs(), used::indexOf))
        .toRel();
  }
}
