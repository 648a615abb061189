package io.serai.warehouse.schema;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.Namespace;
import io.serai.catalog.RepositoryTable;
import io.serai.core.error.SqlState;
import java.util.Set;

/** Checks on the names of schemas. */
public final class Schemas {
  private static final Set<String> OWN = Set.of(RepositoryTable.SCHEMA, ArchivedTable.SCHEMA);

  private Schemas() {}

  /** Refuses a name that PostgreSQL or Serai keeps for itself. */
  public static void requireUnreserved(String name) {
    if (name.startsWith("pg_") || name.equals("information_schema") || OWN.contains(name)) {
      throw SqlState.RESERVED_NAME
          .error("unacceptable schema name \"" + name + "\"")
          .detail("The name is reserved for system schemas.");
    }
  }

  /** Refuses a schema whose contents the warehouse itself decides. */
  public static void requireNotOwn(String name) {
    if (OWN.contains(name)) {
      throw SqlState.INSUFFICIENT_PRIVILEGE
          .error("permission denied for schema " + name)
          .detail("Only Serai changes that schema.");
    }
  }

  /** The schema of that name, which must be neither a source's nor the warehouse's own. */
  static Namespace local(Catalog catalog, String name, String verb) {
    requireNotOwn(name);
    if (catalog.source(name) != null) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("schema \"" + name + "\" belongs to a source")
          .hint("Use " + verb + " SOURCE instead.");
    }
    if (catalog.vaults().named(name) != null) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("schema \"" + name + "\" belongs to a vault")
          .hint("Use " + verb + " VAULT instead.");
    }
    return catalog.requireSchema(name);
  }

  /** Refuses a schema into which no statement may put a relation. */
  public static void requireLocal(Catalog catalog, String name) {
    requireNotOwn(name);
    if (catalog.source(name) != null) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("cannot create anything in the schema of source \"" + name + "\"")
          .hint("Use a local schema, such as public.");
    }
    if (catalog.vaults().named(name) != null) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("cannot create anything in the schema of vault \"" + name + "\"")
          .hint("Use a local schema, such as public.");
    }
  }
}
