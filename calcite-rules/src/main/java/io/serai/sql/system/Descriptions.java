package io.serai.sql.system;

import io.serai.catalog.Annotations;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Referent;
import io.serai.catalog.Relation;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comments, as {@code pg_description} and its functions give them. */
public final class Descriptions {
  private static final Map<String, Long> CATALOGS =
      Map.of("pg_class", 1259L, "pg_type", 1247L, "pg_constraint", 2606L, "pg_namespace", 2615L);

  /** What a comment is on: a column by its number, or else 0. */
  record Key(String catalog, long oid, long column) {}

  private Descriptions() {}

  static Map<String, TableRows<?>> all() {
    return Map.of(
        "pg_description",
        TableRows.of(state -> state.descriptions().entrySet().stream())
            .with("objoid", it -> it.getKey().oid())
            .with("classoid", it -> CATALOGS.get(it.getKey().catalog()))
            .with("objsubid", it -> it.getKey().column())
            .with("description", Map.Entry::getValue));
  }

  @Sql(value = "obj_description(oid, name) text", nullable = true)
  public static long ofObject(long oid, long catalog, Heap heap, SystemState state, Heap out) {
    return find(Stream.of(new Key(Words.toString(catalog, heap), oid, 0)), state, out);
  }

  @Sql(value = "obj_description(oid) text", nullable = true)
  public static long ofAnyObject(long oid, SystemState state, Heap out) {
    return find(CATALOGS.keySet().stream().sorted().map(it -> new Key(it, oid, 0)), state, out);
  }

  @Sql(value = "col_description(oid, integer) text", nullable = true)
  public static long ofColumn(long oid, long column, SystemState state, Heap out) {
    return find(Stream.of(new Key("pg_class", oid, column)), state, out);
  }

  static Map<Key, String> list(SystemState state) {
    Catalog catalog = state.catalog();
    Annotations said = catalog.annotations();
    Map<Key, String> all = new LinkedHashMap<>();
    for (Relation relation : catalog.relations()) {
      long oid = Oids.of(relation.id());
      put(all, new Key("pg_class", oid, 0), said.comment(relation));
      for (Attribute column : relation.starred()) {
        put(all, new Key("pg_class", oid, column.number()), said.comment(relation, column));
      }
    }
    Map<Referent, String> comments = said.comments();
    if (comments.isEmpty()) {
      return all;
    }
    for (ClassEntry entry : state.classes().all().toList()) {
      if (entry.index() != null) {
        put(all, new Key("pg_class", entry.oid(), 0), comments.get(Referent.of(entry.index())));
      }
    }
    ConstraintTables.referents(catalog)
        .forEach((oid, it) -> put(all, new Key("pg_constraint", oid, 0), comments.get(it)));
    state
        .schemas()
        .forEach(
            (name, oid) ->
                put(all, new Key("pg_namespace", oid, 0), comments.get(Referent.schema(name))));
    for (TypeEntry type : state.types().all().filter(it -> it.is(Kind.ENUM)).toList()) {
      Referent referent = Referent.type(type.schema(), type.name());
      put(all, new Key("pg_type", type.oid(), 0), comments.get(referent));
    }
    return all;
  }

  private static void put(Map<Key, String> all, Key key, @Nullable String text) {
    if (text != null) {
      all.put(key, text);
    }
  }

  private static long find(Stream<Key> keys, SystemState state, Heap out) {
    return keys.flatMap(key -> Stream.ofNullable(state.descriptions().get(key)))
        .mapToLong(text -> Words.of(text, out))
        .findFirst()
        .orElse(Routine.NULL);
  }
}
