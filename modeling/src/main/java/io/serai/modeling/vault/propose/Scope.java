package io.serai.modeling.vault.propose;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.Source;
import io.serai.catalog.Vaults;
import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.modeling.vault.propose.Wish.Topic;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.repository.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tables that a vault takes from its sources, and those that it cannot. */
public record Scope(List<Relation> tables, List<Proposal.Omission> omissions) {
  /** Refuses a schema that cannot load a vault, and an option that names what is not there. */
  public static Scope of(Catalog catalog, List<String> from, Overrides overrides) {
    List<Relation> all = new ArrayList<>();
    for (String schema : from) {
      requireCopied(catalog, schema);
      catalog.requireSchema(schema).relations().stream()
          .filter(it -> !(it instanceof View))
          .forEach(all::add);
    }
    Scope scope = new Scope(new ArrayList<>(), new ArrayList<>());
    Predicate<Relation> isAdmitted = admitting(catalog, overrides);
    for (Relation table : all) {
      if (isAdmitted.test(table)) {
        String obstacle = obstacle(table);
        if (obstacle == null) {
          scope.tables.add(table);
        } else {
          scope.omissions.add(new Proposal.Omission(table.name(), table.qualifiedName(), obstacle));
        }
      }
    }
    overrides.wishes().forEach(wish -> scope.check(wish, all));
    return scope;
  }

  /** After a schema change. A table that is known to the vault stays while it cannot be read. */
  static List<Relation> takenNow(
      Catalog catalog, List<String> from, Overrides overrides, Set<Long> known) {
    return from.stream()
        .flatMap(schema -> catalog.requireSchema(schema).relations().stream())
        .filter(admitting(catalog, overrides))
        .filter(it -> obstacle(it) == null || known.contains(it.id()))
        .filter(it -> it.starred().stream().anyMatch(column -> keeps(overrides, it, column)))
        .toList();
  }

  private static boolean keeps(Overrides overrides, Relation table, Attribute column) {
    return column.isStored()
        && overrides.wishes(Topic.EXCLUDE_COLUMNS).stream()
            .filter(it -> it.concerns(table))
            .noneMatch(it -> it.columns().contains(column.name()));
  }

  /**
   * Tells which relations of the vault's sources the options let in. A listed table brings the
   * tables of what repeats within its records.
   */
  public static Predicate<Relation> admitting(Catalog catalog, Overrides overrides) {
    List<Wish> listed = overrides.wishes(Topic.TABLES);
    List<Wish> excluded = overrides.wishes(Topic.EXCLUDE_TABLES);
    References references = new References(catalog);
    Predicate<Relation> isNested =
        table ->
            Relationship.from(table, references, catalog).stream()
                .anyMatch(
                    it ->
                        it.isNested()
                            && names(listed, it.parent())
                            && !names(excluded, it.parent()));
    return table ->
        !(table instanceof View)
            && !names(excluded, table)
            && (listed.isEmpty() || names(listed, table) || isNested.test(table));
  }

  private static boolean names(List<Wish> wishes, Relation table) {
    return wishes.stream().anyMatch(it -> it.concerns(table));
  }

  /** Refuses anything but a local schema, or a source whose tables are copied. */
  public static void requireCopied(Catalog catalog, String schema) {
    if (catalog.vaults().named(schema) != null
        || schema.equals(RepositoryTable.SCHEMA)
        || schema.equals(ArchivedTable.SCHEMA)) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("cannot make a vault from \"" + schema + "\"")
          .hint("Name a source or a local schema.");
    }
    if (catalog.schema(schema) == null) {
      throw SqlState.INVALID_SCHEMA_NAME.error(
          "source or schema \"" + schema + "\" does not exist");
    }
    Source source = catalog.source(schema);
    if (source != null && source.keep() != Keep.COPY) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error("cannot make a vault from source \"" + schema + "\", whose tables are not copied")
          .detail(Vaults.NEEDS_COPY)
          .hint("Run ALTER SOURCE " + Quoting.name(schema) + " SET (keep = 'copy') first.");
    }
  }

  private static @Nullable String obstacle(Relation table) {
    if (table instanceof MirroredTable mirror && mirror.unreadable() != null) {
      return mirror.unreadable().message();
    }
    boolean isLoading = table instanceof MirroredTable mirror && !mirror.loaded();
    return isLoading || table.starred().stream().anyMatch(Attribute::isStored)
        ? null
        : "it has no columns";
  }

  private void check(Wish wish, List<Relation> all) {
    if (all.stream().noneMatch(wish::concerns) && !wish.table().isEmpty()) {
      throw wish.refusal(
          SqlState.UNDEFINED_TABLE, "the vault's sources have no table \"" + wish.table() + "\"");
    }
    if (wish.topic() != Topic.EXCLUDE_TABLES
        && !wish.table().isEmpty()
        && tables.stream().noneMatch(wish::concerns)) {
      String why =
          all.stream()
              .filter(wish::concerns)
              .map(Scope::obstacle)
              .filter(Objects::nonNull)
              .findAny()
              .orElse("another option leaves it out");
      throw wish.refusal(
          SqlState.INVALID_PARAMETER_VALUE,
          "table \"" + wish.table() + "\" is not in the vault: " + why);
    }
  }

  /** Refuses an option that names a column twice, or one that its tables lack or do not store. */
  void checkColumns(Wish wish) {
    if (Set.copyOf(wish.columns()).size() < wish.columns().size()) {
      throw wish.refusal(SqlState.DUPLICATE_COLUMN, "a column is named more than once");
    }
    for (String name : wish.columns()) {
      if (wish.table().isEmpty()) {
        if (tables.stream().allMatch(it -> it.named(name) == null)) {
          throw wish.refusal(SqlState.UNDEFINED_COLUMN, "no table has a column \"" + name + "\"");
        }
      } else {
        tables.stream().filter(wish::concerns).forEach(table -> requireStored(wish, table, name));
      }
    }
  }

  private static void requireStored(Wish wish, Relation table, String name) {
    Attribute column = table.named(name);
    String called = "column \"%s\" of table \"%s\"".formatted(name, table.qualifiedName());
    if (column == null) {
      throw wish.refusal(SqlState.UNDEFINED_COLUMN, called + " does not exist");
    }
    if (!column.isStored()) {
      throw wish.refusal(
              SqlState.INVALID_COLUMN_REFERENCE, called + " is generated, and not stored")
          .hint("Name the columns that it is computed from.");
    }
  }
}
