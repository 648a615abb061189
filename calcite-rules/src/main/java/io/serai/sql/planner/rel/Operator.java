package io.serai.sql.planner.rel;

import io.serai.sql.algebra.RelTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/**
 * One of the planner's own nodes. Its columns have types and positions, but no names. Each pass has
 * an interface by which a node takes part in it.
 */
public abstract class Operator extends AbstractRelNode {
  private List<RelNode> inputs;

  protected Operator(List<RelNode> inputs, List<RelDataType> types) {
    super(inputs.get(0).getCluster(), inputs.get(0).getTraitSet());
    this.inputs = List.copyOf(inputs);
    this.rowType =
        RelTypes.row(IntStream.range(0, types.size()).mapToObj(i -> "$" + i).toList(), types);
  }

  protected static List<RelDataType> typesOf(RelNode node) {
    List<RelDataType> types = new ArrayList<>();
    node.getRowType().getFieldList().forEach(field -> types.add(field.getType()));
    return types;
  }

  @Override
  public List<RelNode> getInputs() {
    return inputs;
  }

  @Override
  public void replaceInput(int position, RelNode input) {
    List<RelNode> replaced = new ArrayList<>(inputs);
    replaced.set(position, input);
    inputs = List.copyOf(replaced);
    recomputeDigest();
  }

  /** Calcite takes two nodes to be the same if these terms are. */
  @Override
  public RelWriter explainTerms(RelWriter writer) {
    for (int i = 0; i < inputs.size(); i++) {
      writer.input("input#" + i, inputs.get(i));
    }
    return writer;
  }
}
