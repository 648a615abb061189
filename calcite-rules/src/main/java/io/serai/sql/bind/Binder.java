package io.serai.sql.bind;

import io.serai.catalog.Catalog;
import io.serai.catalog.EnumType;
import io.serai.catalog.Index;
import io.serai.catalog.LocalTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.TypeName;
import io.serai.sql.syntax.Written;
import io.serai.sql.system.SystemState;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives statements their meaning, with PostgreSQL's names, types and errors. */
public final class Binder {
  private final Catalog catalog;
  private final BindSettings settings;

  public Binder(Catalog catalog, BindSettings settings) {
    this.catalog = catalog;
    this.settings = settings;
  }

  public BoundQuery query(Query query) {
    Context context = newContext(Lifetime.STATEMENT);
    Rows rows = QueryBinder.typed(context, query, Scope.NONE);
    return context.result(rows.from(ViewOrders.restore(context, rows.node())));
  }

  /** The query of CREATE TABLE AS, under the given column names, which must come out distinct. */
  public BoundQuery query(Query query, List<Name> columns) {
    Context context = newContext(Lifetime.STATEMENT);
    Rows rows = QueryBinder.typed(context, query, Scope.NONE).asRelation(columns);
    context.lineage().compute(rows.strands(), "a new table", 0);
    return context.result(rows);
  }

  /** The query of a new view, whose first columns take the given names. */
  public BoundView view(Written<Query> query, List<Name> columns, boolean materialized) {
    return view(query, columns, materialized, Map.of());
  }

  /** As above, for a view with options. */
  public BoundView view(
      Written<Query> query, List<Name> columns, boolean materialized, Map<String, String> options) {
    Spelling spelling = new Spelling(query);
    Context context =
        new Context(catalog, settings, Lifetime.ofView(materialized), spelling)
            .seeing(Shapes.AS_IN_CATALOG, Lineage.unrecorded(View.voidsWhatIsDropped(options)));
    Rows rows =
        WideRows.named(QueryBinder.typed(context, query.tree(), Scope.NONE), query.tree(), options)
            .asRelation(columns);
    return new BoundView(context.result(rows), spelling.text());
  }

  public BoundChange change(Statement.Change change) {
    return ChangeBinder.bind(newContext(Lifetime.STATEMENT), change);
  }

  /** The arguments of a statement, each as a value to assign to the type at its place. */
  public BoundArguments arguments(List<Expression> arguments, List<Type> types) {
    return BoundArguments.bind(newContext(Lifetime.STATEMENT), arguments, types);
  }

  /** The type of a new column. */
  public Type type(TypeName name) {
    return newContext(Lifetime.STATEMENT).type(name);
  }

  /** For the defaults, checks and other expressions of a table, which the catalog may lack. */
  public RowBinder rowsOf(LocalTable table) {
    return new RowBinder(newContext(Lifetime.STATEMENT), table);
  }

  /** The relation that a name means on the search path, or null. */
  public @Nullable Relation find(QualifiedName name) {
    Relation found = searchPath().find(name);
    // Asking for a system relation raises the error that says why it cannot be had.
    return found == null && searchPath().findSystem(name) != null ? relation(name) : found;
  }

  /** The index that a name means on the search path, or null. */
  public @Nullable Index findIndex(QualifiedName name) {
    return searchPath().findIndex(name);
  }

  /** The local enum that a name means on the search path, or null. */
  public @Nullable EnumType findEnum(QualifiedName name) {
    return searchPath().findEnum(name);
  }

  /** As {@link #find}, but raises 42P01. */
  public Relation relation(QualifiedName name) {
    return searchPath().require(name);
  }

  /** As {@link #relation}, but it may be a system table or view too. */
  public Relation readable(QualifiedName name) {
    Relation system = searchPath().findSystem(name);
    return system != null ? system : relation(name);
  }

  /** What the system tables show. */
  public SystemState systemState() {
    return new SystemState(catalog, settings);
  }

  /** The first schema of the search path that exists, or raises 3F000. */
  public String currentSchema() {
    String schema = searchPath().currentSchema();
    if (schema == null) {
      throw SqlState.INVALID_SCHEMA_NAME.error("no schema of the search path exists");
    }
    return schema;
  }

  /** The schema that a new relation of this name goes in, or raises 3F000. */
  public String creationSchema(QualifiedName name) {
    return searchPath().creationSchema(name);
  }

  /** The query of a stored view, under the view's column names and in its time zone. */
  public static BoundQuery definition(Catalog catalog, View view) {
    return definition(catalog, view, other -> false);
  }

  /** As above, with the queries of some materialized views in their place, at any depth. */
  public static BoundQuery definition(Catalog catalog, View view, Predicate<View> unfolded) {
    return StoredViews.definition(catalog, view, unfolded);
  }

  private SearchPath searchPath() {
    return new SearchPath(catalog, settings.searchPath());
  }

  private Context newContext(Lifetime lifetime) {
    return new Context(catalog, settings, lifetime, Spelling.none());
  }
}
