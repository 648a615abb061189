package io.serai.catalog;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What people have said of a catalog's objects. Subject areas and domain maps go by name. */
public record Annotations(
    Map<Referent, String> comments, Map<String, SubjectArea> areas, Map<String, DomainMap> maps) {
  static final Annotations NONE = new Annotations(Map.of(), Map.of(), Map.of());

  public Annotations {
    comments = Collections.unmodifiableMap(new LinkedHashMap<>(comments));
    areas = Collections.unmodifiableMap(new TreeMap<>(areas));
    maps = Collections.unmodifiableMap(new TreeMap<>(maps));
  }

  /** A person's comment, or else the source's. */
  public @Nullable String comment(Relation relation) {
    String own = comments.get(Referent.of(relation));
    return own == null && relation instanceof MirroredTable it ? it.remarks().comment() : own;
  }

  /** A person's comment, or else the source's. */
  public @Nullable String comment(Relation relation, Attribute column) {
    String own = comments.get(Referent.of(relation, column));
    return own == null && relation instanceof MirroredTable it
        ? it.remarks().columns().get(column.number())
        : own;
  }

  /** Null takes it away, as in the next two. */
  public Annotations withComment(Referent referent, @Nullable String text) {
    return new Annotations(with(comments, referent, text), areas, maps);
  }

  public Annotations withArea(String name, @Nullable SubjectArea area) {
    return new Annotations(comments, with(areas, name, area), maps);
  }

  public Annotations withMap(String name, @Nullable DomainMap map) {
    return new Annotations(comments, areas, with(maps, name, map));
  }

  /** Without what a change of the catalog has dropped. */
  public Annotations following(Catalog before, Catalog after) {
    Map<String, SubjectArea> narrowed = new TreeMap<>(areas);
    narrowed.replaceAll(
        (name, area) ->
            area.withTables(
                area.tables().stream().filter(id -> after.relation(id) != null).toList()));
    Map<String, DomainMap> left = new TreeMap<>(maps);
    left.values()
        .removeIf(
            it ->
                it.from().following(before, after) == null
                    || it.to().following(before, after) == null);
    return new Annotations(moved(it -> it.following(before, after)), narrowed, left);
  }

  /** After a schema has taken another name or, for null, has been dropped. */
  Annotations withSchema(String name, @Nullable String newName) {
    Map<Referent, String> next =
        moved(
            it -> {
              if (!it.schema().equals(name)) {
                return it;
              }
              return newName == null ? null : new Referent(it.kind(), 0, 0, newName, it.name());
            });
    return new Annotations(next, areas, maps);
  }

  private Map<Referent, String> moved(Function<Referent, @Nullable Referent> move) {
    Map<Referent, String> next = new LinkedHashMap<>();
    comments.forEach(
        (referent, text) -> {
          Referent now = move.apply(referent);
          if (now != null) {
            next.put(now, text);
          }
        });
    return next;
  }

  private static <K, V> Map<K, V> with(Map<K, V> map, K key, @Nullable V value) {
    Map<K, V> next = new LinkedHashMap<>(map);
    next.compute(key, (same, old) -> value);
    return next;
  }
}
