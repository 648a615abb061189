package io.serai.warehouse.schema;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.VaultTable;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.ResultColumn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Finds a catalog's relations, and checks that one is of the kind that a statement needs. */
public final class Relations {
  private Relations() {}

  public static ObjectKind kindOf(Relation relation) {
    if (relation instanceof View view && view.isStartable()) {
      return ObjectKind.STARTABLE;
    }
    if (relation instanceof View view) {
      return view.materialized() ? ObjectKind.MATERIALIZED_VIEW : ObjectKind.VIEW;
    }
    return ObjectKind.TABLE;
  }

  /** All relations, by schema and name. */
  public static List<Relation> byName(Catalog catalog) {
    return catalog.relations().stream()
        .sorted(Comparator.comparing(Relation::schema).thenComparing(Relation::name))
        .toList();
  }

  /** The relations with the given ids and all that they use, each after those it uses. */
  public static List<Relation> upstream(Catalog catalog, Collection<Long> ids) {
    List<Relation> named = new ArrayList<>();
    ids.forEach(id -> named.add(requireNonNull(catalog.relation(id))));
    return catalog.upstream(named);
  }

  public static List<ResultColumn> columns(Relation relation) {
    return relation.columns().stream().map(c -> new ResultColumn(c.name(), c.type())).toList();
  }

  public static LocalTable localTable(Relation relation) {
    requireLocal(relation);
    if (relation instanceof LocalTable table) {
      return table;
    }
    throw notA(ObjectKind.TABLE, relation);
  }

  public static View materializedView(Relation relation) {
    if (relation instanceof View view && view.materialized()) {
      return view;
    }
    throw notA(ObjectKind.MATERIALIZED_VIEW, relation);
  }

  /** Refuses a table that only its source changes, or only the warehouse. */
  public static void requireLocal(Relation relation) {
    if (relation instanceof MirroredTable) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error(
              "table \"" + relation.name() + "\" belongs to source \"" + relation.schema() + "\"")
          .hint(
              relation.declaration() == null
                  ? "Change it at the source."
                  : "Only the source changes its rows.");
    }
    if (relation instanceof VaultTable) {
      throw ofVault(relation);
    }
    if (relation instanceof ArchivedTable || relation instanceof RepositoryTable) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("table \"" + relation.qualifiedName() + "\" is read-only")
          .hint(
              relation instanceof ArchivedTable
                  ? "Use PURGE to remove it."
                  : "Serai writes it. Put a view on it, or copy it.");
    }
  }

  /** Refuses a table or view that only its vault defines. */
  public static void requireOutsideVaults(Relation relation, Catalog catalog) {
    if (catalog.vaults().named(relation.schema()) != null) {
      throw ofVault(relation);
    }
  }

  private static SeraiException ofVault(Relation relation) {
    return SqlState.WRONG_OBJECT_TYPE
        .error(
            "%s \"%s\" belongs to vault \"%s\""
                .formatted(relation.kind(), relation.name(), relation.schema()))
        .hint("The vault follows its sources. Put a view on it, or use DROP VAULT.");
  }

  public static SeraiException notA(ObjectKind kind, Relation relation) {
    return notA(kind, relation.name());
  }

  public static SeraiException notA(ObjectKind kind, String name) {
    String article = kind == ObjectKind.INDEX ? "an " : "a ";
    return SqlState.WRONG_OBJECT_TYPE.error("\"" + name + "\" is not " + article + noun(kind));
  }

  public static SeraiException notDroppedAs(ObjectKind kind, Relation relation) {
    return notA(kind, relation)
        .hint("Use DROP " + kindOf(relation).sql() + " to remove a " + relation.kind() + ".");
  }

  /** The relation as another catalog has it, which a concurrent transaction may have changed. */
  public static Relation again(Relation relation, Catalog catalog) {
    Relation found = catalog.relation(relation.id());
    if (found == null) {
      throw SqlState.UNDEFINED_TABLE.error("relation \"" + relation.name() + "\" does not exist");
    }
    return found;
  }

  static String noun(ObjectKind kind) {
    return kind.sql().toLowerCase(Locale.ROOT);
  }
}
