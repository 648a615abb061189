package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.sql.algebra.Rels;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A GROUP BY: it turns expressions over rows into expressions over groups, or says why it cannot.
 */
final class Grouping {
  private final Placeholders placeholders;
  private final Coercions coercions;
  private final Targets targets;
  private final Map<Expr, Integer> keys = new LinkedHashMap<>();

  /** The groups that pass HAVING, and the outputs as expressions over them. */
  record Result(RelNode groups, List<RexNode> outputs) {}

  Grouping(ExpressionBinder binder, Targets targets, List<Expression> groupBy) {
    this.placeholders = binder.placeholders();
    this.coercions = binder.coercions();
    this.targets = targets;
    groupBy.forEach(this::addKey);
  }

  Result applyTo(RelNode input, List<Expr> outputs, @Nullable Expr having) {
    // These come first because they may add keys.
    List<Expr> grouped = outputs.stream().map(this::overGroups).toList();
    Expr condition = having == null ? null : overGroups(having);

    Map<Expr, Integer> inputs = new LinkedHashMap<>(keys);
    Map<Placeholders.Aggregate, Integer> columns = new HashMap<>();
    List<AggregateCall> calls = new ArrayList<>();
    for (Placeholders.Aggregate aggregate : placeholders.aggregates()) {
      List<Integer> arguments =
          aggregate.arguments().stream().map(it -> indexOf(it, inputs)).toList();
      columns.put(aggregate, keys.size() + calls.size());
      calls.add(
          aggregate
              .function()
              .call(arguments, aggregate.distinct(), aggregate.order(), aggregate.type()));
    }
    List<RexNode> projected =
        inputs.keySet().stream().map(it -> placeholders.lower(it, 0)).toList();
    RelNode groups = Rels.aggregate(Rels.project(input, projected), keys.size(), calls);
    return new Result(
        condition == null ? groups : Rels.filter(groups, placeholders.lower(condition, 0, columns)),
        grouped.stream().map(output -> placeholders.lower(output, 0, columns)).toList());
  }

  private void addKey(Expression key) {
    if (key instanceof Expression.Row row) {
      row.fields().forEach(this::addKey);
      return;
    }
    Operand operand = targets.groupingValue(key);
    Expr value = coercions.typed(operand);
    if (holdsAggregate(value)) {
      Clause.GROUP_BY.checkAggregate(operand.position());
    }
    Coercions.requireComparable(value.type(), "equality", key.start());
    indexOf(value, keys);
  }

  private boolean holdsAggregate(Expr expr) {
    Placeholders.Hidden hidden = placeholders.behind(expr);
    for (Expr operand :
        hidden instanceof Placeholders.Any any ? List.of(any.operand()) : expr.operands()) {
      if (holdsAggregate(operand)) {
        return true;
      }
    }
    return hidden instanceof Placeholders.Aggregate;
  }

  private Expr overGroups(Expr expr) {
    if (expr instanceof Expr.Constant) {
      return expr;
    }
    Integer key = keys.get(expr);
    if (key != null) {
      return new Expr.Input(key, expr.type());
    }
    for (Expr cast : placeholders.castsAround(expr)) {
      if (keys.containsKey(cast)) {
        return new Expr.Special(Expr.Form.RELABEL, List.of(overGroups(cast)), expr.type());
      }
    }
    Placeholders.Hidden hidden = placeholders.behind(expr);
    if (hidden instanceof Placeholders.Any any) {
      Expr operand = overGroups(any.operand());
      return placeholders.add(
          new Placeholders.Any(operand, any.comparison(), any.query()), expr.type());
    }
    if (expr instanceof Expr.Input column) {
      return hidden == null ? determined(column) : expr;
    }
    List<Expr> operands = new ArrayList<>(expr.operands().size());
    for (Expr operand : expr.operands()) {
      operands.add(overGroups(operand));
    }
    return Constants.withOperands(expr, operands);
  }

  /** A column that has one value in each group becomes one more key, which splits no group. */
  private Expr determined(Expr.Input column) {
    Placeholders.Reference reference = placeholders.referenceOf(column);
    Field field = reference.field();
    if (field.key().isEmpty() || !field.key().stream().allMatch(this::isKey)) {
      throw SqlState.GROUPING_ERROR
          .error(
              "column \"%s.%s\" must appear in the GROUP BY clause or be used in an aggregate function"
                  .formatted(field.table(), field.name()))
          .at(reference.position());
    }
    return new Expr.Input(indexOf(column, keys), column.type());
  }

  private boolean isKey(int position) {
    return keys.keySet().stream()
        .anyMatch(key -> key instanceof Expr.Input input && input.position() == position);
  }

  private static int indexOf(Expr value, Map<Expr, Integer> columns) {
    return columns.computeIfAbsent(value, unused -> columns.size());
  }
}
