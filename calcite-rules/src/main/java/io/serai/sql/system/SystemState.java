package io.serai.sql.system;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import io.serai.catalog.Catalog;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one statement's system tables and catalog functions show: its snapshot of the
 * definitions, and its session. Each kind of object is listed when it is first asked for.
 */
public final class SystemState {
  /** The user who owns every object. */
  static final String OWNER = "admin";

  private static final Map<String, Long> FIXED_SCHEMAS =
      Map.of(
          QualifiedName.CATALOG_SCHEMA, 11L,
          Catalog.DEFAULT_SCHEMA, 2200L,
          SystemCatalog.INFORMATION_SCHEMA, 13_000L);

  private final Catalog catalog;
  private final BindSettings settings;
  private boolean changesSettings;
  private final Supplier<BiMap<String, Long>> schemas = Suppliers.memoize(this::listSchemas);
  private final Supplier<Classes> classes = Suppliers.memoize(() -> new Classes(this));
  private final Supplier<Types> types = Suppliers.memoize(() -> new Types(this));
  private final Supplier<Map<Descriptions.Key, String>> descriptions =
      Suppliers.memoize(() -> Descriptions.list(this));

  public SystemState(Catalog catalog, BindSettings settings) {
    this.catalog = catalog;
    this.settings = settings;
  }

  /** Notes that the statement calls a function. */
  public void noteCall(String function) {
    changesSettings |= function.equals(SessionInformation.SET_CONFIG);
  }

  /** Whether a call of the statement has an effect, so that none may be made ahead of its row. */
  public boolean changesSettings() {
    return changesSettings;
  }

  /** Whether a function reads tables, which planning and EXPLAIN must not do. */
  public static boolean readsRows(String function) {
    return function.equals(SessionInformation.SEARCH);
  }

  Catalog catalog() {
    return catalog;
  }

  SessionFacts session() {
    return settings.facts();
  }

  /** A setting's value by its name in lower case, or null if there is no such setting. */
  @Nullable String setting(String name) {
    return settings.settings().apply(name);
  }

  Classes classes() {
    return classes.get();
  }

  Map<Descriptions.Key, String> descriptions() {
    return descriptions.get();
  }

  Types types() {
    return types.get();
  }

  /** Their OIDs by their names. */
  BiMap<String, Long> schemas() {
    return schemas.get();
  }

  long schemaOid(String name) {
    return requireNonNull(schemas().get(name));
  }

  /** Their OIDs by their names. */
  BiMap<String, Long> roles() {
    BiMap<String, Long> roles = HashBiMap.create(Map.of(OWNER, Oids.OWNER));
    catalog.users().forEach(user -> addNamed(roles, user.name()));
    return roles;
  }

  /**
   * The schemas of the search path that exist, and perhaps the one that is searched before them.
   */
  List<String> searchPath(boolean withImplicit) {
    Stream<String> implicit =
        withImplicit ? Stream.of(QualifiedName.CATALOG_SCHEMA) : Stream.empty();
    return Stream.concat(implicit, settings.searchPath().stream())
        .filter(schemas()::containsKey)
        .distinct()
        .toList();
  }

  private BiMap<String, Long> listSchemas() {
    BiMap<String, Long> all = HashBiMap.create(FIXED_SCHEMAS);
    if (catalog.schema(Catalog.DEFAULT_SCHEMA) == null) {
      all.remove(Catalog.DEFAULT_SCHEMA);
    }
    catalog.schemas().forEach(schema -> addNamed(all, schema.name()));
    return all;
  }

  private static void addNamed(BiMap<String, Long> oids, String name) {
    if (!oids.containsKey(name)) {
      oids.put(name, Oids.ofName(name, oids.values()));
    }
  }
}
