package io.serai.sql.planner.rel;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * Each row, followed by a mark that is never NULL: whether its operand equals one of some values.
 */
public final class MarkJoin extends Operator {
  private final RexNode operand;

  /**
   * Marks rows by an operand over their columns.
   *
   * @param values one column of the operand's kind, without duplicates
   */
  public MarkJoin(RelNode rows, RexNode operand, RelNode values) {
    super(List.of(rows, values), withMark(typesOf(rows)));
    this.operand = operand;
  }

  public RelNode rows() {
    return getInput(0);
  }

  public RexNode operand() {
    return operand;
  }

  public RelNode values() {
    return getInput(1);
  }

  /** The position of the mark, which comes last. */
  public int mark() {
    return getRowType().getFieldCount() - 1;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new MarkJoin(inputs.get(0), operand, inputs.get(1));
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("operand", operand);
  }

  private static List<RelDataType> withMark(List<RelDataType> types) {
    types.add(RelTypes.of(Type.BOOLEAN));
    return types;
  }
}
