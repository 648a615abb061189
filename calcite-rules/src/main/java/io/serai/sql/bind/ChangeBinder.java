package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.LocalTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.FromItem;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** UPDATE and DELETE as queries for the rows that they change. */
final class ChangeBinder {
  private ChangeBinder() {}

  static BoundChange bind(Context context, Statement.Change change) {
    if (change instanceof Statement.Insert insert) {
      Scope scope = CommonTables.bind(context, insert.with(), Scope.NONE);
      LocalTable table = target(context, insert.table());
      return result(context, table, new InsertBinder(context, scope, table, insert).bind());
    }
    if (change instanceof Statement.Update update) {
      return matching(context, update.with(), update.table(), update.where(), update.assignments());
    }
    Statement.Delete delete = (Statement.Delete) change;
    return matching(context, delete.with(), delete.table(), delete.where(), List.of());
  }

  static Attribute column(Context context, LocalTable table, Name name) {
    Attribute column = context.catalog().resolve(table, name.text());
    if (column == null) {
      throw SqlState.UNDEFINED_COLUMN
          .error("column \"%s\" of relation \"%s\" does not exist".formatted(name, table.name()))
          .at(name.position());
    }
    return column;
  }

  /** The rows that pass WHERE, each followed by its new version if there are assignments. */
  private static BoundChange matching(
      Context context,
      Query.With with,
      FromItem.Table target,
      @Nullable Expression where,
      List<Statement.Assignment> assignments) {
    Scope outer = CommonTables.bind(context, with, Scope.NONE);
    LocalTable table = target(context, target.name());
    From from = new FromBinder(context, outer).relation(table, target, 0);
    ExpressionBinder binder = new ExpressionBinder(context, from.scope(outer), Clause.UPDATE);
    RelNode rows = binder.where(from.node(), where);
    if (assignments.isEmpty()) {
      return result(context, table, rows);
    }
    List<RexNode> outputs = Rexes.columns(rows);
    outputs.addAll(Rexes.columns(rows));
    Set<Attribute> assigned = new HashSet<>();
    for (Statement.Assignment assignment : assignments) {
      Attribute column = column(context, table, assignment.column());
      if (!assigned.add(column)) {
        throw SqlState.SYNTAX_ERROR
            .error("multiple assignments to same column \"" + column.name() + "\"")
            .at(assignment.column().position());
      }
      Expr value =
          assignment.value() instanceof Expression.Default
              ? Defaults.of(context, column)
              : context
                  .coercions()
                  .assigned(binder.bind(assignment.value()), column.name(), column.type());
      outputs.set(
          from.width() + table.columns().indexOf(column), binder.placeholders().lower(value, 0));
    }
    return result(context, table, Rels.project(rows, outputs));
  }

  private static LocalTable target(Context context, QualifiedName name) {
    Relation relation = context.use(name);
    if (relation instanceof LocalTable table) {
      return table;
    }
    if (relation instanceof View view && !view.materialized()) {
      throw SeraiException.unsupported("changing rows through a view").at(name.position());
    }
    throw SqlState.WRONG_OBJECT_TYPE
        .error("cannot change %s \"%s\"".formatted(relation.kind(), relation.name()))
        .hint(
            relation instanceof View
                ? "Change the tables that it reads, and it will follow."
                : "It mirrors a table of source " + relation.schema() + ". Change the rows there.")
        .at(name.position());
  }

  private static BoundChange result(Context context, LocalTable table, RelNode rows) {
    return new BoundChange(
        table, context.result(new Rows(rows, rows.getRowType().getFieldNames())));
  }
}
