package io.serai.sql.lineage;

import io.serai.core.value.Value;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Subquery;
import io.serai.sql.planner.explain.ExpressionText;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Traces the scalar expressions of one node.
 *
 * @param outer the arguments of the subquery that the node is in
 * @param subqueries traces a query, given its arguments
 */
record Expressions(
    List<Flow> columns, List<Flow> outer, BiFunction<RelNode, List<Flow>, Trace> subqueries) {
  List<Flow> of(List<RexNode> expressions) {
    return expressions.stream().map(this::of).toList();
  }

  Flow of(RexNode expression) {
    if (expression instanceof RexInputRef column) {
      return columns.get(column.getIndex());
    }
    if (expression instanceof RexDynamicParam argument) {
      return outer.get(argument.getIndex());
    }
    Subquery subquery = Subquery.of(expression);
    if (subquery != null) {
      return of(subquery);
    }
    if (Rexes.isRelabel(expression)) {
      return of(Scalars.operands(expression).get(0));
    }
    List<Flow> leaves = new ArrayList<>();
    RexNode shape = overLeaves(expression, leaves);
    Flow flow =
        Flow.computed(
            Flow.usesOf(leaves), () -> ExpressionText.of(shape, at -> operand(leaves.get(at))));
    Value constant = Rexes.valueOf(expression);
    if (constant != null) {
      return flow.coded(Codes.of(List.of(constant)), List.of());
    }
    return shape.isA(SqlKind.CASE)
        ? Codes.ofCase(
            flow, Scalars.operands(shape), new Expressions(leaves, outer, subqueries)::of)
        : flow;
  }

  /** Whether a condition compares a column with a value of the query around it. */
  static boolean correlates(RexNode condition) {
    return Comparison.of(condition.getKind()) != null
        && !Scalars.columns(condition).isEmpty()
        && readsOuterValue(condition);
  }

  static String list(List<Flow> flows) {
    return flows.stream().map(Flow::text).collect(Collectors.joining(", "));
  }

  private static boolean readsOuterValue(RexNode expression) {
    return expression instanceof RexDynamicParam
        || Scalars.operands(expression).stream().anyMatch(Expressions::readsOuterValue);
  }

  private Flow of(Subquery subquery) {
    Trace query = subqueries.apply(subquery.query(), of(subquery.arguments()));
    if (subquery.form() == Subquery.Form.EXISTS) {
      return Flow.computed(query.rows(), () -> "EXISTS (…)");
    }
    Flow result = query.columns().get(0);
    String opening = subquery.form() == Subquery.Form.ANY ? "ANY (" : "(SELECT ";
    return Flow.computed(result.uses(), () -> opening + result.text() + " …)").with(query.rows());
  }

  /** The expression with a numbered column for each column, outer value and subquery in it. */
  private RexNode overLeaves(RexNode expression, List<Flow> leaves) {
    if (expression instanceof RexInputRef
        || expression instanceof RexDynamicParam
        || Subquery.of(expression) != null) {
      Flow leaf = of(expression);
      if (!leaves.contains(leaf)) {
        leaves.add(leaf);
      }
      return Rexes.column(leaves.indexOf(leaf), RelTypes.typeOf(expression));
    }
    return expression instanceof RexCall call
        ? call.clone(
            call.getType(), call.getOperands().stream().map(it -> overLeaves(it, leaves)).toList())
        : expression;
  }

  /** In parentheses, if it has a space outside any. */
  private static String operand(Flow flow) {
    String text = flow.text();
    int depth = 0;
    for (int i = 0; i < text.length() && flow.copied() == null; i++) {
      char next = text.charAt(i);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (next == ' ' && depth == 0) {
        return "(" + text + ")";
      }
    }
    return text;
  }
}
