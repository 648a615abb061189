package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.sql.algebra.Rels;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.FromItem;
import io.serai.sql.syntax.Query;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Binds the clauses of a SELECT, in the order in which PostgreSQL finds their errors. */
final class SelectBinder {
  private SelectBinder() {}

  /**
   * A whole row is NULL where an outer join has padded it. Telling that takes a hidden column, so a
   * SELECT that turns out to need one is bound again.
   */
  static Rows bind(Context context, Scope outer, Query.Select select, Query query) {
    int before = context.sightings().wholeRows;
    Rows rows = bind(context, outer, select, query, false);
    return context.sightings().wholeRows > before
            && select.from().stream().anyMatch(FromItem::hasOuterJoin)
        ? bind(context, outer, select, query, true)
        : rows;
  }

  private static Rows bind(
      Context context, Scope outer, Query.Select select, Query query, boolean marksPresence) {
    refuseUnsupported(select);
    From from = new FromBinder(context, outer, marksPresence).bind(select.from());
    ExpressionBinder binder = new ExpressionBinder(context, from.scope(outer), Clause.RESULT);
    Targets targets = new Targets(binder);
    select.items().forEach(targets::add);
    RelNode rows = binder.where(from.node(), select.where());
    Expr having = select.having() == null ? null : binder.condition(select.having(), "HAVING");
    Sorting sorting = Sorting.bind(binder, targets, query);
    Grouping grouping = new Grouping(binder, targets, select.groupBy());
    if (select.distinct()) {
      targets.requireDistinguishable();
    }

    Placeholders placeholders = binder.placeholders();
    List<RexNode> outputs;
    if (select.groupBy().isEmpty() && having == null && placeholders.aggregates().isEmpty()) {
      outputs = targets.values().stream().map(value -> placeholders.lower(value, 0)).toList();
    } else {
      Grouping.Result grouped = grouping.applyTo(rows, targets.values(), having);
      rows = grouped.groups();
      outputs = grouped.outputs();
    }
    rows = targets.project(rows, outputs);
    return targets.result(sorting.applyTo(select.distinct() ? Rels.distinct(rows) : rows));
  }

  private static void refuseUnsupported(Query.Select select) {
    if (!select.distinctOn().isEmpty()) {
      throw SeraiException.unsupported("DISTINCT ON").at(select.distinctOn().get(0).start());
    }
    if (!select.windows().isEmpty()) {
      throw SeraiException.unsupported("WINDOW").at(select.windows().get(0).name().position());
    }
  }
}
