package io.serai.sql.system;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Written;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A system table or view. Its definition is bound when its columns are first needed. */
final class SystemRelation {
  private final long oid;
  private final QualifiedName name;
  private final Statement definition;
  private final @Nullable TableRows<?> rows;
  private final Supplier<Relation> relation = Suppliers.memoize(this::bind);
  private final Supplier<List<Value>> defaults = Suppliers.memoize(this::evaluateDefaults);

  SystemRelation(long oid, String sql, Function<String, @Nullable TableRows<?>> rowsByName) {
    this.oid = oid;
    this.definition = Parser.statements(sql).get(0).tree();
    this.name =
        definition instanceof Statement.CreateView view
            ? view.name()
            : ((Statement.CreateTable) definition).name();
    this.rows = rowsByName.apply(name.name());
  }

  long oid() {
    return oid;
  }

  String schema() {
    return requireNonNull(name.schema());
  }

  String name() {
    return name.name();
  }

  boolean isView() {
    return definition instanceof Statement.CreateView;
  }

  boolean isEmpty() {
    return rows == null;
  }

  Relation relation() {
    return relation.get();
  }

  void scan(Selection selection, SystemState state, BatchSink sink) {
    TableRows<?> wanted = requireNonNull(rows);
    for (Selection.Bound bound : selection.bounds()) {
      Value value = bound.low();
      if (value != null && value.type().kind() == Kind.OID && Objects.equals(value, bound.high())) {
        wanted = wanted.where(relation().column(bound.columnId()).name(), value.word());
      }
    }
    List<Attribute> columns = selection.columnIds().stream().map(relation()::column).toList();
    wanted.scan(columns, column -> defaults.get().get(column.id() - 1), state, sink);
  }

  private Relation bind() {
    if (definition instanceof Statement.CreateView view) {
      BoundQuery query = binder().query(view.query().tree(), view.columns());
      return new View(
          -oid,
          schema(),
          name(),
          View.numbered(query.columnNames(), query.types()),
          false,
          view.query().text(),
          ZoneOffset.UTC,
          Map.of(),
          List.of());
    }
    Statement.CreateTable table = (Statement.CreateTable) definition;
    List<String> names = table.columns().stream().map(column -> column.name().text()).toList();
    List<Type> types = table.columns().stream().map(it -> binder().type(it.type())).toList();
    List<Name> key = table.primaryKey() == null ? List.of() : table.primaryKey().columns();
    return new LocalTable(
        -oid,
        schema(),
        name(),
        View.numbered(names, types),
        key.stream().map(column -> names.indexOf(column.text()) + 1).toList());
  }

  private List<Value> evaluateDefaults() {
    List<Value> values = new ArrayList<>();
    for (Statement.ColumnDefinition column : ((Statement.CreateTable) definition).columns()) {
      Type type = relation().columns().get(values.size()).type();
      Written<Expression> value = column.defaultValue();
      values.add(
          value == null
              ? Value.nullOf(type)
              : binder().arguments(List.of(value.tree()), List.of(type)).evaluate().get(0));
    }
    return values;
  }

  private static Binder binder() {
    return new Binder(Catalog.empty(""), BindSettings.detached(ZoneOffset.UTC));
  }
}
