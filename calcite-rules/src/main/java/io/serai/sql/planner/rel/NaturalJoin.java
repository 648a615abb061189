package io.serai.sql.planner.rel;

import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.SearchKey.Part;
import io.serai.sql.plan.SearchKey.Test;
import io.serai.sql.planner.scalar.Keys;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * An inner join as the engine can run it. Each column of each input is a numbered variable, and
 * columns that share a variable must have the same bits, and not be NULL unless it is null-safe.
 */
public final class NaturalJoin extends Operator {
  private final List<List<Integer>> variables;
  private final ImmutableBitSet nullSafe;
  private final List<RexNode> conditions;
  private final List<Integer> outputs;
  private final List<List<Lookup>> terms;

  /**
   * One step of a term.
   *
   * @param key the variables by which the input is indexed
   * @param bounds at most two of the conditions, which that index serves as well
   * @param rows an estimate of the join of the inputs so far, this one included
   */
  public record Lookup(int input, ImmutableBitSet key, List<Inequality> bounds, double rows) {}

  /**
   * A join that gives the values of its output variables.
   *
   * @param variables for each input, the variable of each column
   * @param conditions over variables; none can fail
   * @param terms for each input, the lookups that a change of it makes; empty until they are chosen
   */
  public NaturalJoin(
      List<RelNode> inputs,
      List<List<Integer>> variables,
      ImmutableBitSet nullSafe,
      List<RexNode> conditions,
      List<Integer> outputs,
      List<List<Lookup>> terms) {
    super(inputs, outputs.stream().map(output -> typeOf(output, inputs, variables)).toList());
    this.variables = variables;
    this.nullSafe = nullSafe;
    this.conditions = conditions;
    this.outputs = outputs;
    this.terms = terms;
  }

  /** The variable of each column of an input. */
  public List<Integer> variables(int input) {
    return variables.get(input);
  }

  /** The variables in which NULL matches NULL. */
  public ImmutableBitSet nullSafe() {
    return nullSafe;
  }

  /** The key of the index that a lookup uses. */
  public SearchKey indexKey(Lookup lookup) {
    List<Integer> own = variables.get(lookup.input());
    List<Part> parts = new ArrayList<>();
    for (int column : columns(lookup.input(), lookup.key())) {
      parts.add(new Part(column, nullSafe.get(own.get(column)) ? Test.NOT_DISTINCT : Test.EQUAL));
    }
    for (Inequality bound : lookup.bounds()) {
      int low = own.indexOf(Keys.columnOf(bound.low()));
      int column = low >= 0 ? low : own.indexOf(Keys.columnOf(bound.high()));
      parts.add(new Part(column, bound.test(low >= 0)));
    }
    return new SearchKey(parts);
  }

  public List<RexNode> conditions() {
    return conditions;
  }

  public List<Integer> outputs() {
    return outputs;
  }

  public List<List<Lookup>> terms() {
    return terms;
  }

  /** The positions in an input of those variables that it has. */
  public ImmutableBitSet columns(int input, ImmutableBitSet wanted) {
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    List<Integer> own = variables.get(input);
    for (int column = 0; column < own.size(); column++) {
      if (wanted.get(own.get(column))) {
        columns.set(column);
      }
    }
    return columns.build();
  }

  /** The first input that has a variable. */
  public int holder(int variable) {
    return holder(variable, variables);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new NaturalJoin(inputs, variables, nullSafe, conditions, outputs, terms);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("variables", variables)
        .item("nullSafe", nullSafe)
        .item("conditions", conditions)
        .item("outputs", outputs)
        .item("terms", terms);
  }

  private static int holder(int variable, List<List<Integer>> variables) {
    int input = 0;
    while (!variables.get(input).contains(variable)) {
      input++;
    }
    return input;
  }

  private static RelDataType typeOf(
      int variable, List<RelNode> inputs, List<List<Integer>> variables) {
    int input = holder(variable, variables);
    int column = variables.get(input).indexOf(variable);
    return inputs.get(input).getRowType().getFieldList().get(column).getType();
  }
}
