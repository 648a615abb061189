package io.serai.sql.planner.time;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Inequality;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * As {@link MovingBoundRule}, where each key has a bound of its own, such as the maximum in a
 * correlated subquery. A join would send all of a key's matches anew whenever its bound moves.
 *
 * <pre>
 * R ⋉[k, r.x &lt; s.b] S = σ[m](mark[x &lt; b AS m, for each k](R, S))    if k is unique in S
 * </pre>
 *
 * <p>The same goes for anti and mark joins, and for an inner join that shows nothing of S. It does
 * not pay where a key has few rows.
 */
public final class KeyedBoundRule extends Rule<RelNode> {
  private final Estimator estimator;

  public KeyedBoundRule(Estimator estimator) {
    super(RelNode.class);
    this.estimator = estimator;
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    if (node instanceof MatchJoin join) {
      return join.kind().isOuter() ? null : rewriteMatch(join);
    }
    Select join = node instanceof JoinBlock block ? block.select() : null;
    for (int i = 0; join != null && i < join.inputs().size(); i++) {
      RelNode rewritten = withoutInput(join, i);
      if (rewritten != null) {
        return rewritten;
      }
    }
    return null;
  }

  private @Nullable RelNode rewriteMatch(MatchJoin join) {
    RelNode marked = marked(join.pairs());
    return marked == null ? null : join.decidedBy(List.of(marked), markOf(marked));
  }

  /** The join without an input that only bounds one other. */
  private @Nullable RelNode withoutInput(Select join, int bounds) {
    ImmutableBitSet own = join.columnsOf(bounds);
    List<RexNode> others = new ArrayList<>();
    List<RexNode> across = new ArrayList<>();
    join.conditions()
        .forEach(it -> (Scalars.columns(it).intersects(own) ? across : others).add(it));
    long partners = join.inputsOf(Rexes.and(across)) & ~(1L << bounds);
    if (Long.bitCount(partners) != 1 || Scalars.columns(join.outputs()).intersects(own)) {
      return null;
    }
    int holder = Long.numberOfTrailingZeros(partners);
    RelNode rows = join.inputs().get(holder);
    ImmutableBitSet held = join.columnsOf(holder);
    List<RexNode> conditions =
        Scalars.move(
            across, at -> held.get(at) ? held.indexOf(at) : held.cardinality() + own.indexOf(at));
    RelNode marked =
        marked(new Select(List.of(rows, join.inputs().get(bounds)), conditions, List.of()));
    if (marked == null) {
      return null;
    }
    List<RelNode> inputs = new ArrayList<>(join.inputs());
    inputs.set(
        holder, new Select(List.of(marked), List.of(markOf(marked)), Rexes.columns(rows)).toRel());
    inputs.remove(bounds);
    IntUnaryOperator place = at -> at < join.offset(bounds) ? at : at - own.cardinality();
    return new Select(inputs, Scalars.move(others, place), Scalars.move(join.outputs(), place))
        .toRel();
  }

  /** The first input's rows, some more columns, and last whether they meet the conditions. */
  private @Nullable RelNode marked(Select pair) {
    Equalities equalities = new Equalities(pair);
    List<RexNode> rest = equalities.otherConditions();
    Inequality test = rest.size() == 1 ? Inequality.across(pair, rest.get(0)) : null;
    if (test == null
        || equalities.classes().isEmpty()
        || !pair.conditions().stream().allMatch(Eager::isSafe)
        || !equalities.identify(1, List.of(0, 1))
        || estimator.hasFewRowsPer(
            pair.inputs().get(0), equalities.classes().stream().map(it -> it.get(0)).toList())) {
      return null;
    }

    List<RexNode> row = Rexes.columns(pair.inputs().get(0));
    List<Integer> partition = new ArrayList<>();
    List<RexNode> bound = new ArrayList<>();
    List<RexNode> hasKey = new ArrayList<>();
    for (Map<Integer, RexNode> members : equalities.classes()) {
      List<RexNode> sides = alike(List.copyOf(members.values()));
      partition.add(indexOf(Keys.canonical(sides.get(0)), row));
      bound.add(pair.within(1, Keys.canonical(sides.get(1))));
      if (!equalities.isNullSafe(members)) {
        hasKey.add(pair.within(1, Rexes.not(Rexes.isNull(sides.get(1)))));
      }
    }
    boolean isBelow = pair.onlyInputOf(test.low()) == 0;
    Comparison below = test.isStrict() ? Comparison.LESS : Comparison.LESS_OR_EQUAL;
    List<RexNode> sides =
        alike(isBelow ? List.of(test.low(), test.high()) : List.of(test.high(), test.low()));
    int key = indexOf(sides.get(0), row);
    bound.add(pair.within(1, sides.get(1)));
    return new MovingBound(
        Select.from(pair.inputs().get(0)).withOutputs(row).toRel(),
        partition,
        key,
        isBelow ? below : below.mirrored(),
        new Select(List.of(pair.inputs().get(1)), hasKey, bound).toRel());
  }

  private static List<RexNode> alike(List<RexNode> sides) {
    Type type = Keys.commonType(sides.stream().map(RelTypes::typeOf).toList());
    return sides.stream().map(side -> Rexes.relabel(side, type)).toList();
  }

  private static int indexOf(RexNode value, List<RexNode> row) {
    if (!row.contains(value)) {
      row.add(value);
    }
    return row.indexOf(value);
  }

  private static RexNode markOf(RelNode marked) {
    return Rexes.column(marked, marked.getRowType().getFieldCount() - 1);
  }
}
