package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.table.Layout;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Query;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;

/**
 * Binds a text to see what it names, not to run it: every relation is a scan of all its columns,
 * whether or not they are stored.
 */
public final class Outlines {
  private Outlines() {}

  public static RelNode of(Catalog catalog, BindSettings settings, Query query) {
    Context context = new Context(catalog, settings, Lifetime.STATEMENT, Spelling.none());
    context.outline();
    return QueryBinder.typed(context, query, Scope.NONE).node();
  }

  /** In a suspended view, what has been dropped reads as NULL. */
  public static RelNode of(Catalog catalog, View view) {
    Context context =
        StoredViews.detached(catalog, view, Spelling.none())
            .seeing(Shapes.of(catalog, view), Lineage.unrecorded(true));
    context.outline();
    return StoredViews.bind(context, view, 0).node();
  }

  /** An expression over the columns of one table. */
  public static Project expression(Catalog catalog, Relation table, String sql, ZoneId zone) {
    Context context =
        new Context(catalog, BindSettings.detached(zone), Lifetime.MAINTAINED, Spelling.none());
    context.use(table);
    Rows rows =
        new Rows(scan(context, table), table.columns().stream().map(Attribute::name).toList());
    Columns columns = new Columns.Listed(Field.of("", rows.names(), rows.types(), 0), true);
    Operand value =
        new ExpressionBinder(context, Scope.NONE.inner(List.of(), columns), Clause.GENERATED)
            .bind(Parser.expression(sql));
    return (Project)
        Rels.project(rows.node(), List.of(Exprs.toRex(context.coercions().typed(value))));
  }

  static RelNode scan(Context context, Relation relation) {
    return new RelationScan(context.cluster(), table(relation));
  }

  public static StoredTable table(Relation relation) {
    List<Attribute> columns = relation.columns();
    Layout layout =
        new Layout(
            columns.stream().map(Attribute::id).toList(),
            columns.stream().map(Attribute::type).toList(),
            relation.key());
    List<String> names = columns.stream().map(Attribute::name).toList();
    return new StoredTable(relation.id(), relation.qualifiedName(), layout, names, Set.of());
  }
}
