package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.recursion.WorkingTable;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Operator;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * D ⧑ Q: each row of a domain, followed by each row that a query gives for it. One rule for each
 * operator moves it down through the query, until what is left needs no outer value (Neumann and
 * Kemper, "Unnesting Arbitrary Queries").
 *
 * <p>Unless the domain is exact, the result may also hold rows for values that the domain lacks.
 */
final class DomainJoin extends Operator {
  private final RelNode query;
  private final Terms terms;

  /**
   * How a domain's columns are used.
   *
   * @param values each outer value of the query, over those columns
   * @param notNull the columns in which a NULL can be ignored
   * @param isExact whether the query must be computed for no other values, as it might fail there
   */
  record Terms(List<RexNode> values, ImmutableBitSet notNull, boolean isExact) {
    /** That two values of a column of the domain are the same. */
    RexNode same(int column, RexNode a, RexNode b) {
      return notNull.get(column) ? Rexes.compare(Comparison.EQUAL, a, b) : Keys.notDistinct(a, b);
    }
  }

  /** The domain has no duplicates, unless the query treats each row by itself. */
  DomainJoin(RelNode domain, RelNode query, Terms terms) {
    super(List.of(domain), MatchJoin.Kind.LEFT.types(domain, query));
    this.query = query;
    this.terms = terms;
  }

  RelNode domain() {
    return getInput(0);
  }

  RelNode query() {
    return query;
  }

  Terms terms() {
    return terms;
  }

  /** How many columns the domain has. */
  int width() {
    return domain().getRowType().getFieldCount();
  }

  /** The same domain, joined with a part of the query. */
  RelNode with(RelNode part) {
    return new DomainJoin(domain(), part, terms);
  }

  /** Whether a part of the query needs the domain. Without outer values, it is a mere gate. */
  boolean isNeededBy(RelNode part) {
    return WorkingTable.isReadBy(part)
        || (terms.values().isEmpty() ? Failures.canFail(part) : !OuterValues.of(part).isEmpty());
  }

  /** An expression of the query, for rows that have the domain's columns in front. */
  RexNode bind(RexNode expression) {
    return OuterValues.replace(
        Scalars.move(expression, column -> column + width()), terms.values()::get);
  }

  /** That the domain's columns at one offset are the same as those at another. */
  List<RexNode> same(int offset, int otherOffset) {
    List<RexNode> conditions = new ArrayList<>();
    for (RexNode column : Rexes.columns(domain())) {
      conditions.add(
          terms.same(
              conditions.size(),
              Scalars.move(column, at -> at + offset),
              Scalars.move(column, at -> at + otherOffset)));
    }
    return conditions;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new DomainJoin(inputs.get(0), query, terms);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("query", query).item("terms", terms);
  }
}
