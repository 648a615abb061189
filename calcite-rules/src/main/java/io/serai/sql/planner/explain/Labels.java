package io.serai.sql.planner.explain;

import io.serai.core.type.Kind;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Names a plan's columns by the expressions that give them, and its nodes by what they read. */
final class Labels {
  private static final int MAX_LENGTH = 200;

  private final Map<RelNode, List<String>> columns = new HashMap<>();

  List<String> columns(RelNode node) {
    List<String> labels = columns.get(node);
    if (labels == null) {
      labels = label(node);
      columns.put(node, labels);
    }
    return labels;
  }

  /** The columns of a join's input that hold some variables. */
  String key(NaturalJoin join, int input, ImmutableBitSet variables) {
    List<String> labels = columns(join.getInput(input));
    return list(join.columns(input, variables).asList().stream().map(labels::get).toList());
  }

  String conditions(Select select) {
    return text(Rexes.and(select.conditions()), columns(select.inputs().get(0))::get);
  }

  String conditions(NaturalJoin join) {
    return text(Rexes.and(join.conditions()), variable -> variable(join, variable));
  }

  /** As in "sum(x), count(*) by (k)". */
  String aggregate(Aggregate aggregate) {
    List<String> labels = columns(aggregate);
    List<String> keys = labels.subList(0, aggregate.getGroupCount());
    List<String> calls = labels.subList(keys.size(), labels.size());
    return calls.isEmpty()
        ? "distinct " + list(keys)
        : String.join(", ", calls) + (keys.isEmpty() ? "" : " by " + list(keys));
  }

  /** The tables that a node's rows come from. */
  static String source(RelNode node) {
    List<String> tables = new ArrayList<>();
    boolean isGrouped = false;
    for (RelNode below : Nodes.all(node)) {
      if (below instanceof RelationScan scan && !tables.contains(scan.stored().name())) {
        tables.add(scan.stored().name());
      }
    }
    for (RelNode below = node; below.getInputs().size() == 1; below = below.getInput(0)) {
      isGrouped |= below instanceof Aggregate;
    }
    String names = tables.size() == 1 ? tables.get(0) : list(tables);
    return (isGrouped ? "groups of " : "") + (tables.isEmpty() ? "constants" : names);
  }

  static String list(List<String> items) {
    return "(" + String.join(", ", items) + ")";
  }

  static String rows(double rows) {
    return "rows=" + String.format(Locale.ROOT, "%.0f", Math.max(1, rows));
  }

  private List<String> label(RelNode node) {
    if (node instanceof RelationScan scan) {
      return scan.stored().columnNames().stream().map(Quoting::name).toList();
    }
    if (node instanceof ConstantRows) {
      return node.getRowType().getFieldNames();
    }
    if (node instanceof NaturalJoin join) {
      return join.outputs().stream().map(variable -> variable(join, variable)).toList();
    }
    Select select = Select.of(node);
    List<String> input = columns(select == null ? node.getInput(0) : select.inputs().get(0));
    if (node instanceof Aggregate aggregate) {
      List<String> labels = new ArrayList<>(input.subList(0, aggregate.getGroupCount()));
      aggregate.getAggCallList().forEach(call -> labels.add(call(call, input)));
      return labels;
    }
    return select == null
        ? input
        : select.outputs().stream().map(output -> shortened(text(output, input::get))).toList();
  }

  private String variable(NaturalJoin join, int variable) {
    int input = join.holder(variable);
    return columns(join.getInput(input)).get(join.variables(input).indexOf(variable));
  }

  private static String call(AggregateCall call, List<String> input) {
    return Aggregation.of(call).name().toLowerCase(Locale.ROOT)
        + (call.isDistinct() ? "(DISTINCT " : "(")
        + (call.getArgList().isEmpty() ? "*" : input.get(call.getArgList().get(0)))
        + ")";
  }

  private static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= MAX_LENGTH
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_LENGTH)) + "...";
  }

  private static String text(RexNode expression, IntFunction<String> columns) {
    if (expression instanceof RexInputRef column) {
      return columns.apply(column.getIndex());
    }
    Value value = Rexes.valueOf(expression);
    if (value != null) {
      return literal(value);
    }
    List<RexNode> operands = Scalars.operands(expression);
    if (Rexes.isRelabel(expression)) {
      return text(operands.get(0), columns);
    }
    String infix = infix(expression);
    if (!infix.isEmpty()) {
      return operands.stream()
          .map(operand -> operand(expression, operand, columns))
          .collect(Collectors.joining(" " + infix + " "));
    }
    Routine routine = Rexes.routineOf(expression);
    if (routine != null && routine.name().equals(Routine.CAST)) {
      return operand(expression, operands.get(0), columns) + "::" + RelTypes.typeOf(expression);
    }
    return switch (expression.getKind()) {
      case NOT -> "NOT " + operand(expression, operands.get(0), columns);
      case IS_NULL -> operand(expression, operands.get(0), columns) + " IS NULL";
      case CASE -> caseOf(operands.stream().map(operand -> text(operand, columns)).toList());
      default ->
          (routine == null ? "coalesce" : routine.name())
              + list(operands.stream().map(operand -> text(operand, columns)).toList());
    };
  }

  private static String operand(RexNode call, RexNode operand, IntFunction<String> columns) {
    boolean bindsTighter = isConnective(call) && !isConnective(operand);
    String text = text(operand, columns);
    return infix(operand).isEmpty() || bindsTighter ? text : "(" + text + ")";
  }

  private static boolean isConnective(RexNode expression) {
    return switch (expression.getKind()) {
      case AND, OR -> true;
      default -> false;
    };
  }

  /** The symbol between an expression's operands; empty if it is not written that way. */
  private static String infix(RexNode expression) {
    Comparison comparison = Comparison.of(expression.getKind());
    if (comparison != null) {
      return comparison.symbol();
    }
    Routine routine = Rexes.routineOf(expression);
    if (routine != null) {
      boolean isSymbol = !Character.isLetter(routine.name().charAt(0));
      return isSymbol && Scalars.operands(expression).size() == 2 ? routine.name() : "";
    }
    return isConnective(expression) ? expression.getKind().name() : "";
  }

  private static String caseOf(List<String> operands) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      text.append(" WHEN ").append(operands.get(i)).append(" THEN ").append(operands.get(i + 1));
    }
    return text + " ELSE " + operands.get(operands.size() - 1) + " END";
  }

  private static String literal(Value value) {
    Kind kind = value.type().kind();
    if (value.isNull() || kind.isInteger() || kind.isFloat() || kind == Kind.NUMERIC) {
      return value.toString();
    }
    return kind == Kind.BOOLEAN
        ? Boolean.toString(value.equals(Value.TRUE))
        : Quoting.string(value.toString());
  }
}
