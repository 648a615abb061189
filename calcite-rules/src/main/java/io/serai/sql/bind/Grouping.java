package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.aggregate.GroupingSets;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A GROUP BY: it turns expressions over rows into expressions over groups, or says why it cannot.
 */
final class Grouping {
  private final Placeholders placeholders;
  private final Coercions coercions;
  private final Targets targets;
  private final Map<Expr, Integer> keys = new LinkedHashMap<>();
  private final List<ImmutableBitSet> sets;
  private final int writtenKeys;

  /** The groups that pass HAVING, and the outputs as expressions over them. */
  record Result(RelNode groups, List<RexNode> outputs) {}

  Grouping(ExpressionBinder binder, Targets targets, List<Expression> groupBy) {
    this.placeholders = binder.placeholders();
    this.coercions = binder.coercions();
    this.targets = targets;
    this.sets = KeySets.of(groupBy, this::addKey);
    this.writtenKeys = keys.size();
  }

  Result applyTo(RelNode input, List<Expr> outputs, @Nullable Expr having) {
    // These come first because they may add keys.
    List<Expr> grouped = outputs.stream().map(this::output).toList();
    Expr condition = having == null ? null : overGroups(having);
    placeholders.aggregates().forEach(this::checkDirectArguments);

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
    RelNode groups = group(SetProjection.of(input, projected).project(), calls);
    return new Result(
        condition == null ? groups : Rels.filter(groups, placeholders.lower(condition, 0, columns)),
        grouped.stream().map(output -> placeholders.lower(output, 0, columns)).toList());
  }

  /** Keys that were added later split no group, so every set has them. */
  private RelNode group(RelNode input, List<AggregateCall> calls) {
    if (sets.size() == 1
        && calls.stream().map(Aggregation::of).noneMatch(Aggregation.GROUPING::equals)) {
      return Rels.aggregate(input, keys.size(), calls);
    }
    ImmutableBitSet added = ImmutableBitSet.range(writtenKeys, keys.size());
    List<RexNode> columns = Rexes.columns(input);
    return new GroupingSets(
        input,
        keys.size(),
        sets.stream().map(added::union).toList(),
        calls.stream().map(call -> Call.from(call, columns)).toList());
  }

  /** Checks the arguments that belong to a whole group, and not to its rows. */
  private void checkDirectArguments(Placeholders.Aggregate call) {
    if (call.function() == Aggregation.GROUPING) {
      for (Expr argument : call.arguments()) {
        if (keys.getOrDefault(argument, writtenKeys) >= writtenKeys) {
          throw SqlState.GROUPING_ERROR
              .error(
                  "arguments to GROUPING must be grouping expressions of the associated query level")
              .at(positionOf(argument));
        }
      }
    } else if (call.function() == Aggregation.PERCENTILE_CONT
        || call.function() == Aggregation.PERCENTILE_DISC) {
      Expr fraction = overGroups(call.arguments().get(1));
      if (sets.size() > 1 && !Constants.isConstant(fraction)) {
        throw SeraiException.unsupported("a percentile whose fraction varies, under grouping sets");
      }
    }
  }

  /** Where an expression first names a column; 0 if it names none. */
  private int positionOf(Expr expr) {
    if (expr instanceof Expr.Input column && placeholders.behind(column) == null) {
      return placeholders.referenceOf(column).position();
    }
    return expr.operands().stream().mapToInt(this::positionOf).filter(at -> at > 0).min().orElse(0);
  }

  /** A constant that is itself a key is NULL in the sets that lack it. */
  private Expr output(Expr value) {
    Integer key = sets.size() > 1 ? keys.get(value) : null;
    return key == null ? overGroups(value) : new Expr.Input(key, value.type());
  }

  private int addKey(Expression key) {
    Operand operand = targets.groupingValue(key);
    Expr value = coercions.typed(operand);
    if (holdsAggregate(value)) {
      Clause.GROUP_BY.checkAggregate(operand.position());
    }
    Coercions.requireComparable(value.type(), "equality", key.start());
    return indexOf(value, keys);
  }

  private boolean holdsAggregate(Expr expr) {
    Placeholders.Hidden hidden = placeholders.behind(expr);
    for (Expr operand :
        hidden instanceof Placeholders.Nested nested ? nested.arguments() : expr.operands()) {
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
    if (hidden instanceof Placeholders.Nested nested) {
      List<Expr> arguments = nested.arguments().stream().map(this::overGroups).toList();
      return placeholders.add(
          new Placeholders.Nested(nested.form(), nested.query(), arguments), expr.type());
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
    return keys.entrySet().stream()
        .filter(key -> key.getKey() instanceof Expr.Input input && input.position() == position)
        .anyMatch(key -> key.getValue() >= writtenKeys || isInEverySet(key.getValue()));
  }

  private boolean isInEverySet(int key) {
    return sets.stream().allMatch(set -> set.get(key));
  }

  private static int indexOf(Expr value, Map<Expr, Integer> columns) {
    return columns.computeIfAbsent(value, unused -> columns.size());
  }
}
