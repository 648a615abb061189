package io.serai.sql.bind;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Attribute;
import io.serai.catalog.Constraint;
import io.serai.catalog.Generation;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.View;
import io.serai.catalog.repository.Repository;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.bind.BoundChange.Effect;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.planner.rel.Window;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.FromItem;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE and DELETE as queries for the rows that they change. */
final class ChangeBinder {
  private final Context context;
  private final Statement.Change change;
  private final Scope outer;
  private final LocalTable table;
  private final int width;
  private List<Constraint.Key> arbiters = List.of();

  private ChangeBinder(Context context, Statement.Change change) {
    this.context = context;
    this.change = change;
    this.outer = CommonTables.bind(context, change.with(), Scope.NONE);
    this.table = target(context, change);
    this.width = table.columns().size();
  }

  static BoundChange bind(Context context, Statement.Change change) {
    ChangeBinder binder = new ChangeBinder(context, change);
    if (change instanceof Statement.Insert insert) {
      return binder.insert(insert);
    }
    return change instanceof Statement.Update update
        ? binder.update(update)
        : binder.delete((Statement.Delete) change);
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

  /** The table's columns after some assignments. The binder's scope has them first. */
  static List<RexNode> assign(
      ExpressionBinder binder, LocalTable table, List<Statement.Assignment> assignments) {
    Context context = binder.context();
    List<RexNode> row = new ArrayList<>();
    table.layout().types().forEach(type -> row.add(Rexes.column(row.size(), type)));
    Set<Attribute> assigned = new HashSet<>();
    for (Statement.Assignment assignment : assignments) {
      Attribute column = column(context, table, assignment.column());
      if (!assigned.add(column)) {
        throw SqlState.SYNTAX_ERROR
            .error("multiple assignments to same column \"" + column.name() + "\"")
            .at(assignment.column().position());
      }
      Generation generation = table.generation(column);
      if (generation != null
          && generation.isAlways()
          && !(assignment.value() instanceof Expression.Default)) {
        throw generatedAlways("column \"%s\" can only be updated to DEFAULT", column, generation);
      }
      Expr value =
          assignment.value() instanceof Expression.Default
              ? Defaults.of(context, table, column)
              : context
                  .coercions()
                  .assigned(binder.bind(assignment.value()), column.name(), column.type());
      row.set(table.columns().indexOf(column), binder.placeholders().lower(value, 0));
    }
    return row;
  }

  static SeraiException generatedAlways(String message, Attribute column, Generation generation) {
    return SqlState.GENERATED_ALWAYS
        .error(message.formatted(column.name()))
        .detail(
            "Column \""
                + column.name()
                + "\" is "
                + (generation instanceof Generation.Counted
                    ? "an identity column defined as GENERATED ALWAYS."
                    : "a generated column."));
  }

  /** Works out the generated columns of the rows' first version. */
  private RelNode completed(RelNode rows) {
    return table.generations().isEmpty()
        ? rows
        : new RowBinder(context, table).completed(rows, column -> true);
  }

  private BoundChange insert(Statement.Insert insert) {
    RelNode rows = completed(new InsertBinder(context, outer, table, insert).bind());
    Statement.OnConflict conflict = insert.onConflict();
    if (conflict == null && change.returning().isEmpty()) {
      return result(Effect.INSERT, outer, rows, Rexes.columns(rows));
    }
    From target = new FromBinder(context, outer).relation(table, change.table(), 0);
    Scope scope = target.scope(outer);
    if (conflict != null) {
      Conflicts conflicts = new Conflicts(context, table, conflict);
      arbiters = conflicts.arbiters();
      if (!conflict.assignments().isEmpty()) {
        RelNode versions = completed(conflicts.newAndOld(outer, target, rows));
        return result(Effect.UPSERT, scope, versions, oldAndNew(versions));
      }
    }
    boolean skips = !arbiters.isEmpty();
    return result(skips ? Effect.INSERT_ABSENT : Effect.INSERT, scope, rows, Rexes.columns(rows));
  }

  private BoundChange update(Statement.Update update) {
    From found = matching(update.from(), update.where());
    Scope scope = found.scope(outer);
    List<RexNode> columns = Rexes.columns(found.node());
    List<RexNode> outputs =
        assign(new ExpressionBinder(context, scope, Clause.UPDATE), table, update.assignments());
    outputs.addAll(columns.subList(width, columns.size()));
    outputs.addAll(columns.subList(0, width));
    RelNode versions = completed(Rels.project(found.node(), outputs));
    return result(Effect.UPDATE, scope, versions, oldAndNew(versions));
  }

  private BoundChange delete(Statement.Delete delete) {
    From found = matching(delete.using(), delete.where());
    List<RexNode> old = Rexes.columns(found.node()).subList(0, width);
    return result(Effect.DELETE, found.scope(outer), found.node(), old);
  }

  /** The table's rows that pass WHERE, each once and with one of its matches in other tables. */
  private From matching(List<FromItem> others, @Nullable Expression where) {
    FromBinder binder =
        new FromBinder(context, outer, others.stream().anyMatch(FromItem::hasOuterJoin));
    From from = binder.relation(table, change.table(), 0);
    List<Integer> identity =
        table.key().stream().map(id -> table.columns().indexOf(table.column(id))).toList();
    if (!others.isEmpty() && identity.isEmpty()) {
      identity = List.of(width);
      from = from.over(Window.ranking(from.node(), List.of(), WindowCall.Function.ROW_NUMBER));
    }
    from = binder.after(from, others);
    RelNode rows =
        new ExpressionBinder(context, from.scope(outer), Clause.WHERE).where(from.node(), where);
    return from.over(others.isEmpty() ? rows : TopN.of(rows, identity, List.of(), Cut.FIRST_ROW));
  }

  /** From rows that have the new version first, where RETURNING finds it, and the old one last. */
  private List<RexNode> oldAndNew(RelNode versions) {
    List<RexNode> columns = Rexes.columns(versions);
    List<RexNode> both = new ArrayList<>(columns.subList(columns.size() - width, columns.size()));
    both.addAll(columns.subList(0, width));
    return both;
  }

  private BoundChange result(Effect effect, Scope scope, RelNode input, List<RexNode> written) {
    ExpressionBinder binder = new ExpressionBinder(context, scope, Clause.RETURNING);
    Targets returned = new Targets(binder);
    for (Query.SelectItem item : change.returning()) {
      returned.add(item);
    }
    List<RexNode> outputs = new ArrayList<>(written);
    returned.values().forEach(value -> outputs.add(binder.placeholders().lower(value, 0)));
    RelNode rows = outputs.equals(Rexes.columns(input)) ? input : Rels.project(input, outputs);
    List<String> names =
        new ArrayList<>(rows.getRowType().getFieldNames().subList(0, written.size()));
    names.addAll(returned.names());
    return new BoundChange(
        table,
        effect,
        arbiters,
        context.result(new Rows(rows, names)),
        change.returning().isEmpty() ? null : written.size());
  }

  private static LocalTable target(Context context, Statement.Change change) {
    QualifiedName name = change.table().name();
    Relation relation = context.use(name);
    if (relation instanceof LocalTable || isCorrection(change, relation)) {
      return LocalTable.like(relation);
    }
    if (relation instanceof View view && !view.materialized()) {
      throw SeraiException.unsupported("changing rows through a view").at(name.position());
    }
    throw SqlState.WRONG_OBJECT_TYPE
        .error("cannot change %s \"%s\"".formatted(relation.kind(), relation.name()))
        .hint(whoChanges(relation))
        .at(name.position());
  }

  /** Whether it is one of the few changes that the repository takes. */
  private static boolean isCorrection(Statement.Change change, Relation table) {
    return change instanceof Statement.Update update
        ? update.assignments().stream()
            .allMatch(it -> Repository.allowsUpdate(table, it.column().text()))
        : change instanceof Statement.Delete && Repository.allowsDelete(table);
  }

  private static String whoChanges(Relation relation) {
    if (relation.declaration() != null) {
      return "Source " + relation.schema() + " loads it. Deliver the rows there.";
    }
    if (Repository.allowsDelete(relation)) {
      return Repository.allowsUpdate(relation, "raw")
          ? "You may update its column raw, and delete its rows."
          : "You may only delete its rows.";
    }
    if (relation instanceof MirroredTable) {
      return "It mirrors a table of source " + relation.schema() + ". Change the rows there.";
    }
    if (relation instanceof VaultTable) {
      return "Vault " + relation.schema() + " loads it. Change the rows at its source.";
    }
    if (relation instanceof View) {
      return "Change the tables that it reads, and it will follow.";
    }
    return relation instanceof ArchivedTable ? "Use PURGE to remove it." : "Only Serai writes it.";
  }
}
