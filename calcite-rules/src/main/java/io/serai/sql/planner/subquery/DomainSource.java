package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The rows from which a domain is drawn. They leave out the subqueries that were joined earlier,
 * where possible: a plan that read all of those again would double with each one.
 */
final class DomainSource {
  /** Each subquery that can fail and that an exact domain has to wait for does double the plan. */
  private static final int MAX_DOUBLINGS = 4;

  /** Whether an earlier subquery that can fail, and is read again, still sees only its own rows. */
  private final boolean keepsGuards;

  private DomainSource(boolean keepsGuards) {
    this.keepsGuards = keepsGuards;
  }

  /**
   * Rows of the same types, with at least the values that the given ones have in some columns.
   *
   * @param isExact whether to try for no other values
   */
  static RelNode of(RelNode rows, ImmutableBitSet needed, boolean isExact) {
    RelNode source = new DomainSource(true).narrowed(rows, needed, isExact);
    long doublings = joinsIn(source).stream().filter(it -> Failures.canFail(it.query())).count();
    return doublings > MAX_DOUBLINGS
        ? new DomainSource(false).narrowed(rows, needed, false)
        : source;
  }

  private RelNode narrowed(RelNode vertex, ImmutableBitSet needed, boolean isExact) {
    if (joinsIn(vertex).isEmpty()) {
      return vertex;
    }
    return vertex.stripped() instanceof DependentJoin join
        ? narrowed(join, needed, isExact)
        : narrowed(Objects.requireNonNull(Select.of(vertex)), needed, isExact);
  }

  private RelNode narrowed(DependentJoin join, ImmutableBitSet needed, boolean isExact) {
    if (needed.length() <= join.width() && (!isExact || join.keepsRows())) {
      List<RexNode> padded = Rexes.columns(join);
      for (int i = join.width(); i < padded.size(); i++) {
        padded.set(i, Scalars.nullOf(RelTypes.typeOf(padded.get(i))));
      }
      return Select.from(narrowed(join.rows(), needed, isExact)).withOutputs(padded).toRel();
    }
    ImmutableBitSet used =
        needed
            .get(0, join.width())
            .union(Scalars.columns(join.arguments()))
            .union(Scalars.columns(join.reach()));
    boolean canFail = Failures.canFail(join.query()) || Failures.canFail(join.arguments());
    return join.over(
        narrowed(join.rows(), used, isExact || (keepsGuards && canFail)), UnaryOperator.identity());
  }

  private RelNode narrowed(Select select, ImmutableBitSet needed, boolean isExact) {
    List<RexNode> outputs = new ArrayList<>();
    for (RexNode output : select.outputs()) {
      outputs.add(needed.get(outputs.size()) ? output : Scalars.nullOf(RelTypes.typeOf(output)));
    }
    boolean keepsConditions = isExact || Failures.canFail(outputs);
    List<RexNode> conditions = keepsConditions ? select.conditions() : List.of();
    ImmutableBitSet used = Scalars.columns(conditions).union(Scalars.columns(outputs));
    RelNode input = narrowed(select.inputs().get(0), used, keepsConditions);
    return new Select(List.of(input), conditions, outputs).toRel();
  }

  /** The dependent joins that have only filters, projections and each other above them. */
  private static List<DependentJoin> joinsIn(RelNode vertex) {
    List<DependentJoin> joins = new ArrayList<>();
    for (RelNode node = vertex.stripped();
        node instanceof DependentJoin || node instanceof Project || node instanceof Filter;
        node = node.getInput(0).stripped()) {
      if (node instanceof DependentJoin join) {
        joins.add(join);
      }
    }
    return joins;
  }
}
