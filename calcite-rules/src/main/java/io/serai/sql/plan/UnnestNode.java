package io.serai.sql.plan;

import io.serai.core.type.Type;
import io.serai.sql.function.set.Generator;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Each input row once for each row of the sets in its last columns, which those rows replace.
 * Several sets advance together, and the shorter ones go on with NULL.
 *
 * @param zones the time zone of each set
 * @param padded whether a row whose sets are all empty is sent once, with NULLs
 * @param numbered whether one more column counts the rows of each input row, from 1
 */
public record UnnestNode(PlanNode input, List<ZoneId> zones, boolean padded, boolean numbered)
    implements PlanNode.Unary {

  /** The output's types, given those of the input. */
  public static List<Type> types(List<Type> input, int sets, boolean numbered) {
    List<Type> types = new ArrayList<>(input);
    types.subList(types.size() - sets, types.size()).replaceAll(Generator::rowOf);
    if (numbered) {
      types.add(Type.BIGINT);
    }
    return types;
  }

  @Override
  public List<Type> types() {
    return types(input.types(), zones.size(), numbered);
  }

  @Override
  public List<?> parameters() {
    return List.of(zones, padded, numbered);
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new UnnestNode(inputs.get(0), zones, padded, numbered);
  }
}
