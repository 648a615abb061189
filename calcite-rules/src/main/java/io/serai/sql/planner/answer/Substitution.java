package io.serai.sql.planner.answer;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** A view in the place of the first inputs of a query's select. */
final class Substitution {
  private final ViewShape view;
  private final Offer offer;
  private final Alignment query;
  private final List<RexNode> residue;
  private final List<RexNode> conditions = new ArrayList<>();

  private Substitution(ViewShape view, Offer offer, Alignment query, List<RexNode> residue) {
    this.view = view;
    this.offer = offer;
    this.query = query;
    this.residue = residue;
  }

  /** Null unless the view has the rows, and the columns to pick them out by. */
  static @Nullable Substitution of(ViewShape view, Offer offer, Alignment query) {
    List<RexNode> residue = offer.residue(query);
    if (residue == null) {
      return null;
    }
    Substitution substitution = new Substitution(view, offer, query, residue);
    for (RexNode condition : residue) {
      RexNode derived = substitution.fromView(condition, false);
      if (derived == null) {
        return null;
      }
      substitution.conditions.add(derived);
    }
    return substitution;
  }

  /** The conditions that the view leaves to be tested, as its offer writes expressions. */
  List<RexNode> residue() {
    return residue;
  }

  /** The same conditions over the view and the other inputs. */
  List<RexNode> conditions() {
    return conditions;
  }

  /** An expression of the query, as the offer writes it. */
  RexNode canonical(RexNode expression) {
    return offer.canonical(query.move(expression));
  }

  /**
   * Expressions of the query, over the view and the other inputs. Null if one cannot be computed.
   *
   * @param byValue whether any equal value will do
   */
  @Nullable List<RexNode> derive(List<RexNode> expressions, boolean byValue) {
    return fromView(expressions.stream().map(this::canonical).toList(), byValue);
  }

  /** The query's rows, with outputs that have been derived. */
  Select select(List<RexNode> outputs) {
    List<RelNode> given = query.select().inputs();
    List<RelNode> inputs = new ArrayList<>(given.subList(offer.leaves().size(), given.size()));
    inputs.add(0, view.scan(given.get(0).getCluster()));
    return new Select(inputs, conditions, outputs);
  }

  private @Nullable List<RexNode> fromView(List<RexNode> expressions, boolean byValue) {
    List<RexNode> derived = new ArrayList<>();
    for (RexNode expression : expressions) {
      RexNode one = fromView(expression, byValue);
      if (one == null) {
        return null;
      }
      derived.add(one);
    }
    return derived;
  }

  private @Nullable RexNode fromView(RexNode expression, boolean byValue) {
    if (Rexes.constantOf(expression) != null) {
      return expression;
    }
    Offer.Stored stored = offer.find(expression);
    if (stored != null && (byValue || !stored.byValue())) {
      return Rexes.relabel(view.column(stored.column()), RelTypes.typeOf(expression));
    }
    if (expression instanceof RexInputRef column) {
      int beyond = column.getIndex() - offer.width();
      return beyond < 0 ? null : new RexInputRef(view.width() + beyond, column.getType());
    }
    boolean compares =
        Comparison.of(expression.getKind()) != null
            || expression.isA(SqlKind.IS_NULL)
            || (byValue && Rexes.isRelabel(expression));
    List<RexNode> operands = fromView(Scalars.operands(expression), compares);
    return operands == null ? null : Scalars.withOperands(expression, operands);
  }
}
