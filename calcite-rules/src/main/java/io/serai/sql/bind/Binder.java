package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.TypeName;
import io.serai.sql.syntax.Written;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives statements their meaning, with PostgreSQL's names, types and errors. */
public final class Binder {
  public Binder(Catalog catalog, BindSettings settings) {}

  public BoundQuery query(Query query) {
    throw SeraiException.unsupported("binding");
  }

  /** The query of CREATE TABLE AS, under the given column names, which must come out distinct. */
  public BoundQuery query(Query query, List<Name> columns) {
    throw SeraiException.unsupported("binding");
  }

  /** The query of a new view, whose first columns take the given names. */
  public BoundView view(Written<Query> query, List<Name> columns, boolean materialized) {
    throw SeraiException.unsupported("binding");
  }

  public BoundChange change(Statement.Change change) {
    throw SeraiException.unsupported("binding");
  }

  /** The type of a new column. */
  public Type type(TypeName name) {
    throw SeraiException.unsupported("binding");
  }

  /** Checks a new column's DEFAULT, and gives the text to store. */
  public String columnDefault(Name column, Type type, Written<Expression> value) {
    throw SeraiException.unsupported("binding");
  }

  /** What a column takes when a new row gives it no value. */
  public Value defaultValue(Attribute column) {
    throw SeraiException.unsupported("binding");
  }

  /** The relation that a name means on the search path, or null. */
  public @Nullable Relation find(QualifiedName name) {
    throw SeraiException.unsupported("binding");
  }

  /** As {@link #find}, but raises 42P01. */
  public Relation relation(QualifiedName name) {
    throw SeraiException.unsupported("binding");
  }

  /** The schema that a new relation of this name goes in, or raises 3F000. */
  public String creationSchema(QualifiedName name) {
    throw SeraiException.unsupported("binding");
  }

  /** The query of a stored view, under the view's column names and in its time zone. */
  public static BoundQuery definition(Catalog catalog, View view) {
    throw SeraiException.unsupported("binding");
  }

  /**
   * The later catalog, with the text of its views rewritten to mean what it meant before relations
   * or schemas were renamed, or a view that they use was replaced by one with more columns.
   */
  public static Catalog withViewsRespelled(Catalog before, Catalog after) {
    throw SeraiException.unsupported("binding");
  }
}
