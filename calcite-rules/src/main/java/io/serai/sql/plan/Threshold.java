package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Each row, followed by whether its key is beyond a bound that moves; NULL if either is.
 *
 * @param bound at most one row for each partition: its columns, and then one of the key's kind
 * @param partition the positions in the rows by which they find their bound; NULLs are equal. If
 *     there are any, a row is marked false in place of NULL, and also if it finds no bound. If
 *     there are none, there are no rows without a bound.
 * @param isBelow whether "beyond" is less, and not greater
 * @param inclusive whether a key that equals the bound is beyond it
 */
public record Threshold(
    PlanNode rows,
    PlanNode bound,
    List<Integer> partition,
    int key,
    boolean isBelow,
    boolean inclusive)
    implements PlanNode {

  @Override
  public List<Type> types() {
    List<Type> types = new ArrayList<>(rows.types());
    types.add(Type.BOOLEAN);
    return types;
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(rows, bound);
  }

  @Override
  public List<?> parameters() {
    return List.of(partition, key, isBelow, inclusive);
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new Threshold(inputs.get(0), inputs.get(1), partition, key, isBelow, inclusive);
  }
}
