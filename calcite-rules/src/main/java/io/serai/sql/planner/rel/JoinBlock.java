package io.serai.sql.planner.rel;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.jspecify.annotations.Nullable;

/** A {@link Select} over two or more inputs: inner joins in no order yet. */
public final class JoinBlock extends Operator {
  /** A set of inputs is the bits of one long. Larger joins stay nested. */
  public static final int MAX_INPUTS = Long.SIZE - 2;

  private final List<RexNode> conditions;
  private final List<RexNode> outputs;
  private @Nullable RelNode keyed;

  JoinBlock(List<RelNode> inputs, List<RexNode> conditions, List<RexNode> outputs) {
    super(inputs, outputs.stream().map(RexNode::getType).toList());
    this.conditions = List.copyOf(conditions);
    this.outputs = List.copyOf(outputs);
  }

  public Select select() {
    return new Select(getInputs(), conditions, outputs);
  }

  /**
   * The same rows by way of a {@link NaturalJoin}, which is what estimates and keys are read from.
   */
  public RelNode keyed() {
    if (keyed == null) {
      keyed = KeyedJoin.of(select(), input -> input);
    }
    return keyed;
  }

  @Override
  public RelNode accept(RexShuttle shuttle) {
    return new JoinBlock(getInputs(), shuttle.apply(conditions), shuttle.apply(outputs));
  }

  @Override
  public void replaceInput(int position, RelNode input) {
    super.replaceInput(position, input);
    keyed = null;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new JoinBlock(inputs, conditions, outputs);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("conditions", conditions).item("outputs", outputs);
  }
}
