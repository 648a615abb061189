package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.LocalTable;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.syntax.FromItem;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** ON CONFLICT, for the one unique constraint that a table can have: its primary key. */
record Conflicts(Context context, LocalTable table, Statement.OnConflict clause) {
  private static final String PROPOSED = "excluded";

  static List<Integer> keyPositions(LocalTable table) {
    return table.key().stream().map(id -> table.columns().indexOf(table.column(id))).toList();
  }

  void checkTarget() {
    Name constraint = clause.constraint();
    if (constraint != null
        && (table.key().isEmpty() || !constraint.text().equals(table.name() + "_pkey"))) {
      throw SqlState.UNDEFINED_OBJECT
          .error(
              "constraint \"%s\" for table \"%s\" does not exist"
                  .formatted(constraint, table.name()))
          .hint("A primary key is named after its table, with _pkey at the end.");
    }
    Set<Integer> named = new HashSet<>();
    clause.columns().forEach(name -> named.add(ChangeBinder.column(context, table, name).id()));
    if (!named.isEmpty() && !named.equals(Set.copyOf(table.key()))) {
      throw SqlState.INVALID_COLUMN_REFERENCE
          .error(
              "there is no unique or exclusion constraint matching the ON CONFLICT specification")
          .hint("Name the columns of the table's primary key.");
    }
  }

  /** For DO UPDATE: each row to write, followed by the row that it replaces or by NULLs. */
  RelNode newAndOld(Scope outer, From target, RelNode proposed) {
    int width = target.width();
    From joined = join(outer, target, proposed);
    List<RexNode> columns = Rexes.columns(joined.node());
    RexNode asProposed = staysAsProposed(columns);
    ExpressionBinder binder = new ExpressionBinder(context, joined.scope(outer), Clause.UPDATE);
    List<RexNode> updated = ChangeBinder.assign(binder, table, clause.assignments());
    RelNode rows = joined.node();
    if (clause.where() != null) {
      RexNode wanted =
          binder
              .placeholders()
              .lower(binder.in(Clause.WHERE).condition(clause.where(), "WHERE"), 0);
      rows = Rels.filter(rows, Rexes.or(List.of(asProposed, wanted)));
    }
    List<RexNode> outputs = new ArrayList<>();
    for (Type type : table.layout().types()) {
      int column = outputs.size();
      outputs.add(
          Rexes.caseOf(
              type, List.of(asProposed, columns.get(width + column), updated.get(column))));
    }
    outputs.addAll(columns.subList(0, width));
    return Rels.project(rows, outputs);
  }

  /**
   * True if the key is free. A row that breaks NOT NULL stays too, so that the writer refuses it.
   */
  private RexNode staysAsProposed(List<RexNode> columns) {
    List<RexNode> reasons = new ArrayList<>();
    reasons.add(Rexes.isNull(columns.get(keyPositions(table).get(0))));
    int width = table.columns().size();
    for (int i = 0; i < width; i++) {
      if (table.columns().get(i).notNull()) {
        reasons.add(Rexes.isNull(columns.get(width + i)));
      }
    }
    return Rexes.or(reasons);
  }

  /** Each proposed row, after the table's row of its key. */
  private From join(Scope outer, From target, RelNode proposed) {
    int position = clause.position();
    List<String> names = table.columns().stream().map(Attribute::name).toList();
    List<Field> fields = Field.of(PROPOSED, names, table.layout().types(), target.width());
    From excluded =
        From.of(
            proposed,
            Range.aliased(new Name(PROPOSED, position), new Columns.Listed(fields, true)));
    List<Name> key =
        table.key().stream().map(id -> new Name(table.column(id).name(), position)).toList();
    RelNode rows =
        new Joins(context, outer, target, excluded, 0).onEqual(FromItem.JoinType.RIGHT, key);
    return Joins.cross(target, excluded).over(rows);
  }
}
