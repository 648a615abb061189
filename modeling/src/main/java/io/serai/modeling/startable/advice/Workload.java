package io.serai.modeling.startable.advice;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.modeling.startable.Star;
import io.serai.sql.lineage.Role;
import io.serai.warehouse.usage.QueryPattern;
import io.serai.warehouse.usage.Use;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stage 1: the recorded queries that read a star's fact, by the wide table's column names. */
final class Workload {
  private static final Pattern EDIT = Pattern.compile("(?i)\\s*(update|delete)\\b");

  private final Star star;
  private final List<Star.Column> columns;
  private final List<View> startables;
  private final List<Query> queries = new ArrayList<>();

  private record Query(long calls, Set<String> filtered, Set<String> grouped, Set<String> ordered) {
    Demand demandFor(String column) {
      return new Demand(
          filtered.contains(column) ? calls : 0,
          grouped.contains(column) ? calls : 0,
          // A query that groups can order by another column only through an aggregate of it.
          ordered.contains(column) && (grouped.isEmpty() || grouped.contains(column)) ? calls : 0);
    }
  }

  Workload(Star star, Collection<QueryPattern> patterns, Catalog catalog) {
    this.star = star;
    this.columns = star.columns();
    this.startables =
        catalog.views().stream()
            .filter(View::isStartable)
            .filter(view -> star.fact().equals(StarLayout.factOf(view, catalog)))
            .toList();
    for (QueryPattern pattern : patterns) {
      Set<Use> uses = pattern.uses();
      if (!EDIT.matcher(pattern.pattern()).lookingAt()
          && (reads(uses, star.fact()) || startables.stream().anyMatch(it -> reads(uses, it)))) {
        queries.add(
            new Query(
                pattern.calls(),
                taken(uses, Role.FILTER),
                taken(uses, Role.GROUP),
                taken(uses, Role.ORDER)));
      }
    }
  }

  long calls() {
    return calls(query -> true);
  }

  /** The runs that filter on all of these columns. */
  long callsFiltering(Collection<String> names) {
    return calls(query -> query.filtered.containsAll(names));
  }

  Demand demandFor(Star.Column column) {
    return queries.stream()
        .map(it -> it.demandFor(column.name()))
        .reduce(Demand.NONE, Demand::plus);
  }

  private long calls(Predicate<Query> test) {
    return queries.stream().filter(test).mapToLong(Query::calls).sum();
  }

  private Set<String> taken(Set<Use> uses, Role role) {
    Set<String> names =
        columns.stream()
            .filter(it -> has(uses, it.member().table(), it.source(), role))
            .filter(it -> isJoined(uses, it.member()))
            .filter(it -> role != Role.FILTER || !joinsByFilter(uses, it))
            .map(Star.Column::name)
            .collect(toCollection(HashSet::new));
    for (View view : startables) {
      view.columns().stream()
          .filter(it -> has(uses, view, it, role))
          .forEach(it -> names.add(nameOf(it, view)));
    }
    return names;
  }

  /** A Startable of these tables may have other prefixes, but has each column in its place. */
  private String nameOf(Attribute column, View startable) {
    Set<Long> tables = star.members().stream().map(it -> it.table().id()).collect(toSet());
    return startable.columns().size() == columns.size()
            && tables.equals(Set.copyOf(startable.uses()))
        ? columns.get(startable.columns().indexOf(column)).name()
        : column.name();
  }

  /** Of the roles of one table, a query means those whose foreign keys it follows. */
  private boolean isJoined(Set<Use> uses, Star.Member member) {
    Star.Member referrer = referrerOf(member);
    if (referrer == null) {
      return reads(uses, member.table());
    }
    return isJoined(uses, referrer)
        && (followsKey(uses, member, Role.JOIN) || followsKey(uses, member, Role.FILTER));
  }

  /** Both keys in {@code key IN (SELECT key FROM dimension …)} are recorded as filtered. */
  private boolean joinsByFilter(Set<Use> uses, Star.Column column) {
    return star.dimensions().stream()
        .filter(
            it ->
                it.equals(column.member())
                    ? it.referenced().contains(column.source())
                    : column.member().equals(referrerOf(it))
                        && it.foreignKey().contains(column.source()))
        .anyMatch(it -> followsKey(uses, it, Role.FILTER));
  }

  private boolean followsKey(Set<Use> uses, Star.Member dimension, Role role) {
    Relation referrer = star.members().get(dimension.referrer()).table();
    return has(uses, referrer, dimension.foreignKey().get(0), role)
        && has(uses, dimension.table(), dimension.referenced().get(0), role);
  }

  private Star.@Nullable Member referrerOf(Star.Member member) {
    return member.referrer() < 0 ? null : star.members().get(member.referrer());
  }

  private static boolean reads(Set<Use> uses, Relation table) {
    return uses.contains(new Use(table.id(), Use.RELATION, Use.QUERY));
  }

  private static boolean has(Set<Use> uses, Relation table, Attribute column, Role role) {
    return uses.contains(new Use(table.id(), column.number(), role.word()));
  }
}
