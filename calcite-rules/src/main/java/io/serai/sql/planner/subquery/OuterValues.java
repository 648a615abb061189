package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds and replaces the values that a subquery takes from the query around it. */
public final class OuterValues {
  private OuterValues() {}

  /** The numbers of those that an expression reads. */
  static ImmutableBitSet of(RexNode expression) {
    if (expression instanceof RexDynamicParam value) {
      return ImmutableBitSet.of(value.getIndex());
    }
    return ImmutableBitSet.union(
        Scalars.operands(expression).stream().map(OuterValues::of).toList());
  }

  /** The numbers of those that a query reads. */
  static ImmutableBitSet of(RelNode query) {
    return ImmutableBitSet.union(expressions(query).stream().map(OuterValues::of).toList());
  }

  /** Whether an expression reads outer values and no column. */
  static boolean isOuter(RexNode expression) {
    return Scalars.columns(expression).isEmpty() && !of(expression).isEmpty();
  }

  /** The outer value for an argument, which is added to the list if that lacks it. */
  static RexNode pass(RexNode argument, List<RexNode> arguments) {
    if (!arguments.contains(argument)) {
      arguments.add(argument);
    }
    return Rexes.outerValue(arguments.indexOf(argument), RelTypes.typeOf(argument));
  }

  static RexNode replace(RexNode expression, IntFunction<RexNode> values) {
    return replace(expression, (index, type) -> values.apply(index));
  }

  /** The query with an expression in place of each outer value, given its number and type. */
  public static RelNode replace(RelNode query, BiFunction<Integer, Type, RexNode> values) {
    return of(query).isEmpty() ? query : rewrite(query, it -> replace(it, values));
  }

  /** The whole expressions in all operators of a query, but not in its subqueries. */
  static List<RexNode> expressions(RelNode query) {
    List<RexNode> found = new ArrayList<>();
    Whole collector =
        new Whole(
            expression -> {
              found.add(expression);
              return expression;
            });
    Nodes.all(query).forEach(node -> node.accept(collector));
    return found;
  }

  /** The query with each of those expressions rewritten. */
  static RelNode rewrite(RelNode query, UnaryOperator<RexNode> rewrite) {
    List<RelNode> inputs = query.getInputs().stream().map(it -> rewrite(it, rewrite)).toList();
    RelNode node =
        inputs.equals(query.getInputs()) ? query : query.copy(query.getTraitSet(), inputs);
    return node.accept(new Whole(rewrite));
  }

  private static RexNode replace(RexNode expression, BiFunction<Integer, Type, RexNode> values) {
    return Scalars.replaceLeaves(
        expression,
        leaf ->
            leaf instanceof RexDynamicParam value
                ? values.apply(value.getIndex(), RelTypes.typeOf(value))
                : leaf);
  }

  /** Hands each expression of a node to a function, and does not descend. */
  private static final class Whole extends RexShuttle {
    private final UnaryOperator<RexNode> rewrite;

    Whole(UnaryOperator<RexNode> rewrite) {
      this.rewrite = rewrite;
    }

    @Override
    public RexNode visitCall(RexCall call) {
      return rewrite.apply(call);
    }

    @Override
    public RexNode visitDynamicParam(RexDynamicParam value) {
      return rewrite.apply(value);
    }
  }
}
