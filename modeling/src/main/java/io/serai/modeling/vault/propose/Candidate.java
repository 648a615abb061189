package io.serai.modeling.vault.propose;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.modeling.vault.propose.Wish.Topic;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source table, with all that the rules ask about it.
 *
 * @param keptKey the business key that it had before a schema change, if that can stay
 * @param foreignKeys those that lead to a table in the vault
 * @param referrers the foreign keys that lead to it from there
 */
record Candidate(
    Relation table,
    List<Wish> wishes,
    List<Attribute> keptKey,
    List<Relationship> foreignKeys,
    List<Relationship> referrers) {
  List<Wish> wishes(Topic topic) {
    return wishes.stream().filter(it -> it.topic() == topic).toList();
  }

  /** For an option that may name a table only once. */
  @Nullable Wish wish(Topic topic) {
    List<Wish> all = wishes(topic);
    if (all.size() > 1) {
      throw all.get(1)
          .refusal(
              SqlState.INVALID_PARAMETER_VALUE,
              "table \"" + table.qualifiedName() + "\" is named more than once");
    }
    return all.isEmpty() ? null : all.get(0);
  }

  /** Refuses a second name for a column or a link. */
  void requireOneNameEach() {
    for (Topic topic : List.of(Topic.COLUMN_NAMES, Topic.LINK_NAMES)) {
      Set<Set<String>> named = new HashSet<>();
      for (Wish wish : wishes(topic)) {
        if (!named.add(Set.copyOf(wish.columns()))) {
          throw wish.refusal(
              SqlState.INVALID_PARAMETER_VALUE,
              "a column or link of table \""
                  + table.qualifiedName()
                  + "\" is named more than once");
        }
      }
    }
  }

  /** Those that the table has. Only a wish that is older than the table can name others. */
  List<Attribute> columns(Wish wish) {
    return wish.columns().stream()
        .map(table::named)
        .filter(it -> it != null && it.isStored())
        .toList();
  }

  /** The wish that leaves a column out, if any does. */
  @Nullable Wish exclusion(Attribute column) {
    return wishes(Topic.EXCLUDE_COLUMNS).stream()
        .filter(it -> it.columns().contains(column.name()))
        .findAny()
        .orElse(null);
  }

  /** The columns that the vault keeps. A loader's hidden ones count only if they join tables. */
  List<Attribute> columns() {
    Set<Attribute> joining = new HashSet<>();
    foreignKeys.forEach(it -> joining.addAll(it.columns()));
    referrers.forEach(it -> joining.addAll(it.referenced()));
    return table.columns().stream()
        .filter(it -> it.isStored() && exclusion(it) == null)
        .filter(it -> table.isStarred(it) || joining.contains(it))
        .toList();
  }

  /** Empty if it has none, or only one of a loader's hidden columns. */
  List<Attribute> primaryKey() {
    List<Attribute> key = table.key().stream().map(table::column).toList();
    return key.stream().allMatch(table::isStarred) ? key : List.of();
  }

  /** The column under the name that it has in the vault. */
  Attribute renamed(Attribute column) {
    return wishes(Topic.COLUMN_NAMES).stream()
        .filter(it -> it.columns().contains(column.name()))
        .findFirst()
        .map(it -> column.withName(it.name()))
        .orElse(column);
  }

  static String names(List<Attribute> columns) {
    return columns.stream().map(Attribute::name).collect(joining(", ", "(", ")"));
  }

  static List<Integer> ids(List<Attribute> columns) {
    return columns.stream().map(Attribute::id).toList();
  }
}
