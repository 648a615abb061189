package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Binds the windows of one SELECT: those that its WINDOW clause names, and those after OVER. */
final class WindowSpecs {
  private final Map<String, Spec> named = new HashMap<>();
  private final Map<String, Window> written = new HashMap<>();

  /**
   * A bound window.
   *
   * @param order by positions in {@code sortKeys}
   */
  record Spec(List<Expr> partition, List<Expr> sortKeys, List<SortKey> order, Frames.Bound frame) {}

  void define(ExpressionBinder binder, Window.Definition definition) {
    String name = definition.name().text();
    if (named.containsKey(name)) {
      throw refusal("window \"" + name + "\" is already defined", definition.window());
    }
    named.put(name, bind(binder, definition.window()));
    written.put(name, definition.window());
  }

  Spec bind(ExpressionBinder outer, Window window) {
    ExpressionBinder binder = outer.in(Clause.WINDOW);
    List<Expr> partition = new ArrayList<>();
    List<Expr> sortKeys = new ArrayList<>();
    List<SortKey> order = new ArrayList<>();
    Name name = window.base();
    if (name != null) {
      Spec base = base(name, window);
      if (window.isJustAName()) {
        return base;
      }
      partition.addAll(base.partition());
      sortKeys.addAll(base.sortKeys());
      order.addAll(base.order());
    }
    for (Query.SortItem item : window.orderBy()) {
      order.add(new SortKey(order.size(), item.descending(), item.nullsFirst()));
      sortKeys.add(key(binder, item.value(), "ordering"));
    }
    window.partitionBy().forEach(key -> partition.add(key(binder, key, "equality")));
    return new Spec(partition, sortKeys, order, new Frames(outer, window, sortKeys, order).bind());
  }

  static SeraiException refusal(String message, Window window) {
    return SqlState.WINDOWING_ERROR.error(message).at(window.position());
  }

  private Spec base(Name name, Window window) {
    Spec base = named.get(name.text());
    if (base == null) {
      throw SqlState.UNDEFINED_OBJECT
          .error("window \"" + name + "\" does not exist")
          .at(window.position());
    }
    if (!window.partitionBy().isEmpty()) {
      throw refusal("cannot override PARTITION BY clause of window \"" + name + "\"", window);
    }
    if (!window.orderBy().isEmpty() && !base.order().isEmpty()) {
      throw refusal("cannot override ORDER BY clause of window \"" + name + "\"", window);
    }
    if (!window.isJustAName() && Objects.requireNonNull(written.get(name.text())).frame() != null) {
      throw refusal("cannot copy window \"" + name + "\" because it has a frame clause", window)
          .hint("Write OVER " + name + ", without parentheses, or leave the frame out of it.");
    }
    return base;
  }

  private static Expr key(ExpressionBinder binder, Expression key, String operator) {
    Expr value = binder.coercions().typed(binder.bind(key));
    Coercions.requireComparable(value.type(), operator, key.start());
    return value;
  }
}
