package io.serai.sql.bind;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.subquery.OuterValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** What a subquery or a LATERAL item takes from the query around it: its arguments. */
final class Correlation {
  private final ExpressionBinder enclosing;
  private final List<Expr> arguments = new ArrayList<>();
  private final Set<Field> outerFields = Collections.newSetFromMap(new IdentityHashMap<>());

  /** For a subquery in a clause that the given binder binds. */
  Correlation(ExpressionBinder enclosing) {
    this.enclosing = enclosing;
  }

  ExpressionBinder enclosing() {
    return enclosing;
  }

  /** As expressions of the enclosing query. */
  List<Expr> arguments() {
    return List.copyOf(arguments);
  }

  /** Notes columns whose names were found outside the subquery. */
  void noteOuter(List<Field> fields) {
    outerFields.addAll(fields);
  }

  boolean isOuter(Field field) {
    return outerFields.contains(field);
  }

  /** What an expression of the enclosing query is in a clause of the subquery. */
  Expr pass(Expr value, Placeholders inner) {
    return value instanceof Expr.Constant
        ? value
        : inner.add(new Placeholders.OuterValue(indexOf(value)), value.type());
  }

  /**
   * The same as an argument of its own, even if the subquery reads that value too. A comparison
   * with it can then be made after the subquery, and need not be moved into it.
   */
  Expr passApart(Expr value, Placeholders inner) {
    if (value instanceof Expr.Constant) {
      return value;
    }
    arguments.add(value);
    return inner.add(new Placeholders.OuterValue(arguments.size() - 1), value.type());
  }

  /** Rows that were bound outside the subquery, such as a WITH query's, for use within it. */
  RelNode pass(RelNode rows) {
    return OuterValues.replace(
        rows,
        (index, type) -> {
          Expr value = enclosing.placeholders().add(new Placeholders.OuterValue(index), type);
          return Rexes.outerValue(indexOf(value), type);
        });
  }

  /** Binds something on trial, and takes back the arguments that it added at any level. */
  void trial(Runnable binding) {
    int before = arguments.size();
    Correlation next = enclosing.scope().correlation();
    if (next == null) {
      binding.run();
    } else {
      next.trial(binding);
    }
    arguments.subList(before, arguments.size()).clear();
  }

  private int indexOf(Expr value) {
    if (!arguments.contains(value)) {
      arguments.add(value);
    }
    return arguments.indexOf(value);
  }
}
