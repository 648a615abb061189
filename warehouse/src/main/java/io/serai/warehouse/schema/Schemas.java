package io.serai.warehouse.schema;

import io.serai.catalog.Catalog;
import io.serai.catalog.Namespace;
import io.serai.core.error.SqlState;
import java.util.Set;

/** Checks on the names of schemas. */
public final class Schemas {
  private static final Set<String> RESERVED = Set.of("information_schema", "repository", "archive");

  private Schemas() {}

  /** Refuses a name that PostgreSQL or Serai keeps for itself. */
  public static void requireUnreserved(String name) {
    if (name.startsWith("pg_") || RESERVED.contains(name)) {
      throw SqlState.RESERVED_NAME
          .error("unacceptable schema name \"" + name + "\"")
          .detail("The name is reserved for system schemas.");
    }
  }

  /** The schema of that name, which must not be a source's. */
  static Namespace local(Catalog catalog, String name, String verb) {
    if (catalog.source(name) != null) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("schema \"" + name + "\" belongs to a source")
          .hint("Use " + verb + " SOURCE instead.");
    }
    return catalog.requireSchema(name);
  }
}
