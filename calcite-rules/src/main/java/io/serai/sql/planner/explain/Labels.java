package io.serai.sql.planner.explain;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.recursion.WorkingTable;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Union;

/** Names a plan's columns by the expressions that give them, and its nodes by what they read. */
public final class Labels {
  private static final int MAX_LENGTH = 200;

  private final Map<RelNode, List<String>> columns = new HashMap<>();

  public List<String> columns(RelNode node) {
    List<String> labels = columns.get(node);
    if (labels == null) {
      labels = label(node);
      columns.put(node, labels);
    }
    return labels;
  }

  public String conditions(Select select) {
    return ExpressionText.of(Rexes.and(select.conditions()), inputs(select)::get);
  }

  String conditions(NaturalJoin join) {
    return ExpressionText.of(Rexes.and(join.conditions()), variable -> variable(join, variable));
  }

  /** As in "sum(x), count(*) by (k)". */
  public String aggregate(Aggregate aggregate) {
    List<String> labels = columns(aggregate);
    List<String> keys = labels.subList(0, aggregate.getGroupCount());
    List<String> calls = labels.subList(keys.size(), labels.size());
    return calls.isEmpty()
        ? "distinct " + list(keys)
        : String.join(", ", calls) + (keys.isEmpty() ? "" : " by " + list(keys));
  }

  /** The tables that a node's rows come from. */
  public static String source(RelNode node) {
    List<String> tables = new ArrayList<>();
    boolean isGrouped = false;
    for (RelNode below : Nodes.all(node)) {
      String name =
          below instanceof RelationScan scan
              ? scan.stored().name()
              : below instanceof WorkingTable working ? working.name() : null;
      if (name != null && !tables.contains(name)) {
        tables.add(name);
      }
    }
    for (RelNode below = node; below.getInputs().size() == 1; below = below.getInput(0)) {
      isGrouped |= below instanceof Aggregate;
    }
    String names = tables.size() == 1 ? tables.get(0) : list(tables);
    return (isGrouped ? "groups of " : "") + (tables.isEmpty() ? "constants" : names);
  }

  public static String list(List<String> items) {
    return "(" + String.join(", ", items) + ")";
  }

  static String rows(double rows) {
    return "rows=" + String.format(Locale.ROOT, "%.0f", Math.max(1, rows));
  }

  private List<String> label(RelNode node) {
    if (node instanceof Explainable own) {
      return own.columns(this);
    }
    if (node instanceof RelationScan scan) {
      return scan.stored().columnNames().stream().map(Quoting::name).toList();
    }
    if (node instanceof ConstantRows) {
      return node.getRowType().getFieldNames();
    }
    if (node instanceof NaturalJoin join) {
      return join.outputs().stream().map(variable -> variable(join, variable)).toList();
    }
    if (node instanceof Union) {
      List<String> labels = new ArrayList<>(columns(node.getInput(0)));
      for (RelNode input : node.getInputs()) {
        for (int i = 0; i < labels.size(); i++) {
          labels.set(i, labels.get(i).matches("NULL|\\d+") ? columns(input).get(i) : labels.get(i));
        }
      }
      return labels;
    }
    Select select = Select.of(node);
    List<String> input = select == null ? columns(node.getInput(0)) : inputs(select);
    if (node instanceof Aggregate aggregate) {
      List<String> labels = new ArrayList<>(input.subList(0, aggregate.getGroupCount()));
      aggregate.getAggCallList().forEach(call -> labels.add(call(call, input)));
      return labels;
    }
    return select == null
        ? input
        : select.outputs().stream()
            .map(output -> shortened(ExpressionText.of(output, input::get)))
            .toList();
  }

  private List<String> inputs(Select select) {
    return select.inputs().stream().flatMap(input -> columns(input).stream()).toList();
  }

  private String variable(NaturalJoin join, int variable) {
    int input = join.holder(variable);
    return columns(join.getInput(input)).get(join.variables(input).indexOf(variable));
  }

  private static String call(AggregateCall call, List<String> input) {
    List<String> arguments = call.getArgList().stream().map(input::get).toList();
    List<String> order =
        Aggregation.orderOf(call).stream()
            .map(key -> arguments.get(key.position()) + (key.descending() ? " DESC" : ""))
            .toList();
    // What follows a function's own arguments only sorts, and array_agg's first only filters.
    int first = Aggregation.of(call) == Aggregation.ARRAY_AGG ? 1 : 0;
    return Aggregation.of(call)
        + (call.isDistinct() ? "(DISTINCT " : "(")
        + (arguments.isEmpty()
            ? "*"
            : String.join(", ", arguments.stream().limit(2).skip(first).toList()))
        + (order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order))
        + ")";
  }

  private static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= MAX_LENGTH
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_LENGTH)) + "...";
  }
}
