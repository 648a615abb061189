package io.serai.sql.planner.recursion;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Separable;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Fixpoint;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.Prunable;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Operator;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * WITH RECURSIVE: the rows W of a body that reads them as its {@link WorkingTable}. Each has the
 * round in which PostgreSQL would find it as a last column, its depth, which the result lacks.
 *
 * <pre>
 * UNION ALL:  W = base × {0} ∪ step(W) with depth + 1
 * UNION:      W = each of those rows at its least depth
 * </pre>
 */
public final class Recursion extends Operator
    implements Estimable, Explainable, Lowerable, Prunable, Separable {

  private Recursion(RelNode body) {
    super(List.of(body), typesOf(body).subList(0, depthOf(body)));
  }

  /**
   * A recursion from the two terms of its union.
   *
   * @param step reads the working table once. Raises 42P19 or 0A000 for where it may not.
   */
  public static Recursion of(RelNode base, RelNode step, Trail trail, boolean keepsDuplicates) {
    List<RexNode> first = Rexes.columns(base);
    int width = first.size();
    first.addAll(trail.first());
    first.add(Rexes.literal(Value.of(Type.INTEGER, 0)));

    int carried = first.size() - width;
    RelNode derived = new Depths(carried).carriedThrough(step);
    List<RexNode> columns = Rexes.columns(derived);
    Collections.rotate(columns, -carried);
    List<RexNode> next = new ArrayList<>(columns.subList(0, width));
    next.addAll(Scalars.substitute(trail.next(), columns::get));
    next.add(Scalars.apply(columns.get(columns.size() - 1), Recursion::oneMore));
    RelNode kept = Select.filter(derived, Scalars.substitute(trail.conditions(), columns::get));

    RelNode all = Rels.union(List.of(Rels.project(base, first), Rels.project(kept, next)));
    return new Recursion(keepsDuplicates ? all : atLeastDepth(all));
  }

  public static SeraiException misplacedReference(String where) {
    return SqlState.INVALID_RECURSION.error(
        "the recursive reference of a WITH query must not appear " + where);
  }

  @Override
  public RelNode separately(List<RelNode> inputs, int added) {
    return new Recursion(inputs.get(0));
  }

  /** It may never end, so it must not run for outer values that no row has. */
  @Override
  public boolean canFail() {
    return true;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Recursion(inputs.get(0));
  }

  @Override
  public RelNode prune(ImmutableBitSet needed, ColumnPruner pruner) {
    int depth = depthOf(getInput(0));
    RelNode body = pruner.prune(getInput(0), ImmutableBitSet.range(depth + 1));
    return ColumnPruner.narrow(new Recursion(body), ImmutableBitSet.range(depth), needed);
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    Estimate body = estimator.of(getInput(0));
    return new Estimate(body.rows(), body.columns().subList(0, depthOf(getInput(0))));
  }

  @Override
  public String title(Labels labels) {
    return "Repeat until nothing is new";
  }

  @Override
  public List<String> columns(Labels labels) {
    return labels.columns(getInput(0)).subList(0, depthOf(getInput(0)));
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return Fixpoint.of(inputs.get(0));
  }

  private static int depthOf(RelNode body) {
    return body.getRowType().getFieldCount() - 1;
  }

  /** The engine ends a recursion long before this could overflow. */
  private static Expr oneMore(Expr depth) {
    List<Expr> operands = List.of(depth, new Expr.Literal(Value.of(Type.INTEGER, 1)));
    return Functions.resolve("+", List.of(Type.INTEGER, Type.INTEGER))
        .call(operands, ZoneOffset.UTC);
  }

  /** Of 1.0 and 1.00 it must be the one found first, since what follows from them may differ. */
  private static RelNode atLeastDepth(RelNode rows) {
    int depth = depthOf(rows);
    if (RelTypes.typesOf(rows).stream().anyMatch(Keys::hasVariants)) {
      List<Integer> row = ImmutableBitSet.range(depth).asList();
      return TopN.of(
          rows, row, List.of(new RelFieldCollation(depth)), new Cut(0, 1L, Cut.Unit.ROWS));
    }
    List<RexNode> row = Rexes.columns(rows);
    Grouping.Call least = Grouping.Call.keepingType(Aggregation.MIN, row.remove(depth));
    return new Grouping(Select.from(rows), row, List.of(least)).toRel();
  }
}
