package io.serai.sql.system;

import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Quoting;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables, views and indexes that one statement sees, by OID and by name. */
final class Classes {
  private final SystemState state;
  private final Map<Long, ClassEntry> byOid = new LinkedHashMap<>();
  private final Map<List<String>, ClassEntry> byName = new HashMap<>();

  Classes(SystemState state) {
    this.state = state;
    SystemCatalog.relations().forEach(system -> add(ClassEntry.of(system)));
    for (Relation relation : state.catalog().relations()) {
      add(ClassEntry.of(relation));
      state.catalog().indexesOf(relation).forEach(index -> add(ClassEntry.of(index, relation)));
    }
  }

  Stream<ClassEntry> all() {
    return byOid.values().stream();
  }

  @Nullable ClassEntry get(long oid) {
    return byOid.get(oid);
  }

  /** What a name means, written as in SQL. */
  @Nullable ClassEntry find(String written) {
    QualifiedName name = ObjectNames.parse(written);
    return find(name.schema(), name.name());
  }

  ClassEntry require(String written) {
    ClassEntry found = find(written);
    if (found == null) {
      throw SqlState.UNDEFINED_TABLE.error(
          "relation \"" + ObjectNames.parse(written) + "\" does not exist");
    }
    return found;
  }

  boolean isVisible(ClassEntry entry) {
    return entry.equals(find(null, entry.name()));
  }

  /** Its name in SQL, with its schema only if the search path needs that. */
  String spell(ClassEntry entry) {
    return isVisible(entry)
        ? Quoting.name(entry.name())
        : Quoting.name(entry.schema(), entry.name());
  }

  private @Nullable ClassEntry find(@Nullable String schema, String name) {
    return state.resolve(schema, candidate -> byName.get(List.of(candidate, name)));
  }

  private void add(ClassEntry entry) {
    byOid.put(entry.oid(), entry);
    byName.putIfAbsent(List.of(entry.schema(), entry.name()), entry);
  }
}
