package io.serai.sql.bind;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.jspecify.annotations.Nullable;

/**
 * Reads a materialized view in the order of its own ORDER BY, by as many of the first keys as its
 * columns give.
 */
final class ViewOrders {
  /** Spares most reads the binding of the view's text. */
  private static final Pattern MAY_SORT = Pattern.compile("\\border\\b", Pattern.CASE_INSENSITIVE);

  /** By the very object, which the catalog replaces whenever the view's query changes. */
  private static final Cache<View, Order> ORDERS = CacheBuilder.newBuilder().weakKeys().build();

  /** Keys over the view's columns, followed by what must be computed from them. */
  private record Order(List<RexNode> columns, List<RelFieldCollation> keys) {
    static final Order NONE = new Order(List.of(), List.of());
  }

  private ViewOrders() {}

  /** The same rows, sorted if they come from such a view through filters and projections alone. */
  static RelNode restore(Context context, RelNode node) {
    if (node instanceof Project || node instanceof Filter) {
      RelNode input = restore(context, node.getInput(0));
      return input.equals(node.getInput(0)) ? node : node.copy(node.getTraitSet(), List.of(input));
    }
    if (node instanceof RelationScan scan
        && context.catalog().relation(scan.stored().id()) instanceof View view
        && MAY_SORT.matcher(view.sql()).find()) {
      Order order = order(context, view, scan);
      return order.keys().isEmpty()
          ? scan
          : Rels.project(
              Rels.sort(Rels.project(scan, order.columns()), order.keys(), 0, null),
              Rexes.columns(scan));
    }
    return node;
  }

  private static Order order(Context context, View view, RelationScan scan) {
    try {
      Order order = ORDERS.getIfPresent(view);
      if (order == null) {
        order = order(Rexes.columns(scan), Binder.definition(context.catalog(), view).root());
        ORDERS.put(view, order);
      }
      return order;
    } catch (SeraiException broken) {
      // Such a view is not maintained, and the read will fail with the cause and the remedy.
      return Order.NONE;
    }
  }

  private static Order order(List<RexNode> columns, RelNode definition) {
    // A projection above the sort drops the keys that the select list lacks.
    RelNode top = definition instanceof Project project ? project.getInput() : definition;
    if (!(top instanceof Sort sort)) {
      return Order.NONE;
    }
    List<RexNode> computed = expressions(sort);
    List<RexNode> stored =
        definition instanceof Project project
            ? Scalars.substitute(project.getProjects(), computed::get)
            : computed;
    List<RelFieldCollation> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      RexNode value = over(stored, computed.get(key.getFieldIndex()));
      if (value == null) {
        break;
      }
      if (!columns.contains(value)) {
        columns.add(value);
      }
      keys.add(key.withFieldIndex(columns.indexOf(value)));
    }
    return new Order(List.copyOf(columns), List.copyOf(keys));
  }

  /** The select list and the hidden keys below a sort, whose columns they are. */
  private static List<RexNode> expressions(Sort sort) {
    RelNode node = sort.getInput();
    while (node instanceof TopN) {
      node = node.getInput(0);
    }
    return node instanceof Project project ? project.getProjects() : Rexes.columns(sort);
  }

  /** The expression over columns that hold the given ones; null if it needs more. */
  private static @Nullable RexNode over(List<RexNode> stored, RexNode expression) {
    int column = stored.indexOf(expression);
    if (column >= 0) {
      return new RexInputRef(column, expression.getType());
    }
    if (Scalars.operands(expression).isEmpty() || expression instanceof RexSubQuery) {
      return Rexes.valueOf(expression) == null ? null : expression;
    }
    List<RexNode> operands = new ArrayList<>();
    for (RexNode operand : Scalars.operands(expression)) {
      RexNode found = over(stored, operand);
      if (found == null) {
        return null;
      }
      operands.add(found);
    }
    return Scalars.withOperands(expression, operands);
  }
}
