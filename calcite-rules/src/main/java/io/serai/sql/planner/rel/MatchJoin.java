package io.serai.sql.planner.rel;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Match.Shown;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.join.MatchKeys;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.Prunable;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** An outer, semi, anti or mark join: a join in which it matters whether a row has any match. */
public final class MatchJoin extends Operator implements Constrained, Estimable, Prunable {
  private final Kind kind;
  private final List<RexNode> conditions;
  private @Nullable RelNode keyed;

  /** What is made of the matches. A right join is a left join the other way round. */
  public enum Kind {
    /** The pairs, and each left row without a match, padded with NULLs. */
    LEFT(Shown.UNMATCHED),
    /** The pairs, and each row of either side without a match, padded with NULLs. */
    FULL(Shown.UNMATCHED),
    /** The left rows that have a match. */
    SEMI(Shown.MATCHED),
    /** The left rows that have none. */
    ANTI(Shown.UNMATCHED),
    /** Each left row, followed by whether it has a match, which is never NULL. */
    MARK(Shown.MARKED);

    private final Shown ofLeft;

    Kind(Shown ofLeft) {
      this.ofLeft = ofLeft;
    }

    public Shown ofLeft() {
      return ofLeft;
    }

    public Shown ofRight() {
      return this == FULL ? Shown.UNMATCHED : Shown.NONE;
    }

    public boolean isOuter() {
      return this == LEFT || this == FULL;
    }

    /** The types of the result. */
    public List<RelDataType> types(RelNode left, RelNode right) {
      List<RelDataType> types = typesOf(left);
      if (isOuter()) {
        types.addAll(typesOf(right));
      } else if (this == MARK) {
        types.add(RelTypes.of(Type.BOOLEAN));
      }
      return types;
    }
  }

  /**
   * A join of two inputs, either of which may hold duplicates.
   *
   * @param conditions over the columns of both inputs laid end to end; they may fail
   */
  public MatchJoin(Kind kind, RelNode left, RelNode right, List<RexNode> conditions) {
    super(List.of(left, right), kind.types(left, right));
    this.kind = kind;
    this.conditions = List.copyOf(conditions);
  }

  /** A right join, with the columns of the left side first. */
  public static RelNode right(RelNode left, RelNode right, List<RexNode> conditions) {
    int leftWidth = left.getRowType().getFieldCount();
    int rightWidth = right.getRowType().getFieldCount();
    IntUnaryOperator place = at -> at < leftWidth ? at + rightWidth : at - leftWidth;
    return Rels.project(
        new MatchJoin(
            Kind.LEFT, /* left= */ right, /* right= */ left, Scalars.move(conditions, place)),
        Scalars.move(new Select(List.of(left, right), List.of(), List.of()).columns(), place));
  }

  public Kind kind() {
    return kind;
  }

  public RelNode left() {
    return getInput(0);
  }

  public RelNode right() {
    return getInput(1);
  }

  public List<RexNode> conditions() {
    return conditions;
  }

  /** The position of the first right column, and of a mark. */
  public int leftWidth() {
    return left().getRowType().getFieldCount();
  }

  /** The inner join on the same conditions, with all columns. */
  public Select pairs() {
    Select product = new Select(getInputs(), conditions, List.of());
    return product.withOutputs(product.columns());
  }

  /** Whether the equalities cover a unique key of the right side. */
  public boolean hasAtMostOneMatch() {
    return new Equalities(pairs()).identify(1, List.of(0, 1));
  }

  public MatchJoin with(RelNode left, RelNode right, List<RexNode> others) {
    return new MatchJoin(kind, left, right, others);
  }

  public MatchJoin as(Kind other) {
    return new MatchJoin(other, left(), right(), conditions);
  }

  /**
   * What a semi, anti or mark join gives, from inputs whose product has each left row once.
   *
   * @param hasMatch over those inputs, whose first columns are the left row's; NULL counts as false
   */
  public RelNode decidedBy(List<RelNode> inputs, RexNode hasMatch) {
    RexNode isMatched = Rexes.coalesce(Type.BOOLEAN, List.of(hasMatch, Scalars.FALSE));
    List<RexNode> tests = new ArrayList<>();
    List<RexNode> outputs = Rexes.columns(left());
    switch (kind) {
      case SEMI -> tests.addAll(Conditions.conjuncts(hasMatch));
      case ANTI -> tests.add(Rexes.not(isMatched));
      default -> outputs.add(isMatched);
    }
    return new Select(inputs, tests, outputs).toRel();
  }

  /** The columns that a left row has in the result when it has no match, over that row. */
  public List<RexNode> unmatched() {
    List<RexNode> columns = Rexes.columns(left());
    if (kind.isOuter()) {
      RelTypes.typesOf(right()).forEach(type -> columns.add(Scalars.nullOf(type)));
    } else if (kind == Kind.MARK) {
      columns.add(Scalars.FALSE);
    }
    return columns;
  }

  @Override
  public boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique) {
    return isUnique.test(keyed(), columns);
  }

  @Override
  public boolean isNotNull(int column) {
    return column < leftWidth()
        ? kind != Kind.FULL && Constraints.isNotNull(left(), column)
        : kind == Kind.MARK;
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    return estimator.of(keyed());
  }

  @Override
  public RelNode prune(ImmutableBitSet needed, ColumnPruner pruner) {
    ImmutableBitSet ofLeft = ImmutableBitSet.range(leftWidth());
    ImmutableBitSet used =
        Scalars.columns(conditions).union(kind.isOuter() ? needed : needed.intersect(ofLeft));
    RelNode pruned =
        with(
            pruner.prune(left(), used.intersect(ofLeft)),
            pruner.prune(right(), used.except(ofLeft).shift(-leftWidth())),
            Scalars.move(conditions, used::indexOf));
    ImmutableBitSet present = kind.isOuter() ? used : used.intersect(ofLeft);
    return ColumnPruner.narrow(
        pruned, kind == Kind.MARK ? present.set(leftWidth()) : present, needed);
  }

  @Override
  public RelNode accept(RexShuttle shuttle) {
    List<RexNode> visited = shuttle.apply(conditions);
    return visited.equals(conditions) ? this : with(left(), right(), visited);
  }

  @Override
  public void replaceInput(int position, RelNode input) {
    super.replaceInput(position, input);
    keyed = null;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return with(inputs.get(0), inputs.get(1), conditions);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("kind", kind).item("conditions", conditions);
  }

  private RelNode keyed() {
    if (keyed == null) {
      keyed = MatchKeys.of(this, input -> input);
    }
    return keyed;
  }
}
