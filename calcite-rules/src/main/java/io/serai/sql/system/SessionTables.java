package io.serai.sql.system;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Value;
import java.util.List;
import java.util.Map;

/** The users, and what belongs to the session: its settings, cursors and prepared statements. */
final class SessionTables {
  private SessionTables() {}

  static Map<String, TableRows<?>> all() {
    return Map.of(
        "pg_roles",
        TableRows.of(state -> state.roles().entrySet().stream())
            .with("rolname", Map.Entry::getKey)
            .with("oid", Map.Entry::getValue),
        "pg_settings",
        TableRows.of(state -> state.session().settings().stream())
            .with("name", SessionFacts.Setting::name)
            .with("setting", SessionFacts.Setting::value)
            .with("short_desc", SessionFacts.Setting::description)
            .with("context", it -> it.isFixed() ? "internal" : "user")
            .with("source", it -> it.value().equals(it.initial()) ? "default" : "session")
            .with("boot_val", SessionFacts.Setting::initial),
        "pg_cursors",
        TableRows.of(state -> state.session().cursors().stream())
            .with("name", it -> it.declaration().cursor().text())
            .with("statement", it -> it.declaration().rows().text())
            .with("is_holdable", it -> it.declaration().hold())
            .with("is_binary", it -> it.declaration().binary())
            .with("is_scrollable", it -> it.declaration().scroll())
            .with("creation_time", SessionFacts.Cursor::openedAt),
        "pg_prepared_statements",
        TableRows.of(state -> state.session().preparedStatements().stream())
            .with("name", SessionFacts.Prepared::name)
            .with("statement", SessionFacts.Prepared::text)
            .looksUp("parameter_types", (state, it) -> regtypes(it.parameterTypes(), state)));
  }

  private static Value regtypes(List<Type> types, SystemState state) {
    Type array = Type.arrayOf(Type.of(Kind.REGTYPE));
    CompositeBuilder builder = new CompositeBuilder(array).start();
    Heap heap = new Heap();
    for (Type type : types) {
      builder.add(ObjectNames.value(Kind.REGTYPE, state.types().of(type).oid(), state, heap), heap);
    }
    return Value.of(array, builder.finish(heap), heap);
  }
}
