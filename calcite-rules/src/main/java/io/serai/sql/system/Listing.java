package io.serai.sql.system;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import io.serai.catalog.Catalog;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of one kind in one catalog, by OID and by schema and name. */
final class Listing<T> {
  private final Map<Long, T> byOid = new LinkedHashMap<>();
  private final Map<List<String>, T> byName = new HashMap<>();

  /** Lists each catalog once. What is listed must not refer to it, so that both can go together. */
  static <T> Function<Catalog, Listing<T>> cached(Function<Catalog, Listing<T>> list) {
    return CacheBuilder.newBuilder().weakKeys().maximumSize(4).build(CacheLoader.from(list::apply))
        ::getUnchecked;
  }

  void add(long oid, String schema, String name, T object) {
    byOid.put(oid, object);
    byName.putIfAbsent(List.of(schema, name), object);
  }

  Stream<T> all() {
    return byOid.values().stream();
  }

  Set<Long> oids() {
    return byOid.keySet();
  }

  @Nullable T get(long oid) {
    return byOid.get(oid);
  }

  /** The object of a name in a schema or, if that is null, the first on the search path. */
  @Nullable T find(@Nullable String schema, String name, SystemState state) {
    for (String candidate : schema == null ? state.searchPath(true) : List.of(schema)) {
      T found = byName.get(List.of(candidate, name));
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
