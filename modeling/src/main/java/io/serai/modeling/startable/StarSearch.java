package io.serai.modeling.startable;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.catalog.WideNames;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.modeling.startable.Star.Member;
import io.serai.warehouse.repository.References.Link;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Finds a fact's dimensions. A table that a path meets again is joined, and ends that path. */
final class StarSearch {
  private static final int MAX_DIMENSIONS = 60;

  private final Catalog catalog;
  private final Function<Relation, List<Link>> references;

  /** Their roles are those that they would like, which others may want too. */
  private final List<Member> found = new ArrayList<>();

  StarSearch(Catalog catalog, Function<Relation, List<Link>> references) {
    this.catalog = catalog;
    this.references = references;
  }

  Star from(Relation fact) {
    visit(new Member(fact.name(), fact, -1, List.of(), List.of()));
    return new Star(withDistinctRoles());
  }

  private void visit(Member member) {
    requireCopied(member.table());
    if (found.size() > MAX_DIMENSIONS) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("a star can have at most " + MAX_DIMENSIONS + " dimensions")
          .hint("Name those that you need in the option joins.");
    }
    int position = found.size();
    found.add(member);
    if (isOnPath(member.table(), member.referrer())) {
      return;
    }
    List<Link> links = linksOf(member.table());
    for (Link link : links) {
      Relation table = link.parent();
      boolean isAmbiguous =
          isOnPath(table, position)
              || links.stream().filter(it -> it.parent().id() == table.id()).count() > 1;
      String role = isAmbiguous ? stem(link.columns()) : table.name();
      visit(new Member(role, table, position, link.columns(), link.referenced()));
    }
  }

  /** Each once, in the order of their columns. */
  private List<Link> linksOf(Relation table) {
    return references.apply(table).stream()
        .map(it -> new Link("", it.columns(), it.parent(), it.referenced()))
        .distinct()
        .sorted(Comparator.comparing(it -> table.columns().indexOf(it.columns().get(0))))
        .toList();
  }

  private boolean isOnPath(Relation table, int end) {
    return end >= 0
        && (found.get(end).table().id() == table.id()
            || isOnPath(table, found.get(end).referrer()));
  }

  /** Where several want one role, each takes that of its referrer as a prefix. */
  private List<Member> withDistinctRoles() {
    List<String> wanted = found.stream().map(Member::role).toList();
    Set<String> taken = new HashSet<>(wanted);
    List<Member> members = new ArrayList<>();
    for (Member it : found) {
      String role = it.role();
      if (it.referrer() >= 0 && wanted.indexOf(role) != wanted.lastIndexOf(role)) {
        role = WideNames.claim(members.get(it.referrer()).role(), role, taken);
      }
      members.add(new Member(role, it.table(), it.referrer(), it.foreignKey(), it.referenced()));
    }
    return members;
  }

  private static String stem(List<Attribute> foreignKey) {
    return foreignKey.get(0).name().replaceFirst("(?<=.)_(id|key|code)$", "");
  }

  private void requireCopied(Relation table) {
    if (table instanceof View) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("\"" + table.qualifiedName() + "\" is a " + table.kind() + ", and not a table")
          .hint("A star is made of tables. To join views, create a materialized view.");
    }
    if (catalog.keepOf(table.id()) != Keep.COPY) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error("table \"" + table.qualifiedName() + "\" is not copied from its source")
          .detail("A Startable looks up what a change meets in the stored tables.")
          .hint("Give its source the option keep = 'copy'.");
    }
  }
}
