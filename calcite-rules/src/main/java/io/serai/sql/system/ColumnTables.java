package io.serai.sql.system;

import io.serai.catalog.Attribute;
import io.serai.core.type.Kind;
import io.serai.core.type.TypeModifiers;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code pg_attribute} and {@code pg_attrdef}. A column's number is its id. */
final class ColumnTables {
  private static final Pattern STRING = Pattern.compile("'(?:[^']|'')*+'");

  private record Entry(ClassEntry owner, Attribute column, TypeEntry type) {
    boolean isNotNull() {
      return column.notNull()
          || (owner.index() == null && owner.relation().key().contains(column.id()));
    }

    /** PostgreSQL shows a quoted default with its type. */
    @Nullable String expression() {
      String sql = column.isStored() ? column.defaultSql() : column.generatedBy();
      return sql != null && STRING.matcher(sql).matches()
          ? sql + "::" + column.type().withoutModifiers()
          : sql;
    }
  }

  private ColumnTables() {}

  static Map<String, TableRows<?>> all() {
    return Map.of(
        "pg_attribute",
        TableRows.of(state -> columns(state, state.classes().all()))
            .with("attrelid", it -> it.owner().oid())
            .with("attname", it -> it.column().name())
            .with("atttypid", it -> it.type().oid())
            .with("attlen", it -> it.type().length())
            .with("attnum", it -> it.column().id())
            .with("attndims", it -> it.type().is(Kind.ARRAY) ? 1 : 0)
            .with("atttypmod", it -> TypeModifiers.of(it.column().type()))
            .with("attbyval", it -> it.type().isByValue())
            .with("attalign", it -> it.type().alignment())
            .with("attstorage", it -> it.type().storage())
            .with("attnotnull", Entry::isNotNull)
            .with("atthasdef", it -> it.expression() != null)
            .with("attgenerated", it -> it.column().isStored() ? "" : "s")
            .with("attcollation", it -> it.type().collation()),
        "pg_attrdef",
        TableRows.of(
                state ->
                    columns(state, state.classes().all().filter(ClassEntry::isStored))
                        .filter(it -> it.expression() != null))
            .with("oid", it -> Oids.ofName(it.owner().oid() + "." + it.column().id()))
            .with("adrelid", it -> it.owner().oid())
            .with("adnum", it -> it.column().id())
            .with("adbin", Entry::expression));
  }

  private static Stream<Entry> columns(SystemState state, Stream<ClassEntry> owners) {
    return owners.flatMap(
        owner ->
            owner.columns().stream().map(it -> new Entry(owner, it, state.types().of(it.type()))));
  }
}
