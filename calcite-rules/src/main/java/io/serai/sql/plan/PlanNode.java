package io.serai.sql.plan;

import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the planner hands to the engine: operators over weighted rows, with every choice made.
 *
 * <p>Nodes are equal if they have the same structure, and the engine runs equal nodes once, so
 * views share work and state. Keys match by representation; the planner first brings values that
 * SQL calls equal, such as 1.0 and 1.00, to one form.
 */
public interface PlanNode {
  List<Type> types();

  List<PlanNode> inputs();

  /** All that tells it from another node of its kind with the same inputs. */
  List<?> parameters();

  /** The same node over other inputs, with each list of its expressions replaced. */
  PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions);

  /** Whether its first step may send negative weights, given whether that of an input may. */
  default boolean mayRemoveRows(boolean inputsMay) {
    return inputsMay;
  }

  /** Whether its first step must not be given a row that the same step takes back. */
  default boolean needsNetInput() {
    return false;
  }

  /** Whether it pairs rows of its inputs, so that a batch must reach them one after the other. */
  default boolean pairsInputs() {
    return false;
  }

  /** The keys of the shared indexes in which it looks an input up. */
  default List<SearchKey> indexKeys(int input) {
    return List.of();
  }

  /** Some columns of a table or of a materialized view. */
  record Scan(long relation, Selection selection, List<Type> types) implements PlanNode {
    @Override
    public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
      return this;
    }

    @Override
    public List<?> parameters() {
      return List.of(relation, selection, types);
    }

    @Override
    public List<PlanNode> inputs() {
      return List.of();
    }
  }

  /** Rows that never change. */
  record Constant(List<Type> types, List<List<Value>> rows) implements PlanNode {
    @Override
    public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
      return this;
    }

    @Override
    public List<?> parameters() {
      return List.of(types, rows);
    }

    @Override
    public List<PlanNode> inputs() {
      return List.of();
    }
  }

  /** The outputs of each row for which all conditions, tried in order, are true. */
  record Compute(PlanNode input, List<Expr> conditions, List<Expr> outputs) implements Unary {
    @Override
    public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
      return new Compute(inputs.get(0), expressions.apply(conditions), expressions.apply(outputs));
    }

    @Override
    public List<?> parameters() {
      return List.of(conditions, outputs);
    }

    @Override
    public List<Type> types() {
      return outputs.stream().map(Expr::type).toList();
    }
  }

  /** The rows of all inputs, which have the same types. */
  record Union(List<PlanNode> inputs) implements PlanNode {
    @Override
    public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
      return new Union(inputs);
    }

    @Override
    public List<?> parameters() {
      return List.of();
    }

    @Override
    public List<Type> types() {
      return inputs.get(0).types();
    }
  }

  /** The input with its weights negated. A union with it must leave no row below zero. */
  record Negate(PlanNode input) implements Unary {
    @Override
    public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
      return new Negate(inputs.get(0));
    }

    @Override
    public boolean mayRemoveRows(boolean inputsMay) {
      return true;
    }

    @Override
    public List<?> parameters() {
      return List.of();
    }
  }

  /**
   * An inner join of any number of inputs, as a sum of one term for each input.
   *
   * @param terms term {@code i} carries the change of input {@code i} through the other inputs
   */
  record Join(List<PlanNode> inputs, List<Term> terms, List<Type> types) implements PlanNode {
    @Override
    public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
      return new Join(inputs, terms.stream().map(term -> term.with(expressions)).toList(), types);
    }

    @Override
    public boolean pairsInputs() {
      return true;
    }

    @Override
    public List<SearchKey> indexKeys(int input) {
      return terms.stream()
          .flatMap(term -> term.probes().stream())
          .filter(probe -> probe.input() == input)
          .map(Term.Probe::indexKey)
          .toList();
    }

    @Override
    public List<?> parameters() {
      return List.of(terms, types);
    }
  }

  /**
   * One row for each key that has rows, or exactly one row if the key is empty: the key's columns,
   * then one for each call. NULL keys are equal.
   */
  record Aggregate(PlanNode input, List<Integer> key, List<AggregateCall> calls) implements Unary {
    @Override
    public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
      return new Aggregate(inputs.get(0), key, calls);
    }

    @Override
    public boolean mayRemoveRows(boolean inputsMay) {
      return false;
    }

    @Override
    public List<?> parameters() {
      return List.of(key, calls);
    }

    @Override
    public List<Type> types() {
      List<Type> inputTypes = input.types();
      List<Type> types = new ArrayList<>();
      key.forEach(position -> types.add(inputTypes.get(position)));
      calls.forEach(call -> types.add(call.type()));
      return types;
    }
  }

  /**
   * ORDER BY, OFFSET and LIMIT, for queries that run once. Only a {@link Compute} above it keeps
   * the order.
   */
  record Sort(PlanNode input, List<SortKey> keys, long offset, @Nullable Long limit)
      implements Unary {
    @Override
    public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
      return new Sort(inputs.get(0), keys, offset, limit);
    }

    @Override
    public boolean needsNetInput() {
      return true;
    }

    @Override
    public List<?> parameters() {
      return Arrays.asList(keys, offset, limit);
    }
  }

  /** A node with one input, and by default with its types. */
  interface Unary extends PlanNode {
    PlanNode input();

    @Override
    default List<Type> types() {
      return input().types();
    }

    @Override
    default List<PlanNode> inputs() {
      return List.of(input());
    }
  }

  /** One column of an ORDER BY. */
  record SortKey(int position, boolean descending, boolean nullsFirst) {
    /** The same order of another column. */
    public SortKey at(int other) {
      return new SortKey(other, descending, nullsFirst);
    }
  }
}
